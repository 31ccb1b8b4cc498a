"""The state of a game, and the writable copy of it that a move works on."""

from enum import StrEnum
from typing import Final, TypeAlias

from attrs import define, field, frozen, setters

from civicgames.core.base.log import Log
from civicgames.core.base.speed import copier
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.keepit.actions import Action, Elect, HandIn, Vote
from civicgames.keepit.agenda import Step, Steps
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
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.constitution import BASE, Constitution
from civicgames.keepit.laws.statutes import Statutes
from civicgames.keepit.options import Rules
from civicgames.keepit.recall import Entry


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


SealedMove: TypeAlias = Vote | Elect | HandIn
Moves: TypeAlias = tuple[Action, ...]

_NO_BOX: Final[Sealed[SealedMove]] = Sealed.among((), 0)


@define(kw_only=True, repr=False, weakref_slot=False, on_setattr=setters.NO_OP)
class Position(BaseState):
    """What lies on the table, in a `State` or a `NextState`. `View` explains most fields.

    Attributes:
        history: What there is to recall of each earlier term.
        recent: The same for this term.
        constitution: The rules that the faceup laws put in force.
        last_active_term: The last in which a card was presented or drawn.
        powers_used: Each seat and power that has been used this term.
        agenda: The steps that are still to come in this term, in order.
        box: The sealed choices so far.
        moves: By seat, the legal actions of those who are `waiting`.
    """

    setup: Setup[Rules, Pack]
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
    laws_passed: int = 0
    sanctions: tuple[Sanction, ...] = ()
    term: int = 0
    terms_in_a_row: int = 0
    last_active_term: int = 0
    actions_taken: tuple[Deed, ...] = ()
    powers_used: tuple[tuple[int, Power], ...] = ()
    passed_this_term: bool = False
    president_removed: bool = False
    agenda: Steps = ()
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


class NextState(Position):
    """The next state, while a move is still changing it. It is frozen before anyone sees it."""

    __slots__ = ()

    def announce(self, event: Event) -> None:
        """Tell the whole table what has happened."""
        self.events += (event,)

    def record(self, entry: Entry) -> None:
        """Add to the history, from which each seat recalls what it saw."""
        self.recent += (entry,)

    def schedule(self, steps: Steps) -> None:
        """Have these steps happen next, in this order, before the rest of the agenda."""
        self.agenda = steps + self.agenda

    def come_back_to(self, step: Step) -> None:
        """Take the current step again, after the move that it asks for and all that follows it."""
        self.agenda = (step, *self.agenda)

    def skip_to(self, step: Step) -> None:
        """Close any window, and drop all that comes before a step of the agenda."""
        self.window, self.unasked = None, ()
        self.agenda = self.agenda[self.agenda.index(step) :]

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


copy_for_move: Final = copier(NextState)
