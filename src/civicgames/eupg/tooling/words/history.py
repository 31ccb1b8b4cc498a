"""A seat's recall in sentences."""

from collections.abc import Iterator, Sequence

from civicgames.core.toolkit.words import Detail
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.tooling.words.moves import sentence
from civicgames.eupg.view import View


def history(view: View, names: Sequence[str]) -> Iterator[str | Detail]:
    """Every placement and pass since the reveal."""
    assert view.recall is not None
    for event in view.recall.debate:
        text = sentence(event, view.pack, names)
        yield Detail(text) if isinstance(event, PartyPassed) else text
