"""Moves and events in words."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import (
    CardPlayed,
    CardsDrawn,
    Event,
    TrickWon,
    TrumpDrawn,
    TrumpTurned,
)


def label(action: Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    return f"Play {_card(action.card, pack)}"


def sentence(event: Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""
    match event:
        case TrumpTurned(card=card, leader=leader):
            trump = pack.concept(card).suit
            return f"{_card(card, pack)} makes {trump} the trump suit; {names[leader]} starts."
        case CardPlayed(seat=seat, card=card):
            return f"{names[seat]} plays {_card(card, pack)}."
        case TrickWon(seat=seat, card=card):
            return f"{names[seat]} wins the trick with {pack.concept(card).name}."
        case CardsDrawn(first=first):
            return f"Everyone draws a card, {names[first]} first."
        case TrumpDrawn(seat=seat, card=card):
            return f"{names[seat]} draws the last card, the face-up {pack.concept(card).name}."
        case _:
            assert_never(event)


def _card(card: str, pack: Pack) -> str:
    concept = pack.concept(card)
    return f"{concept.name} ({concept.suit} {concept.value})"
