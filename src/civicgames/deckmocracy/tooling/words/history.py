"""A seat's recall in sentences."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import sentences
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.events import CardPlayed
from civicgames.deckmocracy.tooling.words.moves import sentence
from civicgames.deckmocracy.view import View


def history(view: View, names: Sequence[str]) -> Iterator[str]:
    """A line for each finished trick: who played what, and who won."""
    assert view.recall is not None
    for trick in view.recall.tricks:
        plays = zip(clockwise(trick.leader, view.players), trick.cards, strict=True)
        played = [CardPlayed(seat=seat, card=card) for seat, card in plays]
        yield sentences(
            *(sentence(event, view.pack, names) for event in played),
            sentence(trick, view.pack, names),
        )
