"""How the concept cards reach the hands: the deal, and the draw after each trick."""

from typing import Final, TypeAlias

from civicgames.core.decks import Cards, deal_hands, draw
from civicgames.core.turns import clockwise

HAND_SIZE: Final = 3

Hands: TypeAlias = tuple[Cards, ...]
"""Each seat's cards, oldest first."""


def deal_cards(deck: Cards, players: int) -> tuple[Hands, Cards]:
    """Three cards each, and the draw pile. The next card marks the trump and goes under it."""
    hands, rest = deal_hands(deck, players, HAND_SIZE)
    trump_card, face_down = draw(rest, 1)
    return hands, face_down + trump_card


def draw_cards(hands: Hands, pile: Cards, winner: int) -> tuple[Hands, Cards]:
    """Starting with the trick's winner and clockwise, each draws one card, while there are any."""
    if not pile:
        return hands, pile
    held, players = [*hands], len(hands)
    for place, seat in enumerate(clockwise(winner, players)):
        held[seat] += (pile[place],)
    return tuple(held), pile[players:]


def holder(hands: Hands, card: str) -> int | None:
    """The seat that holds a card, if any does."""
    for seat, hand in enumerate(hands):
        if card in hand:
            return seat
    return None
