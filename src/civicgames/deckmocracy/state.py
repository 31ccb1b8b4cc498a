"""A position, and the parts of it that never change."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import field, frozen

from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Secret
from civicgames.core.bases import BaseState
from civicgames.core.cards import Colour
from civicgames.core.decks import Cards
from civicgames.core.setup import Setup
from civicgames.deckmocracy.actions import Plays
from civicgames.deckmocracy.cards import Objective, Pack
from civicgames.deckmocracy.events import (
    CardPlayed,
    CardsDrawn,
    Event,
    TrickWon,
    TrumpDrawn,
    TrumpTurned,
)
from civicgames.deckmocracy.lookups import Lookups
from civicgames.deckmocracy.options import Rules

HAND_SIZE = 3


class Phase(StrEnum):
    """Where a game stands."""

    PLAY = "play"
    OVER = "over"


@frozen(kw_only=True, repr=False)
class Table(Secret):
    """What the deal laid out. Every state of one game shares it.

    `sides` has each seat's side, and `secret_objectives` each side's.
    """

    setup: Setup[Rules, Pack]
    players: int = field(eq=False)
    sides: tuple[int, ...] = field(eq=False)
    trump: Colour = field(eq=False)
    trump_card: str = field(eq=False)
    secret_objectives: tuple[Cards, ...] = field(eq=False)
    open_objectives: Cards = field(eq=False)
    lookups: Lookups = field(eq=False)

    def objectives(self, side: int) -> list[Objective]:
        """What scores for a side: its secret objectives, then the open ones."""
        cards = self.secret_objectives[side] + self.open_objectives
        return [self.lookups.objectives[card] for card in cards]


@frozen(kw_only=True, repr=False, weakref_slot=False)
class Round(Secret):
    """How things stood when the current trick began.

    `seats` are in their order of play, and `tricks` are the finished ones. `hands` are by seat,
    and the cards `won` by side.
    """

    table: Table
    seats: tuple[int, ...]
    hands: tuple[Plays, ...]
    draw_pile: Cards
    tricks: tuple[Plays, ...]
    won: tuple[Plays, ...]


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(BaseState):
    """A game of Deckmocracy. Only `setup`, `phase` and `events` are public; look through a view."""

    round: Round
    trick: Plays
    waiting: tuple[int, ...]

    @property
    def setup(self) -> Setup[Rules, Pack]:
        """The players, rules, pack and complete deal."""
        return self.round.table.setup

    @property
    def phase(self) -> Phase:
        """Whether cards are still being played."""
        return Phase.PLAY if self.waiting else Phase.OVER

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last move caused. The position tells it all, so a move need not record it."""
        round, trump_card = self.round, self.round.table.trump_card
        if not (self.trick or round.tricks):
            return (TrumpTurned(card=trump_card, leader=round.seats[0]),)
        last = (self.trick or round.tricks[-1])[-1]
        played = _card_played(seat=last.seat, card=last.card)
        if self.trick:
            return (played,)
        won = trick_won(round.tricks[-1], round.seats[0])
        if len(round.hands[won.seat]) < HAND_SIZE:  # There was nothing to draw.
            return played, won
        drawn = CardsDrawn(first=won.seat)
        if round.draw_pile:
            return played, won, drawn
        return played, won, drawn, TrumpDrawn(seat=round.seats[-1], card=trump_card)


make_table, make_round, make_state = constructor(Table), constructor(Round), constructor(State)
_card_played, _trick_won = constructor(CardPlayed), constructor(TrickWon)


def cards_of(plays: Plays) -> Cards:
    """The cards alone."""
    return tuple([play.card for play in plays])


def hand(state: State, seat: int) -> Cards:
    """What a seat holds: its hand for this round, less a card that it has played to the trick."""
    played = cards_of(state.trick)
    return tuple([play.card for play in state.round.hands[seat] if play.card not in played])


def trick_won(trick: Plays, winner: int) -> TrickWon:
    """A finished trick, as events and views tell of it."""
    leader, cards = trick[0].seat, cards_of(trick)
    return _trick_won(seat=winner, card=cards[winner - leader], leader=leader, cards=cards)


def tricks_won(tricks: Sequence[Plays], leader: int) -> tuple[TrickWon, ...]:
    """The latest finished tricks. Whoever won one led the next, and `leader` won the last."""
    winners = [*[trick[0].seat for trick in tricks[1:]], leader]
    return tuple(map(trick_won, tricks, winners))
