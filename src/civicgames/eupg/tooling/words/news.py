"""What mattered in a move: each opinion with its words, and each result with its parties."""

from collections.abc import Iterable, Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.toolkit.minutes import Minutes
from civicgames.eupg.cards import Pack
from civicgames.eupg.events import (
    AmendmentDecided,
    AmendmentProposed,
    OpinionPlaced,
    SelectionSealed,
)
from civicgames.eupg.placements import Placement
from civicgames.eupg.tooling.words.moves import sentence
from civicgames.eupg.view import View

say = Phrasebook("eupg")


def news(minutes: Minutes, pack: Pack, names: Sequence[str]) -> Iterator[str]:
    """One item for each event but a sealed selection."""
    for event in minutes.events:
        told = sentence(event, pack, names)
        if isinstance(event, AmendmentProposed | OpinionPlaced):
            yield sentences(told, _words_of(event.opinion, pack))
        elif isinstance(event, AmendmentDecided):
            yield sentences(told, *_sides(event.amendment, minutes.view, pack))
        elif not isinstance(event, SelectionSealed):
            yield told


def _words_of(card: str, pack: Pack) -> str:
    words = " ".join(pack.opinion(card).summary.split())
    return words and say("The opinion says: “{words}”", words=words)


def _sides(amendment: str, view: View, pack: Pack) -> Iterator[str]:
    def parties(placements: Iterable[Placement]) -> str:
        return all_of(pack.party(each.party).name for each in placements)

    standing = next(each for each in view.standings if each.amendment == amendment)
    yield say("For: {parties}.", parties=parties(standing.support))
    if standing.opposition:
        yield say("Against: {parties}.", parties=parties(standing.opposition))
