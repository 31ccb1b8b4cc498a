"""A seat's recall in sentences."""

from collections.abc import Sequence

from civicgames.ontheboard.tooling.words.sentences import sentence
from civicgames.ontheboard.view import View


def history(view: View, names: Sequence[str]) -> list[str]:
    """Every event that the seat recalls."""
    assert view.recall is not None
    return [sentence(event, view.pack, names) for event in view.recall.history]
