"""Cards coming into hands and leaving them, and who sees that."""

from collections.abc import Callable

from civicgames.core import decks
from civicgames.core.base.values import replaced
from civicgames.keepit.actions import Action, Discard, HandIn, PlayPoint
from civicgames.keepit.business import Ending
from civicgames.keepit.play import make
from civicgames.keepit.recall import Facedown
from civicgames.keepit.scoring import end_game
from civicgames.keepit.state import Moves, NextState


def draw(state: NextState, seat: int, count: int, law: str | None = None) -> None:
    """Draw cards. A short deck gives what it has, and its last card ends the game."""
    cards, state.deck = decks.draw(state.deck, count)
    hand, drawn = state.hands[seat] + cards, make.CardsDrawn(seat=seat, count=len(cards), law=law)
    state.hands = replaced(state.hands, seat, hand)
    state.last_active_term = state.term
    state.announce(drawn)
    state.record(drawn)
    state.record(make.HandShown(seat=seat, cards=hand, open=state.constitution.open_hands))
    if not state.deck:
        end_game(state, Ending.DECK_EMPTY)


def discard_all(state: NextState, seat: int) -> None:
    """Discard a whole hand, unseen."""
    discarded = make.HandDiscarded(seat=seat, count=len(state.hands[seat]))
    state.unseen_discards += state.hands[seat]
    state.hands = replaced(state.hands, seat, ())
    state.announce(discarded)
    state.record(discarded)


def lay_open(state: NextState) -> None:
    """Let everyone see every hand."""
    for seat, hand in enumerate(state.hands):
        state.record(make.HandShown(seat=seat, cards=hand, open=True))


def moves(state: NextState, seat: int, kind: Callable[[int, str], Action]) -> Moves:
    """A move of one kind for each card in a hand."""
    return tuple([kind(seat, card) for card in state.hands[seat]])


def take(state: NextState, seat: int, card: str) -> None:
    """Take a card out of a hand."""
    state.hands = replaced(state.hands, seat, decks.without(state.hands[seat], card))


def take_facedown(state: NextState, move: Discard | HandIn | PlayPoint, *witnesses: int) -> None:
    """Take a card from a hand. Unless hands are open, only its holder and the witnesses see it."""
    take(state, move.seat, move.card)
    seen_by = None if state.constitution.open_hands else (move.seat, *witnesses)
    state.record(Facedown(move=move, witnesses=seen_by))
