"""The rulebook's "Variant": cards handed to the President, and point cards."""

from civicgames.core.base.values import replaced
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.keepit.actions import HandIn, PlayPoint
from civicgames.keepit.cards import HAND_SIZE
from civicgames.keepit.events import CardHandedIn, PointPlayed
from civicgames.keepit.play import hands
from civicgames.keepit.state import Draft, Phase


def refill(draft: Draft) -> None:
    """Everyone draws up to three cards, clockwise from the President."""
    for seat in clockwise(draft.president, draft.setup.players):
        if draft.ending is None and (short := HAND_SIZE - len(draft.hands[seat])) > 0:
            hands.draw(draft, seat, short)


def ask_for_cards(draft: Draft) -> None:
    """Every other player who has a card chooses one for the President."""
    givers = [seat for seat, hand in enumerate(draft.hands) if hand and seat != draft.president]
    if givers:
        moves = [hands.moves(draft, seat, HandIn) for seat in range(draft.setup.players)]
        draft.ask_sealed(Phase.HAND_IN, Sealed.among(givers, draft.setup.players), tuple(moves))


def hand_in(draft: Draft, action: HandIn) -> None:
    """Choose a card. The cards leave their hands together, once all are chosen."""
    draft.seal(action)
    draft.tell(CardHandedIn(seat=action.seat))
    if draft.waiting:
        return
    for move in draft.reveal():
        if isinstance(move, HandIn):
            hands.take_facedown(draft, move, draft.president)
            draft.handed_in = replaced(draft.handed_in, move.seat, move.card)


def take_handed_in(draft: Draft, card: str) -> int:
    """Take one of the cards that were handed in. Gives its owner."""
    owner = draft.handed_in.index(card)
    draft.handed_in = replaced(draft.handed_in, owner, None)
    return owner


def ask_for_point(draft: Draft) -> None:
    """After a presented card passes, a President who holds a card plays one as a point."""
    seat = draft.president
    if draft.hands[seat]:
        draft.ask(Phase.POINT, seat, hands.moves(draft, seat, PlayPoint))


def play_point(draft: Draft, action: PlayPoint) -> None:
    """Play a card facedown. It is only ever counted."""
    seat = action.seat
    hands.take_facedown(draft, action)
    draft.point_cards = replaced(draft.point_cards, seat, (*draft.point_cards[seat], action.card))
    draft.tell(PointPlayed(seat=seat))
