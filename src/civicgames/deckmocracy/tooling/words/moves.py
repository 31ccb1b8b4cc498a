"""Cards, moves and events in words."""

from collections.abc import Sequence
from typing import Final, assert_never

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.cards import Colour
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

say = Phrasebook("deckmocracy")

SUITS: Final = {
    Colour.RED: say("red"),
    Colour.YELLOW: say("yellow"),
    Colour.GREEN: say("green"),
    Colour.PURPLE: say("purple"),
    Colour.BLUE: say("blue"),
}


def face(card: str, pack: Pack) -> str:
    """A concept with its suit and value."""
    concept = pack.concept(card)
    suit = SUITS[concept.suit]
    return say("{name} ({suit} {value})", name=concept.name, suit=suit, value=concept.value)


def label(action: Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    return say("Play {card}", card=face(action.card, pack))


def sentence(event: Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""
    match event:
        case TrumpTurned(card=card, leader=leader):
            return say(
                "{card} makes {suit} the trump suit; {player} starts.",
                card=face(card, pack),
                suit=SUITS[pack.concept(card).suit],
                player=names[leader],
            )
        case CardPlayed(seat=seat, card=card):
            return say("{player} plays {card}.", player=names[seat], card=face(card, pack))
        case TrickWon(seat=seat, card=card):
            name = pack.concept(card).name
            return say("{player} wins the trick with {card}.", player=names[seat], card=name)
        case CardsDrawn(first=first):
            return say("Everyone draws a card, {player} first.", player=names[first])
        case TrumpDrawn(seat=seat, card=card):
            return say(
                "{player} draws the last card, the face-up {card}.",
                player=names[seat],
                card=pack.concept(card).name,
            )
        case _:
            assert_never(event)


def importance(event: Event) -> int:
    """Who won a trick matters more than its last card, or the draw that follows."""
    return 1 if isinstance(event, TrickWon) else 0
