"""What mattered in a move: a finished trick with all its cards, and the trump card."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import TrickWon, TrumpDrawn, TrumpTurned
from civicgames.deckmocracy.tooling.words.moves import SUITS, face, sentence

say = Phrasebook("deckmocracy")


def news(minutes: Minutes, pack: Pack, names: Sequence[str]) -> Iterator[str]:
    """The cards of an unfinished trick are no news, since they lie on the table."""
    for event in minutes.events:
        if isinstance(event, TrickWon):
            won = sentence(event, pack, names)
            yield sentences(won, _why(event, pack), _cards(event, pack, names))
        elif isinstance(event, TrumpTurned | TrumpDrawn):
            yield sentence(event, pack, names)


def _why(trick: TrickWon, pack: Pack) -> str:
    led, winning = pack.concept(trick.cards[0]).suit, pack.concept(trick.card).suit
    if winning is not led:
        return say("It is the highest trump.")
    return say("It is the highest card in {suit}, the suit that was led.", suit=SUITS[led])


def _cards(trick: TrickWon, pack: Pack, names: Sequence[str]) -> str:
    played = zip(clockwise(trick.leader, len(trick.cards)), trick.cards, strict=True)
    cards = (joined(": ", [names[seat], face(card, pack)]) for seat, card in played)
    return say("The cards were {cards}.", cards=joined("; ", cards))
