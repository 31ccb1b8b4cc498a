"""What a seat saw earlier in the game."""

from collections.abc import Sequence

from attrs import frozen

from civicgames.core.turns import clockwise
from civicgames.core.values import Value
from civicgames.deckmocracy.cards import ConceptId
from civicgames.deckmocracy.events import TrickWon
from civicgames.deckmocracy.state import HAND_SIZE, State, tricks_won


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every finished trick, and its own cards in the order they came."""

    tricks: tuple[TrickWon, ...]
    received: tuple[ConceptId, ...]


def remember(state: State, seat: int | None) -> Recall:
    """What a seat, or with `None` a spectator, has seen so far."""
    deck, tricks = state.setup.deal["concepts"], tricks_won(state.round)
    places = [] if seat is None else places_received(seat, state.setup.players, tricks, len(deck))
    return Recall(tricks=tricks, received=tuple([deck[place] for place in places]))


def places_received(seat: int, players: int, tricks: Sequence[TrickWon], deck: int) -> list[int]:
    """Where in a shuffled deck of this size the seat's cards lay, in the order that they came."""
    trump_card = players * HAND_SIZE
    pile = [*range(trump_card + 1, deck), trump_card]
    dealt = range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE)
    drawn = [
        pile[top + clockwise(trick.seat, players).index(seat)]
        for top, trick in zip(range(0, len(pile), players), tricks, strict=False)
    ]
    return [*dealt, *drawn]
