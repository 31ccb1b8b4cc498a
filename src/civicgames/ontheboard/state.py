"""A position, and the draft in which a move is worked out."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from operator import add
from typing import Final

from attrs import define, field, frozen

from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.log import Log
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.core.speed import constructor, copier, freeze
from civicgames.core.values import FrozenMap, Secret, Value, replaced
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard.cards import LawId, Pack
from civicgames.ontheboard.events import CouncilVoted, Event
from civicgames.ontheboard.index import Index
from civicgames.ontheboard.options import MARKERS, Rules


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


@frozen(kw_only=True, repr=False, weakref_slot=False)
class Plan(Secret):
    """A Member State Card, as far as it is filled in. `meps` is by party in the pack's order."""

    meps: tuple[int, ...] = ()
    power: PowerSplit | None = None
    priorities: Cards = ()

    def with_meps(self, count: int) -> "Plan":
        """The card with this many MEPs given to the next party."""
        return _make_plan(meps=(*self.meps, count))

    def with_power(self, power: PowerSplit) -> "Plan":
        """The card with its markers laid."""
        return _make_plan(meps=self.meps, power=power)

    def with_priority(self, portfolio: str) -> "Plan":
        """The card with this portfolio next on its Priority List."""
        priorities = (*self.priorities, portfolio)
        return _make_plan(meps=self.meps, power=self.power, priorities=priorities)


BLANK: Final = Plan()


@define(kw_only=True, repr=False, eq=False, weakref_slot=False)
class Position(BaseState):
    """What is on the table. A `State` and a `Draft` are both positions.

    Attributes:
        waiting: The seats that are to act.
        charters: By seat, like `plans` and `scores`.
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
    plans: tuple[Plan, ...]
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
        power = self.plans[seat].power
        assert power is not None
        return power


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(Position):
    """A game of On The Board. Only `setup`, `phase` and `events` are public: use a view."""

    def draft(self) -> "Draft":
        """A copy for the next move to change, in which nothing has happened yet."""
        draft = _copy_to_draft(self)
        draft.events = ()
        return draft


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

    def fill_in(self, seat: int, plan: Plan) -> None:
        """Replace a seat's Member State Card."""
        self.plans = replaced(self.plans, seat, plan)

    def add_points(self, points: Sequence[int]) -> None:
        """Move each seat's marker along the Points Track."""
        self.scores = tuple(map(add, self.scores, points))

    def finish(self) -> State:
        """The state that the move leads to. The draft must not be used again."""
        return freeze(self, State)


make_debate = constructor(Debate)
_make_plan = constructor(Plan)
_copy_to_draft = copier(Draft)
