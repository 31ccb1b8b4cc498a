"""A seat's recall in sentences."""

from collections.abc import Iterator, Sequence

from civicgames.core.toolkit.words import Detail
from civicgames.ontheboard import events
from civicgames.ontheboard.tooling.words.sentences import sentence
from civicgames.ontheboard.view import View

_DETAILS = (events.LawDrawn, events.LawSubmitted, events.TurnPassed, events.TurnSkipped)


def history(view: View, names: Sequence[str]) -> Iterator[str | Detail]:
    """Every event that the seat recalls."""
    assert view.recall is not None
    for event in view.recall.history:
        text = sentence(event, view.pack, names)
        yield Detail(text) if isinstance(event, _DETAILS) else text
