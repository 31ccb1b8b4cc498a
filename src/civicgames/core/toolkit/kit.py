"""All that a game offers the tools beyond the contract, as one typed value."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from types import ModuleType
from typing import Any, Final, TypeAlias, TypeVar

from attrs import fields, frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import SetupError
from civicgames.core.base.values import Value
from civicgames.core.game import Game
from civicgames.core.toolkit.electorate import Electorate
from civicgames.core.toolkit.minutes import Minutes, VoteRecord
from civicgames.core.toolkit.motives import Motives
from civicgames.core.toolkit.playtesting import Playtesting
from civicgames.core.toolkit.pledges import Pledging
from civicgames.core.toolkit.secrets import Secrets
from civicgames.core.toolkit.story import Debriefing
from civicgames.core.toolkit.trading import NO_TRADES, Trading
from civicgames.core.toolkit.words import Words, plain_label, plain_sentence

T = TypeVar("T")

# Each game has classes of its own for these. The names only make the signatures below readable.
State: TypeAlias = Any
View: TypeAlias = Any
Action: TypeAlias = Any
Event: TypeAlias = Any
Rules: TypeAlias = Any
Pack: TypeAlias = Any
Names: TypeAlias = Sequence[str]


@frozen(kw_only=True, repr=False, eq=False)
class Toolkit:
    """The optional members of one game, with a fallback filled in wherever there is one.

    A game offers each field as a member of the same name. Members that are data have their names
    in capitals: `WORDS`, `REFUSALS`, `REASONS`, `PLEDGES`, `TRADES`, `DEBRIEF`, `MOTIVES`,
    `PLAYTEST`, `RECALL_PHASES` and `REVISION`; and `Phase` is a class. A field is `None` if the
    game lacks it and nothing can stand in for it. An `int` argument is the number of players,
    unless it is said to be a seat.

    Attributes:
        label: A few words for a move's button. Two legal moves of one seat never have the same.
        sentence: A sentence on what happened in an event.
        words: The game's title, help, prompts and explanations.
        refusals: The code of every refusal that the game can give, for its schema.
        reasons: Every `reason` that its outcomes can have, for its schema.
        phases: Every phase that its states can be in.
        votes_counted: The votes that the last move brought to their count.
        pledges: The cards before the table, the pledges that are ruled out, and how the rest
            settle.
        trades: What cards are worth to each seat, and which moves keep a pledge.
        electorate: The voters and their winning coalitions, from a view's public facts.
        debrief: Its teams, turning points, questions and whatever else its debrief has to tell.
        playtest: The cards that players hold as roles, and those that come up and may pass.
        secrets: What a seat cannot know in the state that some actions led to.
        random_rules: Any rules that so many can play with a pack.
        random_pack: Any valid pack that every number of players can use.
        entering_play: The ids of the cards that came into play with the last move, or the deal.
        heuristic: A sensible one of a seat's moves, for `HeuristicBot` and for play-outs.
        motives: Why the heuristic casts each open vote, for a table to tell.
        recall_phases: The phases in which the heuristic reads recall. With `None`, it may in all.
        appraise: Given a sampled state and an unfinished one reached from it, each seat's likely
            final score, give or take a constant; or `None` to play on. The search counts a win as
            4 points, so a game may add 4 times each seat's chance of winning.
        likely_state: Like `sample_state`, for a viewer who is to act. The rivals' sealed choices
            are made by the heuristic or are still to be made, not drawn at random.
        default_action: The one of a seat's moves that commits it to least, for a time-out.
        party_members: The seats that may make the moves of one seat, the last argument. They
            include that seat, and never change. Whether any seat has a partner does not depend on
            the seed.
        ended_early: An unfinished state made into a finished one, to be scored and shown as it
            stands. Sealed choices that were not counted must stay secret in its views.
        anonymised_rules: Rules that play the same, without any words that players typed.
        all_actions: Every move that a seat, the last argument, could ever have. An index means
            the same for every seat.
        features: A view as named lists of numbers from 0 to 1. Their lengths depend only on the
            players, rules and pack.
        max_moves: A number of moves that no game exceeds.
        score_bounds: Two numbers that no final score lies outside, the lower first.
        shipped_packs: Every pack that a record or an `extends` may name.
        revision: The revision of the rules. A record of another is refused.
    """

    label: Callable[[Action, Pack, Names], str]
    sentence: Callable[[Event, Pack, Names], str]
    words: Words
    refusals: Sequence[str] | None
    reasons: Sequence[str] | None
    phases: Iterable[str] | None
    votes_counted: Callable[[Minutes], Iterable[VoteRecord]] | None
    pledges: Pledging | None
    trades: Trading
    electorate: Callable[[View], Electorate] | None
    debrief: Debriefing
    playtest: Playtesting
    secrets: Callable[[State, Sequence[Action], int | None], Secrets] | None
    random_rules: Callable[[int, Pack, Random], Rules] | None
    random_pack: Callable[[Random], Pack] | None
    entering_play: Callable[[State], Iterable[str]] | None
    heuristic: Callable[[View, Sequence[Action], Random], Action] | None
    motives: Motives | None
    recall_phases: Collection[str] | None
    appraise: Callable[[State, State], Sequence[float] | None] | None
    likely_state: Callable[[View, Random], State]
    default_action: Callable[[View, Sequence[Action]], Action]
    party_members: Callable[[View, int], Sequence[int]]
    ended_early: Callable[[State], State] | None
    anonymised_rules: Callable[[Rules], Rules]
    all_actions: Callable[[int, Rules, Pack, int], Sequence[Action]] | None
    features: Callable[[View], Mapping[str, Sequence[float]]] | None
    max_moves: Callable[[int, Rules, Pack], int] | None
    score_bounds: Callable[[int, Rules, Pack], tuple[float, float]] | None
    shipped_packs: Callable[[], Sequence[Pack]]
    revision: int

    @staticmethod
    def of(game: Game) -> "Toolkit":
        """A game's toolkit. Only a shipped game's is cached, since your own may gain members."""
        if isinstance(game, ModuleType) and game.__name__.startswith("civicgames."):
            return _gather_once(game)
        return game._toolkit if isinstance(game, HasToolkit) else _gather(game)

    def reads_recall(self, state: State) -> bool:
        """Whether the heuristic may read recall in this state."""
        return self.recall_phases is None or state.phase in self.recall_phases


class HasToolkit(Value):
    """The base of a game that states its toolkit whole, as a house rule does."""

    __slots__ = ()
    _toolkit: Toolkit


_CONSTANTS: Final = (
    "WORDS REFUSALS REASONS PLEDGES TRADES DEBRIEF MOTIVES PLAYTEST RECALL_PHASES REVISION"
)
_MEMBER_OF_FIELD: Final = {name.lower(): name for name in _CONSTANTS.split()} | {"phases": "Phase"}
FIELD_OF_MEMBER: Final = {
    _MEMBER_OF_FIELD.get(field.name, field.name): field.name for field in fields(Toolkit)
}
"""For each optional member of a game, its field in the toolkit."""


def required(found: T | None, member: str, game: Game, purpose: str) -> T:
    """A field of the toolkit that a tool cannot do without, or an error that names the member."""
    if found is None:
        raise SetupError(f"{purpose} needs the game to have `{member}`, and {game.NAME} has none.")
    return found


def _gather(game: Game) -> Toolkit:
    fallbacks: dict[str, Any] = {
        "label": plain_label,
        "sentence": plain_sentence,
        "words": _NO_WORDS,
        "trades": NO_TRADES,
        "debrief": _PLAIN_DEBRIEF,
        "playtest": _PLAIN_PLAYTEST,
        "likely_state": game.sample_state,
        "default_action": _first_action,
        "party_members": lambda view, seat: (seat,),
        "anonymised_rules": lambda rules: rules,
        "shipped_packs": lambda: (game.default_pack(),),
        "revision": 1,
    }
    members: dict[str, Any] = {}
    for member, field in FIELD_OF_MEMBER.items():
        offered = getattr(game, member, None)
        members[field] = fallbacks.get(field) if offered is None else offered
    return Toolkit(**members)


def _first_action(view: View, actions: Sequence[Action]) -> Action:
    return actions[0]


_gather_once: Final = cached(_gather)
_NO_WORDS: Final = Words()
_PLAIN_DEBRIEF: Final = Debriefing()
_PLAIN_PLAYTEST: Final = Playtesting()
