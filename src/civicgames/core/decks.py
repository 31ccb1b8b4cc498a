"""Decks and hands. Both are tuples of card ids, the top card first."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, filterfalse
from typing import TypeVar

from civicgames.core.base.errors import require

T = TypeVar("T")

Cards = tuple[str, ...]


def draw(deck: Cards, count: int) -> tuple[Cards, Cards]:
    """The top `count` cards and the rest. A short deck gives what it has."""
    return deck[:count], deck[count:]


def deal_hands(deck: Cards, players: int, size: int) -> tuple[tuple[Cards, ...], Cards]:
    """A hand for each seat and the rest. Seat 0 takes the top `size` cards, then seat 1."""
    dealt = players * size
    return tuple([deck[top : top + size] for top in range(0, dealt, size)]), deck[dealt:]


def without(cards: tuple[T, ...], card: T) -> tuple[T, ...]:
    """The cards with one of them taken out."""
    rest = [*cards]
    rest.remove(card)
    return tuple(rest)


def unseen(cards: Iterable[str], *seen: Iterable[str]) -> list[str]:
    """The cards, in their order, that are in none of the `seen` places."""
    known = set(chain(*seen))
    return list(filterfalse(known.__contains__, cards))


def check_conserved(cards: Iterable[str], *places: Iterable[str]) -> None:
    """Raise `InvariantError` unless each of the cards is in exactly one of the places."""
    expected, found = sorted(cards), sorted(chain(*places))
    if expected != found:
        lost = sorted(Counter(expected) - Counter(found))
        extra = sorted(Counter(found) - Counter(expected))
        require(False, f"every card is in exactly one place (lost: {lost}, extra: {extra})")
