"""The rulebook's "Variant": cards handed to the President, and point cards."""

from civicgames.core.base.values import replaced
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.keepit.actions import HandIn, PlayPoint
from civicgames.keepit.cards import HAND_SIZE
from civicgames.keepit.events import CardHandedIn, PointPlayed
from civicgames.keepit.play import hands
from civicgames.keepit.state import NextState, Phase


def refill(state: NextState) -> None:
    """Under `refill`, everyone draws up to three cards, clockwise from the President."""
    if not state.setup.rules.refill:
        return
    for seat in clockwise(state.president, state.setup.players):
        if state.ending is None and (short := HAND_SIZE - len(state.hands[seat])) > 0:
            hands.draw(state, seat, short)


def ask_for_cards(state: NextState) -> None:
    """In the variant, every other player who has a card chooses one for the President."""
    if not state.setup.rules.variant:
        return
    givers = [seat for seat, hand in enumerate(state.hands) if hand and seat != state.president]
    if givers:
        moves = [hands.moves(state, seat, HandIn) for seat in range(state.setup.players)]
        state.ask_sealed(Phase.HAND_IN, Sealed.among(givers, state.setup.players), tuple(moves))


def hand_in(state: NextState, action: HandIn) -> None:
    """Choose a card. The cards leave their hands together, once all are chosen."""
    state.seal(action)
    state.announce(CardHandedIn(seat=action.seat))
    if state.waiting:
        return
    for move in state.reveal():
        if isinstance(move, HandIn):
            hands.take_facedown(state, move, state.president)
            state.handed_in = replaced(state.handed_in, move.seat, move.card)


def take_handed_in(state: NextState, card: str) -> int:
    """Take one of the cards that were handed in. Gives its owner."""
    owner = state.handed_in.index(card)
    state.handed_in = replaced(state.handed_in, owner, None)
    return owner


def ask_for_point(state: NextState) -> None:
    """In the variant, a President whose presented card passed plays a card, if any, as a point."""
    seat = state.president
    if state.setup.rules.variant and state.hands[seat]:
        state.ask(Phase.POINT, seat, hands.moves(state, seat, PlayPoint))


def play_point(state: NextState, action: PlayPoint) -> None:
    """Play a card facedown. It is only ever counted."""
    seat = action.seat
    hands.take_facedown(state, action)
    state.point_cards = replaced(state.point_cards, seat, (*state.point_cards[seat], action.card))
    state.announce(PointPlayed(seat=seat))
