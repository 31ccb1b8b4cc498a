"""What lies on the table, and quick constructors for the values that a move makes."""

from enum import StrEnum

from attrs import field, frozen

from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Secret
from civicgames.core.bases import BaseState
from civicgames.core.cards import Colour
from civicgames.core.decks import Cards
from civicgames.core.setup import Setup
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import Event, TrickWon, TrumpTurned
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.pile import Hands


class Phase(StrEnum):
    """Where a game stands."""

    PLAY = "play"
    OVER = "over"


@frozen(kw_only=True, repr=False)
class Layout(Secret):
    """What the deal settles for the whole game.

    Attributes:
        sides: Each seat's side.
        secret_objectives: Each side's.
    """

    sides: tuple[int, ...]
    trump: Colour
    trump_card: str
    secret_objectives: tuple[Cards, ...]
    open_objectives: Cards

    def objectives(self, side: int) -> Cards:
        """What scores for a side: its secret objectives, then the open ones."""
        return self.secret_objectives[side] + self.open_objectives


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(BaseState):
    """A game of Deckmocracy. Only `setup`, `phase` and `events` are public; look through a view.

    Attributes:
        layout: The sides, the trump and the objectives.
        hands: Each seat's cards.
        draw_pile: The cards left to draw, with the face-up trump card last.
        leader: The seat that starts the current trick.
        trick: The cards played to it so far, clockwise from `leader`.
        tricks: The finished tricks.
        won: The cards that each side has won.
        waiting: The seat whose turn it is, until the game is over.
    """

    setup: Setup[Rules, Pack]
    layout: Layout = field(eq=False)
    hands: Hands
    draw_pile: Cards
    leader: int
    trick: Cards
    tricks: tuple[TrickWon, ...]
    won: tuple[Cards, ...]
    waiting: tuple[int, ...]
    events: tuple[Event, ...] = field(eq=False)

    @property
    def phase(self) -> Phase:
        """Whether cards are still being played."""
        return Phase.PLAY if self.waiting else Phase.OVER


make_layout = constructor(Layout)
make_state = constructor(State)
trick_won = constructor(TrickWon)
trump_turned = constructor(TrumpTurned)
