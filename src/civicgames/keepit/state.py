"""A position, and the draft of the next one that a move works on."""

from enum import StrEnum
from typing import Final, Literal, TypeAlias

from attrs import define, field, frozen, setters

from civicgames.core.base.log import Log
from civicgames.core.base.speed import copier
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.keepit.actions import Action, Elect, HandIn, Vote
from civicgames.keepit.business import (
    Bill,
    Claim,
    Deed,
    Enactment,
    Ending,
    Motion,
    Sanction,
    Window,
)
from civicgames.keepit.cards import Pack
from civicgames.keepit.events import Event
from civicgames.keepit.laws.constitution import BASE, Constitution, Power
from civicgames.keepit.laws.lawbook import Statutes
from civicgames.keepit.options import Rules
from civicgames.keepit.recall import Entry
from civicgames.keepit.stock import Stock


class Phase(StrEnum):
    """What the game is waiting for."""

    HAND_IN = "hand-in"
    WINDOW = "window"
    PAYMENT = "payment"
    TERM = "term"
    PICK_VOTERS = "pick-voters"
    VOTE = "vote"
    READING = "reading"
    POINT = "point"
    ACCUSATIONS = "accusations"
    NAMING = "naming"
    ELECTION = "election"
    OVER = "over"


Step: TypeAlias = Literal[
    "begin-term",
    "window-at-start",
    "act",
    "window-mid-term",
    "end-term",
    "succession",
    "debate",
    "pick-voters",
    "window-before-vote",
    "vote-on-card",
    "count",
    "pass-bill",
    "enact",
    "point",
    "check-end",
    "next-in-window",
    "payment",
]
"""An item on a term's agenda. `play/flow.py` gives the rule for each."""
Agenda: TypeAlias = "tuple[Step, Agenda] | None"
"""The first step and the rest, or `None` if there is nothing to do."""
SealedMove: TypeAlias = Vote | Elect | HandIn
Moves: TypeAlias = tuple[Action, ...]

_NO_BOX: Final[Sealed[SealedMove]] = Sealed.among((), 0)


@define(kw_only=True, repr=False, weakref_slot=False, on_setattr=setters.NO_OP)
class Position(BaseState):
    """Everything on the table: the fields of a `State` and of a `Draft`. A `View` explains most.

    Attributes:
        history: What there is to recall of each earlier term.
        recent: The same for this term.
        flippable: The laws that are neither entrenched nor held down by a contradiction.
        last_active_term: The last in which a card was presented or drawn.
        powers_used: Each seat and power that has been used this term.
        agenda: What remains to be done this term, first things first.
        box: The sealed choices so far.
        moves: By seat, the legal actions of those who are `waiting`.
    """

    setup: Setup[Rules, Pack]
    stock: Stock = field(eq=False)
    deck: Cards
    hands: tuple[Cards, ...]
    handed_in: tuple[str | None, ...]
    point_cards: tuple[Cards, ...]
    terms_served: tuple[int, ...]
    president: int
    history: Log[tuple[Entry, ...]]
    recent: tuple[Entry, ...] = ()
    discards: Cards = ()
    unseen_discards: Cards = ()
    laws: Statutes = ()
    constitution: Constitution = field(default=BASE, eq=False)
    flippable: Cards = field(default=(), eq=False)
    laws_passed: int = 0
    sanctions: tuple[Sanction, ...] = ()
    term: int = 0
    terms_in_a_row: int = 0
    last_active_term: int = 0
    actions_taken: tuple[Deed, ...] = ()
    powers_used: tuple[tuple[int, Power], ...] = ()
    passed_this_term: bool = False
    president_removed: bool = False
    agenda: Agenda = None
    window: Window | None = None
    unasked: tuple[int, ...] = ()
    claim: Claim | None = None
    bill: Bill | None = None
    enactment: Enactment | None = None
    motion: Motion | None = None
    box: Sealed[SealedMove] = _NO_BOX
    ending: Ending | None = None
    phase: Phase = Phase.TERM
    waiting: tuple[int, ...] = ()
    moves: tuple[Moves, ...] = field(default=(), eq=False)
    events: tuple[Event, ...] = field(default=(), eq=False)


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(Position):
    """A game of If You Can Keep It. Only `setup`, `phase` and `events` are public."""


class Draft(Position):
    """The next state, while the rules work on it. No draft leaves `apply` or `new_game`."""

    __slots__ = ()

    def tell(self, event: Event) -> None:
        """Announce an event."""
        self.events += (event,)

    def note(self, entry: Entry) -> None:
        """Add to the history, from which each seat recalls what it saw."""
        self.recent += (entry,)

    def then(self, step: Step) -> None:
        """Put a step at the head of the agenda."""
        self.agenda = step, self.agenda

    def then_in_order(self, *steps: Step) -> None:
        """Put several steps at the head of the agenda."""
        for step in reversed(steps):
            self.agenda = step, self.agenda

    def skip_to(self, step: Step) -> None:
        """Close any window, and drop all that comes before a step."""
        self.window, self.unasked = None, ()
        while self.agenda and self.agenda[0] != step:
            self.agenda = self.agenda[1]

    def ask(self, phase: Phase, seat: int, moves: Moves) -> None:
        """Wait for one seat to make one of these moves."""
        self.phase, self.waiting, self.moves = phase, (seat,), (moves,) * self.setup.players

    def ask_sealed(self, phase: Phase, box: Sealed[SealedMove], moves: tuple[Moves, ...]) -> None:
        """Wait for a sealed choice from each seat that the box awaits. `moves` is by seat."""
        self.phase, self.box, self.waiting, self.moves = phase, box, box.waiting, moves

    def seal(self, move: SealedMove) -> None:
        """Put a choice in the box, and wait for the rest."""
        self.box = self.box.commit(move.seat, move)
        self.waiting = self.box.waiting

    def reveal(self) -> tuple[SealedMove | None, ...]:
        """Empty the box, once every choice is in. They are by seat."""
        choices, self.box = self.box.reveal(), _NO_BOX
        return choices


copy_to_draft: Final = copier(Draft)
