"""A deal that fits what one seat saw of the hands.

No card ever goes from one hand to another, so each hand has a story of its own: cards come from
known places in the deck, leave seen or unseen, and at times the whole hand is seen. The story is
read backwards, naming each card at the moment when it was last seen.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from attrs import define, frozen

from civicgames.core.base.chance import shuffled
from civicgames.core.base.errors import SetupError
from civicgames.core.decks import Cards, unseen
from civicgames.keepit.actions import Discard, HandIn, PlayPoint, UsePower
from civicgames.keepit.cards import HAND_SIZE
from civicgames.keepit.events import CardPresented, CardsDrawn, HandDiscarded
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.recall import CardUnseen, HandSeen, Memory, Purpose
from civicgames.keepit.view import View

_FREE_TRIES = 3
_ABOUT_CARDS = frozenset(
    {CardsDrawn, HandSeen, HandDiscarded, CardUnseen, CardPresented}
    | {HandIn, Discard, PlayPoint, UsePower}
)


@define(eq=False)
class _Left:
    """A card left the hand: `card`, if it was seen then or afterwards."""

    card: str | None = None


@frozen
class _Drew:
    """The hand got the cards at these `places` in the deck. It was last seen to hold `earlier`."""

    places: range
    earlier: Cards = ()


_Story: TypeAlias = list[_Left | _Drew | HandSeen]


@define(eq=False)
class _Slot:
    """A card in a hand, named or not, and how it left if it did."""

    card: str | None = None
    left: _Left | None = None


def trace(view: View, memories: Sequence[Memory], rng: Random) -> tuple[list[str], list[str]]:
    """An order for the deck, and a card for each `CardUnseen` among the memories."""
    stories, hidden = _stories(view, memories)
    slots: dict[int, _Slot] = {}
    for story, size in zip(stories, view.hand_sizes, strict=True):
        tries = (_unwind(story, size, rng, safe=n == _FREE_TRIES) for n in range(_FREE_TRIES + 1))
        found = next(filter(None, tries), None)
        if found is None:
            raise SetupError("No game fits this view's recall.")
        slots |= found
    cards = view.pack.ids("laws")
    rest = iter(shuffled(unseen(cards, [slot.card or "" for slot in slots.values()]), rng))
    order = [(slots.get(place) or _Slot()).card or next(rest) for place in range(len(cards))]
    named = {slot.left: order[place] for place, slot in slots.items()}
    return order, [named[each] for each in hidden]


def _stories(view: View, memories: Sequence[Memory]) -> tuple[list[_Story], list[_Left]]:
    top = view.players * HAND_SIZE
    stories: list[_Story] = [[_Drew(range(at, at + HAND_SIZE))] for at in range(0, top, HAND_SIZE)]
    last_seen: list[Cards] = [()] * view.players
    handed: dict[int, _Left] = {}
    hidden: list[_Left] = []
    for memory in [it for it in memories if type(it) in _ABOUT_CARDS]:
        match memory:
            case CardsDrawn(seat=seat, count=count):
                stories[seat].append(_Drew(range(top, top + count), last_seen[seat]))
                top += count
            case HandSeen(seat=seat):
                stories[seat].append(memory)
                last_seen[seat] = memory.cards
            case HandDiscarded(seat=seat, count=count):
                stories[seat] += [_Left() for _ in range(count)]
            case CardUnseen(seat=seat):
                hidden.append(_Left())
                stories[seat].append(hidden[-1])
                if memory.purpose is Purpose.HAND_IN:
                    handed[seat] = hidden[-1]
            case HandIn(seat=seat):
                handed[seat] = _Left(memory.card)
                stories[seat].append(handed[seat])
            case CardPresented() if view.rules.variant:
                handed[memory.owner].card = memory.card
            case CardPresented() | Discard() | PlayPoint() | UsePower(power=Power.DECREE):
                stories[memory.seat].append(_Left(memory.card))
    return stories, hidden


def _unwind(story: _Story, size: int, rng: Random, *, safe: bool) -> dict[int, _Slot] | None:
    """The card at each place that a hand drew from, or `None` if chance led to a dead end.

    A card that was seen in the hand before a draw cannot come from it. Of the others, one with a
    name has to come from some draw since that sighting, while one without could also be a card
    that was seen. So giving each draw the named cards first, as `safe` does, never fails.
    """
    hand = [_Slot() for _ in range(size)]
    drawn: dict[int, _Slot] = {}
    for item in reversed(story):
        if isinstance(item, _Left):
            hand.append(_Slot(item.card, item))
        elif isinstance(item, HandSeen):
            by_name = {slot.card: slot for slot in hand if slot.card}
            blanks = [slot for slot in hand if not slot.card]
            missing = [card for card in item.cards if card not in by_name]
            if len(missing) != len(blanks):
                return None
            for slot, card in zip(blanks, shuffled(missing, rng), strict=True):
                slot.card, by_name[card] = card, slot
            hand = [by_name[card] for card in item.cards]
        else:
            possible = [slot for slot in hand if slot.card not in item.earlier]
            if len(possible) > len(item.places) or not all(slot.card for slot in possible):
                possible = shuffled(possible, rng)
            if safe:
                possible.sort(key=lambda slot: slot.card is None)
            chosen = possible[: len(item.places)]
            drawn.update(zip(item.places, chosen, strict=False))
            hand = [slot for slot in hand if slot not in chosen]
    return drawn
