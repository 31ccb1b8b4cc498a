"""Cards coming into hands and leaving them, and who sees that."""

from collections.abc import Callable

from civicgames.core import decks
from civicgames.core.base.values import replaced
from civicgames.keepit.actions import Action, Discard, HandIn, PlayPoint
from civicgames.keepit.business import Ending
from civicgames.keepit.play import make
from civicgames.keepit.recall import Facedown
from civicgames.keepit.scoring import end_game
from civicgames.keepit.state import Draft, Moves


def draw(draft: Draft, seat: int, count: int, law: str | None = None) -> None:
    """Draw cards. A short deck gives what it has, and its last card ends the game."""
    cards, draft.deck = decks.draw(draft.deck, count)
    hand, drawn = draft.hands[seat] + cards, make.CardsDrawn(seat=seat, count=len(cards), law=law)
    draft.hands = replaced(draft.hands, seat, hand)
    draft.last_active_term = draft.term
    draft.tell(drawn)
    draft.note(drawn)
    draft.note(make.HandShown(seat=seat, cards=hand, open=draft.constitution.open_hands))
    if not draft.deck:
        end_game(draft, Ending.DECK_EMPTY)


def discard_all(draft: Draft, seat: int) -> None:
    """Discard a whole hand, unseen."""
    discarded = make.HandDiscarded(seat=seat, count=len(draft.hands[seat]))
    draft.unseen_discards += draft.hands[seat]
    draft.hands = replaced(draft.hands, seat, ())
    draft.tell(discarded)
    draft.note(discarded)


def lay_open(draft: Draft) -> None:
    """Let everyone see every hand."""
    for seat, hand in enumerate(draft.hands):
        draft.note(make.HandShown(seat=seat, cards=hand, open=True))


def moves(draft: Draft, seat: int, kind: Callable[[int, str], Action]) -> Moves:
    """A move of one kind for each card in a hand."""
    return tuple([kind(seat, card) for card in draft.hands[seat]])


def take(draft: Draft, seat: int, card: str) -> None:
    """Take a card out of a hand."""
    draft.hands = replaced(draft.hands, seat, decks.without(draft.hands[seat], card))


def take_facedown(draft: Draft, move: Discard | HandIn | PlayPoint, *witnesses: int) -> None:
    """Take a card from a hand. Unless hands are open, only its holder and the witnesses see it."""
    take(draft, move.seat, move.card)
    seen_by = None if draft.constitution.open_hands else (move.seat, *witnesses)
    draft.note(Facedown(move=move, witnesses=seen_by))
