"""Cards coming into hands and leaving them, and who sees that."""

from collections.abc import Callable

from civicgames.core.decks import without
from civicgames.core.quick import maker
from civicgames.core.reuse import made, news
from civicgames.core.values import replaced
from civicgames.keepit.actions import Action, Discard, HandIn, PlayPoint
from civicgames.keepit.business import Ending
from civicgames.keepit.events import CardsDrawn
from civicgames.keepit.memory import Facedown, HandShown
from civicgames.keepit.scoring import end
from civicgames.keepit.state import Position

_hand_shown = maker(HandShown)
_cards_drawn = news(CardsDrawn)


def draw(game: Position, seat: int, count: int, law: str | None = None) -> None:
    """Draw cards. A short deck gives what it has, and its last card ends the game."""
    order = game.table.deck
    cards = order[game.top : game.top + count]
    game.top += len(cards)
    hand, drawn = game.hands[seat] + cards, _cards_drawn(seat, len(cards), law)
    game.hands, game.active = replaced(game.hands, seat, hand), game.term
    game.events += drawn
    game.recent += (drawn[0], _hand_shown(seat, hand, game.constitution.open_hands))
    if game.top == len(order):
        end(game, Ending.DECK_EMPTY)


def lay_open(game: Position) -> None:
    """Let everyone see every hand."""
    game.recent += tuple([_hand_shown(seat, hand, True) for seat, hand in enumerate(game.hands)])


def moves(game: Position, seat: int, kind: Callable[[int, str], Action]) -> tuple[Action, ...]:
    """A move of one kind for each card in a hand."""
    return tuple([made(kind, seat, card) for card in game.hands[seat]])


def take(game: Position, seat: int, card: str) -> None:
    """Take a card out of a hand."""
    game.hands = replaced(game.hands, seat, without(game.hands[seat], card))


def take_facedown(game: Position, move: Discard | HandIn | PlayPoint, *witnesses: int) -> None:
    """Take a card from a hand. Unless hands are open, only its holder and the witnesses see it."""
    take(game, move.seat, move.card)
    game.recent += (
        Facedown(move, None if game.constitution.open_hands else (move.seat, *witnesses)),
    )
