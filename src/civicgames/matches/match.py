"""An immutable game with its history."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Protocol, TypeAlias, cast, overload

from attrs import evolve, frozen
from typing_extensions import TypeVar

from civicgames.catalog.lookup import portable
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.phrases import Phrasebook, player
from civicgames.core.base.text import counted, quoted
from civicgames.core.base.values import Secret, as_int
from civicgames.core.bases import BaseView
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.wire import NOT_YOUR_SEAT
from civicgames.core.deal import Deal
from civicgames.core.game import A, Game, S, V, check_is_game
from civicgames.core.pictures.views import to_html
from civicgames.core.scoring import Outcome
from civicgames.core.setup import Setup
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.turns import GAME_OVER, check_seat, check_viewer
from civicgames.core.words.languages import Language
from civicgames.matches import cursors, page, record
from civicgames.matches.anonymity import anonymous_talk
from civicgames.matches.cursors import Step
from civicgames.matches.history import History
from civicgames.matches.interruptions import had_stand_in, stopped_outcome, stopped_view
from civicgames.matches.minutes import MatchMinutes, votes
from civicgames.matches.succession import Succession
from civicgames.talk import Conversation, Remark
from civicgames.talk.hearing import Handover
from civicgames.talk.history import Talk
from civicgames.talk.refusals import NO_BAR_TO_A_RECORD, why_refused

say = Phrasebook("core")

_UNCHECKED: Any = ...
"""The default of `seen`. It is not `None`, which a client could send to skip the check."""

E = TypeVar("E", covariant=True)
# `start` is static and has variables of its own, or pyright would lose the game's types.
S2 = TypeVar("S2")
A2 = TypeVar("A2")
V2 = TypeVar("V2")
R2 = TypeVar("R2")
P2 = TypeVar("P2")


class _NoSuchAttribute(SetupError, AttributeError):
    """An error of ours that `hasattr` understands too."""


class _HasEvents(Protocol[E]):
    """Any view. Type checkers infer the game's type of event from it."""

    @property
    def events(self) -> tuple[E, ...]: ...


@frozen(repr=False, eq=False)
class Match(Secret, Generic[S, A, V]):
    """A game and every move so far. Make one with `Match.start` or `Match.from_json`.

    It holds every secret, so it stays with the host. Two matches are equal if their game, setup,
    moves, talk and interruptions are.

    Attributes:
        game: The game being played.
        stopped: Whether the host has ended it early.
    """

    game: Game[S, A, V, Any, Any]
    _steps: Log[Step]
    _undos: int = 0
    _meta: str = "{}"
    _talk: Talk | None = None
    stopped: bool = False

    @staticmethod
    def start(
        game: Game[S2, A2, V2, R2, P2],
        players: int,
        *,
        seed: int | None = None,
        deal: Deal | None = None,
        rules: R2 | None = None,
        pack: P2 | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> "Match[S2, A2, V2]":
        """Begin a match, with the arguments of `new_game`. `meta` is any JSON of the host's."""
        check_is_game(game)
        state = game.new_game(players, seed=seed, deal=deal, rules=rules, pack=pack)
        return _begin(game, state, freeze_meta(meta))

    @staticmethod
    def from_setup(
        game: Game[S2, A2, V2, R2, P2],
        setup: Setup[R2, P2],
        *,
        meta: Mapping[str, Any] | None = None,
    ) -> "Match[S2, A2, V2]":
        """Begin a match with the `setup` of a state, such as a campaign's next game."""
        if not isinstance(setup, Setup):
            raise SetupError(f"Give a state's `setup`, not {quoted(setup)}.")
        return Match.start(
            game, setup.players, deal=setup.deal, rules=setup.rules, pack=setup.pack, meta=meta
        )

    @property
    def state(self) -> S:
        """The position now."""
        state: S = self._steps.last.state
        return state

    @property
    def step(self) -> int:
        """How many moves have been made."""
        return len(self._steps) - 1

    @property
    def actions(self) -> tuple[A, ...]:
        """Every move so far. Some are secret, such as a sealed vote."""
        return tuple(step.action for step in self._steps)[1:]

    @property
    def stand_ins(self) -> tuple[int, ...]:
        """The indices in `actions` of the moves that were made for a player. Keep them secret."""
        return tuple(index for index, step in enumerate(self._steps, -1) if step.stand_in)

    @property
    def handovers(self) -> tuple[Handover, ...]:
        """Each change of player, with its `step`, its `seat` and the `former` player's name."""
        return tuple(it for _, it in self._talk_entries() if isinstance(it, Handover))

    @property
    def events(self: "Match[Any, Any, _HasEvents[E]]") -> tuple[E, ...]:
        """Every public event so far, oldest first."""
        return tuple(event for step in self._steps for event in step.state.events)

    @property
    def votes(self) -> tuple[VoteRecord, ...]:
        """Every vote so far, oldest first, as everyone saw it."""
        return votes(self.game, self._steps, self.view(None) if self.stopped else None)

    @property
    def outcome(self) -> Outcome | None:
        """The result, or `None` while the game goes on."""
        if self.stopped:
            return stopped_outcome(self.game, self.state)
        return self.game.outcome(self.state)

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the host's own data, which is saved with the record."""
        return thaw_meta(self._meta)

    @property
    def cursor(self) -> str:
        """An opaque mark of this position on this line of play. It reveals no secret."""
        return cursors.cursor_of(self._steps)

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that the game is waiting for."""
        return () if self.stopped else self.game.to_act(self.state)

    def legal_actions(self, seat: int | None) -> tuple[A, ...]:
        """The moves that a seat may make now. A spectator has none."""
        actions = self.game.legal_actions(self.state, seat)
        return () if self.stopped else actions

    def view(self, seat: int | None, *, recall: bool = False) -> V:
        """What a seat, or with `None` a spectator, may see now."""
        if self.stopped:
            return cast(V, stopped_view(self.game, self.state, seat, recall=recall))
        return self.game.view(self.state, seat, recall=recall)

    def views(self, seat: int | None) -> tuple[V, ...]:
        """What a seat, or with `None` a spectator, saw at each step from 0."""
        earlier = self._steps.first(self.step)
        return (*(self.game.view(step.state, seat) for step in earlier), self.view(seat))

    def play(self, action: A, *, seen: str = _UNCHECKED) -> "Match[S, A, V]":
        """The match after a move.

        Args:
            action: The move.
            seen: The `cursor` of the position that the player was looking at. The move is then
                refused if its seat has acted since, if that position was undone, or if the move
                has not been legal all the while. Other seats' simultaneous moves do no harm.

        Raises:
            IllegalAction: If the move is refused.
        """
        if seen is not _UNCHECKED and not self.stopped:
            cursors.check_fresh(self.game, self._steps, action, seen)
        return self._after_move(action, stand_in=False)

    def play_all(self, actions: Iterable[A], *, seen: str = _UNCHECKED) -> "Match[S, A, V]":
        """The match after several moves of one seat, such as a form: all of them, or none.

        `seen` is as for `play`, and is the position before the first of them.

        Raises:
            IllegalAction: If any move is refused, or is another seat's.
        """
        if not isinstance(actions, Iterable) or isinstance(actions, str | Mapping):
            raise SetupError(f"play_all takes a list of actions, not {quoted(actions)}.")
        match, mover = self, None
        for number, action in enumerate(actions):
            seat = getattr(action, "seat", mover)
            if number and seat != mover:  # Checked first, or a refusal would tell of that hand.
                raise IllegalAction(NOT_YOUR_SEAT)
            match, mover = match.play(action, seen=_UNCHECKED if number else seen), seat
        return match

    def say(self, remark: Remark) -> "Match[S, A, V]":
        """The match after a remark. Talk changes no state, view, cursor or score.

        Raises:
            IllegalAction: If the remark is refused.
        """
        if refusal := self.why_not_say(remark):
            raise IllegalAction(refusal)
        return evolve(self, talk=self._all_talk().after_remark(remark, self.step))

    def why_not_say(self, remark: Remark) -> Refusal | None:
        """`None`, or the refusal that `say` would raise."""
        minutes = MatchMinutes(self.game, self._steps)
        return why_refused(self.game, self._all_talk(), remark, minutes, is_over=not self.to_act)

    def conversation(self, seat: int | None) -> Conversation:
        """What a seat, or with `None` a spectator, has heard."""
        talk = self._all_talk()
        return talk.conversation(check_viewer(seat, talk.players))

    def time_out(self, seat: int) -> "Match[S, A, V]":
        """The match after a seat's `default_action`, marked as made for it. It breaks no promise.

        Raises:
            IllegalAction: If the seat has no move to make.
        """
        return self._after_move(self.default_action(seat), stand_in=True)

    def stop(self) -> "Match[S, A, V]":
        """The match ended early, and scored as it stands. One that is over stays as it is."""
        if not self.to_act:
            return self
        return evolve(self, talk=self._talk and self._talk.after_stop(self.step), stopped=True)

    def hand_over(self, seat: int, *, former: str = "") -> "Match[S, A, V]":
        """The match once another player has taken a seat from the one called `former`.

        The seat's open promises are void, and its conversation loses its whispers.

        Raises:
            IllegalAction: If the game is over.
        """
        talk = self._all_talk()
        seat = check_seat(seat, talk.players)
        if not isinstance(former, str):
            raise SetupError(f"The former player's name is text, not {quoted(former)}.")
        if not self.to_act:
            raise IllegalAction(GAME_OVER)
        return evolve(self, talk=talk.after_handover(Handover(self.step, seat, str(former))))

    def undo(self) -> "Match[S, A, V]":
        """The match before its last move."""
        if not self.step:
            raise IllegalAction(Refusal("nothing-to-undo", say("No move has been made yet.")))
        return self.at(self.step - 1)

    def at(self, step: int) -> "Match[S, A, V]":
        """The match after its first `step` moves, and what was said up to and at that step."""
        number = as_int(step)
        if number is None or not 0 <= number <= self.step:
            raise SetupError(f"This match has steps 0 to {self.step}, not {quoted(step)}.")
        if number == self.step:
            return self
        talk = self._talk and self._talk.at(number)
        return Match(self.game, self._steps.first(number + 1), self._undos + 1, self._meta, talk)

    def events_since(self: "Match[Any, Any, _HasEvents[E]]", cursor: str) -> tuple[E, ...]:
        """The public events after a cursor.

        Raises:
            IllegalAction: With the code `unknown-cursor` if the position was undone. Send the
                client all of `events` instead.
        """
        steps = cursors.steps_from(self._steps, cursor)
        if steps is None:
            raise IllegalAction(cursors.UNKNOWN)
        return tuple(event for step in steps[1:] for event in step.state.events)

    def default_action(self, seat: int) -> A:
        """A safe move for a player who has timed out, chosen from that seat's view alone."""
        seat = check_seat(seat, self._steps.last.state.setup.players)
        actions = self.legal_actions(seat)
        if not actions:
            code = "not-your-turn" if self.to_act else "game-over"
            raise IllegalAction(
                Refusal(code, say("{player} has no move to make.", player=player(seat)), seat=seat)
            )
        chosen: A = Toolkit.of(self.game).default_action(self.view(seat), actions)
        return chosen

    def with_meta(self, meta: Mapping[str, Any]) -> "Match[S, A, V]":
        """The same match with other data of the host's."""
        return evolve(self, meta=freeze_meta(meta))

    def anonymised(self) -> "Match[S, A, V]":
        """The same game with no `meta`, names, messages or other words that players typed.

        Pacts, promises and the pack stay, and so does every secret of the game.
        """
        setup = self._steps.last.state.setup
        rules = Toolkit.of(self.game).anonymised_rules(setup.rules)
        first = Match.from_setup(self.game, evolve(setup, rules=rules)).state
        talk = tuple(anonymous_talk(self._all_talk().said, setup.players))
        history = evolve(self._history(), talk=talk)
        return replay(self.game, first, "{}", history, self._undo_counts())

    def to_json(self) -> str:
        """The record: the durable form of a match. It holds every secret."""
        return record.write(self, self._history(), self._undo_counts())

    @overload
    @staticmethod
    def from_json(
        text: str | bytes, *, game: Game[S2, A2, V2, Any, Any]
    ) -> "Match[S2, A2, V2]": ...
    @overload
    @staticmethod
    def from_json(text: str | bytes, *, game: None = None) -> "Match[Any, Any, BaseView]": ...
    @staticmethod
    def from_json(text: str | bytes, *, game: Game | None = None) -> "Match[Any, Any, Any]":
        """Resume a record. Pass `game` for one that is not in `GAMES`.

        Raises:
            RecordError: Naming the cause. For an illegal move it has the valid prefix too.
        """
        match: Match[Any, Any, Any] = record.read(text, game, _begin)
        return match

    def to_html(
        self,
        seat: int | None = None,
        names: Iterable[str] | None = None,
        *,
        language: Language = "en",
    ) -> str:
        """One page, with no script, that steps through the game as a seat or spectator saw it."""
        talk = self._all_talk()
        seat = check_viewer(seat, talk.players)
        succession = Succession(self.handovers, names, language, talk.players)
        notices = talk.heard_by(seat).notices
        return page.write(self.game, self.views(seat), seat, notices, succession, language)

    def _after_move(self, action: A, *, stand_in: bool) -> "Match[S, A, V]":
        if self.stopped:
            raise IllegalAction(GAME_OVER)
        game, state = self.game, self.game.apply(self.state, action)
        step = cursors.next_step(self._steps.last, action, state, self._undos, stand_in)
        steps = self._steps.add(step)
        talk = self._talk and self._talk.after_move(
            game,
            MatchMinutes(game, steps),
            is_over=not game.to_act(state),
            had_stand_in=partial(had_stand_in, game, steps),
        )
        return Match(game, steps, self._undos, self._meta, talk)

    def _after_stored(self, entry: Remark | Handover) -> "Match[S, A, V]":
        """The match after a remark or a hand-over from a record."""
        if isinstance(entry, Handover):
            return self.hand_over(entry.seat, former=entry.former)
        refusal = self.why_not_say(entry)
        if refusal and refusal.code not in NO_BAR_TO_A_RECORD:
            raise IllegalAction(refusal)
        return evolve(self, talk=self._all_talk().after_remark(entry, self.step))

    def _all_talk(self) -> Talk:
        return self._talk or Talk.silence(self._steps.last.state.setup.players)

    def _talk_entries(self) -> tuple[tuple[int, Remark | Handover], ...]:
        said = self._talk.said if self._talk else ()
        return tuple((it.step, it if isinstance(it, Handover) else it.remark) for it in said)

    def _history(self) -> History:
        talk = self._talk_entries()
        return History(
            actions=self.actions, stand_ins=self.stand_ins, talk=talk, stopped=self.stopped
        )

    def _undo_counts(self) -> dict[int, int]:
        """The count of undos from each step at which it changed."""
        counts = [*(step.undos for step in self._steps), self._undos]
        return {step: count for step, count in enumerate(counts[1:]) if count != counts[step]}

    def _key(self) -> tuple[Any, ...]:
        return self.game.NAME, self._steps.last.state.setup, self._history()

    if not TYPE_CHECKING:  # Hidden from type checkers, so that they still report a misspelt name.

        def __getattr__(self, name: str) -> NoReturn:
            """Explain the usual mistake, which is to give a game a match in place of a state."""
            raise _NoSuchAttribute(
                f"A Match has no {name!r}. Where a state belongs, give match.state."
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self.game == other.game and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        game, first = portable(self.game), self._steps.first(1).last.state
        return replay, (game, first, self._meta, self._history(), self._undo_counts())

    def __repr__(self) -> str:
        players = self._steps.last.state.setup.players
        status = ", over" if self.outcome else ""
        return (
            f"<Match of {self.game.NAME}: {players} players, {counted(self.step, 'move')}{status}>"
        )

    def _repr_html_(self) -> str:
        return to_html(self.view(None))


AnyMatch: TypeAlias = Match[Any, Any, Any]
"""A match of any game."""


def already_played(
    game: Game, first: Any, moves: Iterable[tuple[Any, Any]]
) -> Match[Any, Any, Any]:
    """The match of a first state, and of each action with the state that `apply` gave for it."""
    steps = [cursors.first_step(game, first)]
    for action, state in moves:
        steps.append(cursors.next_step(steps[-1], action, state, 0))
    return Match(game, Log.of(steps))


def _begin(game: Game, state: Any, meta: str) -> Match[Any, Any, Any]:
    return Match(game, Log.of([cursors.first_step(game, state)]), 0, meta)


def replay(
    game: Game, state: Any, meta: str, history: History, undos: Mapping[int, int]
) -> Match[Any, Any, Any]:
    """The match of a first state and all that happened after it."""
    match, talk, stand_ins = _begin(game, state, meta), deque(history.talk), {*history.stand_ins}
    for step in range(len(history.actions) + 1):
        if step in undos:
            match = evolve(match, undos=undos[step])
        while talk and talk[0][0] == step:
            match = match._after_stored(talk.popleft()[1])
        if step < len(history.actions):
            match = match._after_move(history.actions[step], stand_in=step in stand_ins)
    return match.stop() if history.stopped else match
