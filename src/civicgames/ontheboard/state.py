"""A position, and the draft in which a move is worked out."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from operator import add
from typing import Final, TypeVar

from attrs import define, field, frozen

from civicgames.core.base.log import Log
from civicgames.core.base.speed import constructor, copier, freeze
from civicgames.core.base.values import FrozenMap, Value
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard.cards import LawId, Pack
from civicgames.ontheboard.events import CouncilVoted, Event
from civicgames.ontheboard.index import Index
from civicgames.ontheboard.options import MARKERS, Rules

A = TypeVar("A")


class Phase(StrEnum):
    """Where a game stands."""

    SETUP = "setup"
    """All choose their MEPs, powers and priorities, in secret."""
    AGENDA = "agenda"
    """One player submits or trashes a law or, under `may_pass`, passes."""
    PARLIAMENT = "parliament"
    """The law has no majority, and its proposer may use Soft Power."""
    COUNCIL = "council"
    """All cast a sealed vote."""
    OVER = "over"


@frozen
class PowerSplit(Value):
    """How a player's five markers lie."""

    soft: int
    hard: int


POWERS: Final = tuple(PowerSplit(soft=soft, hard=MARKERS - soft) for soft in range(1, MARKERS))


@frozen
class Debate(Value):
    """A submitted law, and the count in the `parliament`, with Soft Power if that was used."""

    law: LawId
    proposer: int
    parliament: Tally


@define(kw_only=True, repr=False, eq=False, weakref_slot=False)
class Position(BaseState):
    """What is on the table. A `State` and a `Draft` are both positions.

    Attributes:
        waiting: The seats that are to act.
        charters: By seat, like `scores`.
        meps: By seat, then by party in the pack's order. With `powers` and `priorities` it is the
            Member State Cards, as far as they are filled in.
        parliament: Each party's MEPs, in the pack's order. Empty during set-up.
        commission: Each portfolio's holder, in the pack's order. Empty during set-up.
        commissioners: By law, the seat that the Commission makes responsible for it.
        stack: The laws still face down.
        passed: The seats that have passed their turn since a law was last chosen, in order.
        revealed: The seats that have used a power.
        history: Every event but those that would keep the order of sealed choices.
    """

    setup: Setup[Rules, Pack]
    index: Index = field(eq=False)
    phase: Phase
    waiting: tuple[int, ...]
    charters: Cards
    meps: tuple[tuple[int, ...], ...]
    powers: tuple[PowerSplit | None, ...]
    priorities: tuple[Cards, ...]
    scores: tuple[int, ...]
    parliament: tuple[int, ...] = ()
    commission: tuple[int, ...] = ()
    commissioners: Mapping[str, int] = field(default=FrozenMap(), eq=False)
    stack: Cards
    agenda: Cards
    passed: tuple[int, ...] = ()
    debate: Debate | None = None
    ballot: Sealed[Choice] | None = None
    last_vote: CouncilVoted | None = None
    revealed: tuple[int, ...] = ()
    acquis: Cards = ()
    defeated: Cards = ()
    history: Log[Event]
    events: tuple[Event, ...] = field(default=(), eq=False)

    def power(self, seat: int) -> PowerSplit:
        """A seat's split, once it has chosen one."""
        power = self.powers[seat]
        assert power is not None
        return power


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(Position):
    """A game of On The Board. Only `setup`, `phase` and `events` are public: use a view."""


class Draft(Position):
    """A position in the middle of a move. The rules change it, and it becomes the next state."""

    __slots__ = ()

    def announce(self, event: Event) -> None:
        """Tell the table what happened, and add it to the history."""
        self.events += (event,)
        self.history = self.history.add(event)

    def announce_sealed(self, event: Event) -> None:
        """Tell the table that a seat has chosen. The history does not keep who was first."""
        self.events += (event,)

    def add_points(self, points: Sequence[int]) -> None:
        """Move each seat's marker along the Points Track."""
        self.scores = tuple(map(add, self.scores, points))


def play(rule: Callable[[Draft, A], None], state: State, action: A) -> State:
    """The state that results when a rule carries out an action on a draft of this one."""
    draft = _copy_to_draft(state)
    draft.events = ()
    rule(draft, action)
    return freeze(draft, State)


make_state, make_debate = constructor(State), constructor(Debate)
_copy_to_draft = copier(Draft)
