"""What lies on the table: as an immutable `State`, and as a `NextState` during a move."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from operator import add
from typing import Final, TypeVar

from attrs import define, field, frozen

from civicgames.core.base.log import Log
from civicgames.core.base.speed import constructor, copier, freeze
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard.cards import LawId, Pack
from civicgames.ontheboard.events import CouncilVoted, Event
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
    """How a player has shared its five markers between Soft and Hard Power."""

    soft: int
    hard: int


POWERS: Final = tuple(PowerSplit(soft=soft, hard=MARKERS - soft) for soft in range(1, MARKERS))
"""Every split that is allowed: at least one marker on each power."""


@frozen
class Debate(Value):
    """A submitted law, and the count in the `parliament`, with Soft Power if that was used."""

    law: LawId
    proposer: int
    parliament: Tally


@define(kw_only=True, repr=False, eq=False, weakref_slot=False)
class Position(BaseState):
    """What lies on the table. `State` and `NextState` take their fields from this class.

    Attributes:
        waiting: The seats that are to act.
        charters: Each seat's State Goals Charter.
        meps: By seat, then by party in the pack's order. Like `powers` and `priorities`, it
            holds what has been chosen so far.
        scores: Each seat's place on the Points Track.
        parliament: Each party's MEPs, in the pack's order. Empty during set-up.
        commission: Each portfolio's holder, in the pack's order. Empty during set-up.
        stack: The laws still face down.
        agenda: The laws face up.
        passed: The seats that have passed their turn since a law was last chosen, in order.
        debate: The law that is before the Parliament or the Council.
        ballot: The Council's sealed votes on that law.
        revealed_powers: The seats that have used a power, and so have shown their split.
        acquis: The enacted laws, oldest first.
        history: Every event so far, except those that tell in which order seats chose in secret.
        events: What the last move caused.
    """

    setup: Setup[Rules, Pack]
    phase: Phase
    waiting: tuple[int, ...]
    charters: Cards
    meps: tuple[tuple[int, ...], ...]
    powers: tuple[PowerSplit | None, ...]
    priorities: tuple[Cards, ...]
    scores: tuple[int, ...]
    parliament: tuple[int, ...] = ()
    commission: tuple[int, ...] = ()
    stack: Cards
    agenda: Cards
    passed: tuple[int, ...] = ()
    debate: Debate | None = None
    ballot: Sealed[Choice] | None = None
    last_vote: CouncilVoted | None = None
    revealed_powers: tuple[int, ...] = ()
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


class NextState(Position):
    """A copy of a state that the rules change during one move. It then becomes the next state."""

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


def play(rule: Callable[[NextState, A], None], state: State, action: A) -> State:
    """The next state. The rule carries out the action on a copy, so this state is unchanged."""
    changed = _mutable_copy(state)
    changed.events = ()
    rule(changed, action)
    return freeze(changed, State)


make_state, make_debate = constructor(State), constructor(Debate)
make_power_split = constructor(PowerSplit)
_mutable_copy = copier(NextState)
