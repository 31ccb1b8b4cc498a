"""The rulebook's "Variant": cards handed to the President, and point cards."""

from civicgames.core.reuse import made
from civicgames.core.turns import clockwise
from civicgames.core.values import replaced
from civicgames.keepit import hands
from civicgames.keepit.actions import HandIn, PlayPoint
from civicgames.keepit.cards import HAND_SIZE
from civicgames.keepit.events import CardHandedIn, PointPlayed
from civicgames.keepit.state import NO_CHOICES, Phase, Position


def refill(game: Position) -> None:
    """Everyone draws up to three cards, clockwise from the President."""
    for seat in clockwise(game.president, game.table.players):
        if game.ending is None and (short := HAND_SIZE - len(game.hands[seat])) > 0:
            hands.draw(game, seat, short)


def ask_for_cards(game: Position) -> None:
    """Every other player who has a card chooses one for the President."""
    givers = [seat for seat, hand in enumerate(game.hands) if hand and seat != game.president]
    if givers:
        moves = [hands.moves(game, seat, HandIn) for seat in range(game.table.players)]
        game.ask_sealed(Phase.HAND_IN, tuple(givers), tuple(moves))


def hand_in(game: Position, action: HandIn) -> None:
    """Choose a card. The cards leave their hands together, once all are chosen."""
    game.box = game.box.commit(action.seat, action)
    game.waiting = game.box.waiting
    game.tell(made(CardHandedIn, seat=action.seat))
    if not game.waiting:
        chosen, game.box = game.box.reveal(), NO_CHOICES
        for move in filter(None, chosen):
            hands.take_facedown(game, move, game.president)
        game.handed = tuple([move.card if move else None for move in chosen])


def ask_for_point(game: Position) -> None:
    """After a presented card passes, a President who holds a card plays one as a point."""
    seat = game.president
    if game.hands[seat]:
        game.ask(Phase.POINT, seat, hands.moves(game, seat, PlayPoint))


def play_point(game: Position, action: PlayPoint) -> None:
    """Play a card facedown. It is only ever counted."""
    seat = action.seat
    hands.take_facedown(game, action)
    game.points = replaced(game.points, seat, (*game.points[seat], action.card))
    game.tell(made(PointPlayed, seat=seat))
