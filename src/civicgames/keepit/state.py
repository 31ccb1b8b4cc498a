"""A position, and the draft of the next one that a move works on."""

from enum import StrEnum
from typing import Any, Final

from attrs import define, field, frozen, setters

from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.log import Log
from civicgames.core.quick import copier, quick
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.core.values import Secret
from civicgames.keepit.actions import Action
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
from civicgames.keepit.constitution import BASE, Constitution, Power
from civicgames.keepit.events import Event
from civicgames.keepit.memory import Entry
from civicgames.keepit.options import Rules
from civicgames.keepit.pieces import Pieces
from civicgames.keepit.statutes import Statutes
from civicgames.keepit.steps import Agenda, Step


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


AWAITED: Final = {
    Phase.HAND_IN: "cards to be handed to the President",
    Phase.WINDOW: "a power or a pass",
    Phase.PAYMENT: "the cost of a power",
    Phase.TERM: "the President to act or to end the term",
    Phase.PICK_VOTERS: "the President to pick the voters",
    Phase.VOTE: "votes",
    Phase.READING: "the President to offer a reading",
    Phase.POINT: "the President's point card",
    Phase.ACCUSATIONS: "an accusation or a pass",
    Phase.NAMING: "the President to name a successor",
    Phase.ELECTION: "ballots for the next President",
}


NO_CHOICES: Final[Sealed[Any]] = Sealed.among((), 0)


@quick
@frozen(repr=False)
class Table(Secret):
    """What every state of one game shares.

    Attributes:
        deck: All the laws, as they were shuffled.
        usual_limit: How many passed laws end the base game, unless a law says otherwise.
    """

    setup: Setup[Rules, Pack]
    players: int = field(eq=False)
    rules: Rules = field(eq=False)
    deck: Cards = field(eq=False)
    usual_limit: int = field(eq=False)
    pieces: Pieces = field(eq=False)


@define(repr=False, weakref_slot=False, on_setattr=setters.NO_OP)
class Position(BaseState):
    """Everything on the table. The rules change a private draft of it, and then freeze that.

    Attributes:
        top: How many cards of the deal have left the deck.
        handed: The card that each seat handed to the President, while it is still there.
        points: Each seat's point cards.
        history: What there is to recall of each earlier term.
        recent: The same for this term.
        discards: The discarded cards that everyone saw.
        buried: The others.
        flippable: The laws that are neither entrenched nor held down by a contradiction.
        passed: How many laws have ever passed.
        served: How many terms each seat has begun.
        streak: How many terms in a row the President has begun.
        active: The last term in which a card was presented or drawn.
        taken: The actions of this term so far.
        used: The seats and powers that are spent for this term.
        successful: Whether the President has passed a law this term.
        removed: Whether this term was skipped, or ended by impeachment.
        agenda: What remains to be done this term, first things first.
        unasked: The seats that the open window has yet to reach.
        box: The sealed choices so far.
        moves: The legal actions of each seat that is `waiting`.
    """

    table: Table
    hands: tuple[Cards, ...]
    top: int
    handed: tuple[str | None, ...]
    points: tuple[Cards, ...]
    served: tuple[int, ...]
    president: int
    history: Log[tuple[Entry, ...]]
    recent: tuple[Entry, ...] = ()
    discards: Cards = ()
    buried: Cards = ()
    laws: Statutes = ()
    constitution: Constitution = field(default=BASE, eq=False)
    flippable: Cards = field(default=(), eq=False)
    passed: int = 0
    sanctions: tuple[Sanction, ...] = ()
    term: int = 0
    streak: int = 0
    active: int = 0
    taken: tuple[Deed, ...] = ()
    used: tuple[tuple[int, Power], ...] = ()
    successful: bool = False
    removed: bool = False
    agenda: Agenda = None
    window: Window | None = None
    unasked: tuple[int, ...] = ()
    claim: Claim | None = None
    bill: Bill | None = None
    enactment: Enactment | None = None
    motion: Motion | None = None
    box: Sealed[Any] = NO_CHOICES
    ending: Ending | None = None
    phase: Phase = Phase.TERM
    waiting: tuple[int, ...] = ()
    moves: tuple[tuple[Action, ...], ...] = field(default=(), eq=False)
    events: tuple[Event, ...] = field(default=(), eq=False)

    @property
    def setup(self) -> Setup[Rules, Pack]:
        """The players, rules, pack and complete deal."""
        return self.table.setup

    def tell(self, event: Event) -> None:
        """Announce an event."""
        self.events += (event,)

    def then(self, step: Step) -> None:
        """Put a step at the head of the agenda."""
        self.agenda = step, self.agenda

    def skip_to(self, step: Step) -> None:
        """Close any window, and drop all that comes before a step."""
        self.window, self.unasked = None, ()
        while self.agenda and self.agenda[0] != step:
            self.agenda = self.agenda[1]

    def ask(
        self, phase: Phase, seat: int, moves: tuple[Action, ...], then: Step | None = None
    ) -> None:
        """Wait for one seat to make one of these moves, and `then` take a step."""
        if then:
            self.agenda = then, self.agenda
        self.phase, self.waiting, self.moves = phase, (seat,), (moves,) * self.table.players

    def ask_sealed(
        self, phase: Phase, seats: tuple[int, ...], moves: tuple[tuple[Action, ...], ...]
    ) -> None:
        """Wait for a sealed choice from each of these seats. `moves` is by seat."""
        self.box = Sealed.among(seats, len(moves))
        self.phase, self.waiting, self.moves = phase, seats, moves


@frozen(repr=False, weakref_slot=False)
class State(Position):
    """A game of If You Can Keep It. Only `setup`, `phase` and `events` are public."""


draft: Final = copier(Position, "waiting", "events")
"""A writable copy of a state, with nobody asked and nothing announced yet."""


def deck(game: Position) -> Cards:
    """The cards still to be drawn."""
    return game.table.deck[game.top :]
