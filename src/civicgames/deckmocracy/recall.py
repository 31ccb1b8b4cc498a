"""What a seat saw earlier in the game."""

from collections.abc import Sequence

from attrs import frozen

from civicgames.core.base.cache import cached_fold
from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Value
from civicgames.deckmocracy.actions import Plays
from civicgames.deckmocracy.cards import ConceptId
from civicgames.deckmocracy.events import TrickWon
from civicgames.deckmocracy.state import HAND_SIZE, State, tricks_won


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every finished trick, and its own cards in the order they came."""

    tricks: tuple[TrickWon, ...]
    received: tuple[ConceptId, ...]


_make_recall = constructor(Recall)


def remember(state: State, seat: int | None) -> Recall:
    """What a seat, or with `None` a spectator, has seen so far."""
    round, setup = state.round, state.setup

    def extend(recall: Recall | None, plays: Sequence[Plays]) -> Recall:
        deck, earlier = setup.deal["concepts"], recall.tricks if recall else ()
        received = recall.received if recall else ()
        tricks = tricks_won(plays, round.seats[0])
        if seat is not None:
            places = _places_drawn(seat, setup.players, tricks, len(deck), len(earlier))
            received += tuple([deck[at] for at in (places if recall else [*_dealt(seat), *places])])
        return _make_recall(tricks=earlier + tricks, received=received)

    return cached_fold(setup, seat, round.tricks, extend)


def places_received(seat: int, players: int, tricks: Sequence[TrickWon], deck: int) -> list[int]:
    """Where in a shuffled deck of this size the seat's cards lay, in the order that they came."""
    return [*_dealt(seat), *_places_drawn(seat, players, tricks, deck, 0)]


def _dealt(seat: int) -> range:
    return range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE)


def _places_drawn(
    seat: int, players: int, tricks: Sequence[TrickWon], deck: int, earlier: int
) -> list[int]:
    """The places of what the seat drew after these tricks, which followed so many `earlier`."""
    trump_card, places = players * HAND_SIZE, []
    for number, trick in enumerate(tricks, earlier):
        place = trump_card + 1 + number * players + (seat - trick.seat) % players
        if place <= deck:
            places.append(place if place < deck else trump_card)  # It lies under the pile.
    return places
