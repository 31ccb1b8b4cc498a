"""A position, and the parts of it that never change."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from attrs import field, frozen

from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards, without
from civicgames.core.pictures.parts import Colour
from civicgames.core.quick import maker
from civicgames.core.setup import Setup
from civicgames.core.values import Secret
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import Event, TrickWon, TrumpDrawn, TrumpTurned
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.pieces import Pieces

HAND_SIZE = 3

Plays: TypeAlias = tuple[Play, ...]
"""Cards, each with the seat that holds it or that played it."""


class Phase(StrEnum):
    """Where a game stands."""

    PLAY = "play"
    OVER = "over"


@frozen(repr=False)
class Table(Secret):
    """What the deal laid out. Every state of one game shares it.

    `pile` is the whole draw pile as dealt, with the trump card last.
    """

    setup: Setup[Rules, Pack]
    players: int = field(eq=False)
    sides: int = field(eq=False)
    trump: Colour = field(eq=False)
    pile: Cards = field(eq=False)
    secret_objectives: tuple[Cards, ...] = field(eq=False)
    open_objectives: Cards = field(eq=False)
    pieces: Pieces = field(eq=False)


@frozen(repr=False, weakref_slot=False)
class State(BaseState):
    """A game of Deckmocracy. Only `setup`, `phase` and `events` are public; look through a view.

    `hands` are as they were when the current trick began; `hand` leaves out a card played to it.
    `tricks` are the finished ones, and `won` has their cards by side.
    """

    table: Table
    hands: tuple[Plays, ...]
    trick: Plays
    turn: int
    tricks: tuple[Plays, ...]
    won: tuple[Plays, ...]

    @property
    def setup(self) -> Setup[Rules, Pack]:
        """The players, rules, pack and complete deal."""
        return self.table.setup

    @property
    def phase(self) -> Phase:
        """Whether cards are still being played."""
        return Phase.PLAY if self.hands[self.turn] else Phase.OVER

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last move caused. The position tells it all, so a move need not record it."""
        table, played = self.table, self.table.pieces.played
        if self.trick:
            return (played[self.trick[-1].seat][self.trick[-1].card],)
        if not self.tricks:
            return (TrumpTurned(card=table.pile[-1], leader=self.turn),)
        trick, winner = self.tricks[-1], self.turn
        events: list[Event] = [played[trick[-1].seat][trick[-1].card], trick_won(trick, winner)]
        left = len(table.pile) - len(self.tricks) * table.players
        if left >= 0:
            events.append(table.pieces.drawn[winner])
        if left == 0:
            events.append(TrumpDrawn(seat=(winner - 1) % table.players, card=table.pile[-1]))
        return tuple(events)


make_table, make_state, _trick_won = maker(Table), maker(State), maker(TrickWon)


def cards_of(plays: Iterable[Play]) -> Cards:
    """The cards alone."""
    return tuple([play.card for play in plays])


def hand(state: State, seat: int) -> Cards:
    """The cards that a seat holds now."""
    for play in state.trick:
        if play.seat == seat:
            return without(cards_of(state.hands[seat]), play.card)
    return cards_of(state.hands[seat])


def trick_won(trick: Plays, winner: int) -> TrickWon:
    """A finished trick, as events and views tell of it."""
    first, cards = trick[0].seat, cards_of(trick)
    return _trick_won(seat=winner, card=cards[winner - first], leader=first, cards=cards)


def winners(state: State) -> list[int]:
    """Who won each finished trick, which is whoever leads the next."""
    return [*[trick[0].seat for trick in state.tricks], leader(state)][1:]


def leader(state: State) -> int:
    """The seat that starts the current trick."""
    return (state.turn - len(state.trick)) % len(state.hands)


def draw_pile(state: State) -> Cards:
    """The cards still to be drawn."""
    return state.table.pile[len(state.tricks) * len(state.hands) :]
