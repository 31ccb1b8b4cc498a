"""`house_rule`: a game derived from another."""

from collections.abc import Callable
from typing import Any, cast

import attrs
from attrs import frozen

from civicgames.catalog.games import GAMES
from civicgames.catalog.lookup import portable
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook, paragraphs, sentences
from civicgames.core.base.text import quoted
from civicgames.core.game import A, Game, P, R, S, V, check_is_game
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.kit import FIELD_OF_MEMBER, HasToolkit, Toolkit
from civicgames.core.toolkit.secrets import Secrets
from civicgames.core.toolkit.words import how_to_play
from civicgames.core.turns import EVERY_SEAT

say = Phrasebook("core")


def house_rule(
    game: Game[S, A, V, R, P],
    name: str,
    *,
    refuse: Callable[[V, A], Refusal | None] | None = None,
    outcome: Callable[[S], Outcome] | None = None,
    text: str = "",
) -> Game[S, A, V, R, P]:
    """A game like another, with further refusals or another scoring.

    It shares the other's states, classes, packs and optional members. To load one of its records,
    pass it as `game`.

    Args:
        game: The game to start from, which may itself have a house rule.
        name: The new game's `NAME`.
        refuse: Given the actor's recall view and a move that is otherwise legal, a `Refusal` or
            `None`. It is ignored where it would leave a seat no move.
        outcome: Given a finished state, its `Outcome`. It cannot change when the game ends.
        text: The rule in words, which people and language models read above the usual rules.
            Without it, they are told its name.
    """
    check_is_game(game)
    if not isinstance(name, str) or not name.strip() or name in (*GAMES, game.NAME):
        raise SetupError(f"A house rule needs a name of its own, not {quoted(name)}.")
    for role, function in (("refuse", refuse), ("outcome", outcome)):
        if function is not None and not callable(function):
            raise SetupError(f"{role} must be a function, not {quoted(function)}.")
    if not isinstance(text, str):
        raise SetupError(f"text must be the rule in words, not {quoted(text)}.")
    return cast(Game[S, A, V, R, P], _HouseGame(game, name, refuse, outcome, text.strip()))


@frozen(repr=False)
class _HouseGame(HasToolkit):
    _base: Any
    NAME: str
    _refuse: Callable[[Any, Any], Refusal | None] | None
    _rescore: Callable[[Any], Outcome] | None
    _text: str
    _toolkit: Toolkit = attrs.field(init=False, eq=False)

    @_toolkit.default
    def _derive_toolkit(self) -> Toolkit:
        """The base game's toolkit, without what describes the rules that the house has changed.

        Every field is named, so that a new one cannot be inherited without a decision.
        """
        base = Toolkit.of(self._base)
        same_moves, same_scores = self._refuse is None, self._rescore is None
        return Toolkit(
            refusals=base.refusals if same_moves else None,
            likely_state=base.likely_state if same_moves else self._base.sample_state,
            secrets=base.secrets if same_moves or not base.secrets else _telling(base.secrets),
            reasons=base.reasons if same_scores else None,
            appraise=base.appraise if same_scores else None,
            score_bounds=base.score_bounds if same_scores else None,
            label=base.label,
            sentence=base.sentence,
            words=attrs.evolve(base.words, how_to_play=self._how_to_play),
            phases=base.phases,
            votes_counted=base.votes_counted,
            pledges=base.pledges,
            trades=base.trades,
            electorate=base.electorate,
            debrief=base.debrief,
            playtest=base.playtest,
            random_rules=base.random_rules,
            random_pack=base.random_pack,
            entering_play=base.entering_play,
            heuristic=base.heuristic,
            motives=base.motives,
            recall_phases=base.recall_phases,
            default_action=base.default_action,
            party_members=base.party_members,
            ended_early=base.ended_early,
            anonymised_rules=base.anonymised_rules,
            all_actions=base.all_actions,
            features=base.features,
            max_moves=base.max_moves,
            shipped_packs=base.shipped_packs,
            revision=base.revision,
        )

    def legal_actions(self, state: Any, seat: Any = EVERY_SEAT) -> tuple[Any, ...]:
        if seat is EVERY_SEAT:
            return tuple(a for each in self.to_act(state) for a in self.legal_actions(state, each))
        listed: tuple[Any, ...] = self._base.legal_actions(state, seat)
        refusals = self._refusals(state, listed)
        return tuple(action for action in listed if action not in refusals)

    def why_illegal(self, state: Any, action: Any) -> Refusal | None:
        refusal: Refusal | None = self._base.why_illegal(state, action)
        if refusal is not None:
            return refusal
        return self._refusals(state, self._base.legal_actions(state, action.seat)).get(action)

    def apply(self, state: Any, action: Any) -> Any:
        if refusal := self.why_illegal(state, action):
            raise IllegalAction(refusal)
        return self._base.apply(state, action)

    def outcome(self, state: Any) -> Outcome | None:
        usual: Outcome | None = self._base.outcome(state)
        if usual is None or self._rescore is None:
            return usual
        result = self._rescore(state)
        if not isinstance(result, Outcome) or len(result.scores) != len(usual.scores):
            raise SetupError(f"outcome must give an Outcome for every seat, not {quoted(result)}.")
        return result

    def view(self, state: Any, seat: int | None, *, recall: bool = False) -> Any:
        view = self._base.view(state, seat, recall=recall)
        if self._rescore is not None and getattr(view, "outcome", None) is not None:
            return attrs.evolve(view, outcome=self.outcome(state))
        return view

    def _how_to_play(self, view: Any) -> str:
        notice = sentences(
            say("This table has a house rule: {name}.", name=self.NAME),
            say("It forbids some moves.") if self._refuse else "",
            say("It changes the scoring, and so who wins.") if self._rescore else "",
            say("Where it differs from the usual rules below, the house rule holds."),
        )
        return paragraphs(notice, self._text, how_to_play(Toolkit.of(self._base).words, view))

    def _refusals(self, state: Any, listed: tuple[Any, ...]) -> dict[Any, Refusal]:
        """The house's refusals among one seat's moves; none, if it would refuse them all."""
        if self._refuse is None or len(listed) < 2:
            return {}
        view, refusals = self._base.view(state, listed[0].seat, recall=True), {}
        for action in listed:
            refusal = self._refuse(view, action)
            if isinstance(refusal, Refusal):
                refusals[action] = refusal
            elif refusal is not None:
                raise SetupError(f"refuse must give a Refusal or None, not {quoted(refusal)}.")
        return refusals if len(refusals) < len(listed) else {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in FIELD_OF_MEMBER:
            return getattr(self._base, name)
        if (member := getattr(self._toolkit, FIELD_OF_MEMBER[name])) is None:
            raise AttributeError(name)
        return member

    def __reduce__(self) -> tuple[Any, ...]:
        rule = self.NAME, self._refuse, self._rescore, self._text
        return _HouseGame, (portable(self._base), *rule)

    def __repr__(self) -> str:
        return f"<{self._base.NAME} with the house rule {self.NAME!r}>"


def _telling(secrets: Callable[..., Secrets]) -> Callable[..., Secrets]:
    """A game's `secrets` under further refusals, which let past moves rule out some deals."""
    return lambda *arguments: attrs.evolve(secrets(*arguments), moves_tell=True)
