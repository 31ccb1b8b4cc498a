"""A seat's recall in sentences."""

from collections.abc import Sequence

from civicgames.eupg.tooling.words.moves import sentence
from civicgames.eupg.view import View


def history(view: View, names: Sequence[str]) -> list[str]:
    """Every placement and pass since the reveal."""
    assert view.recall is not None
    return [sentence(event, view.pack, names) for event in view.recall.debate]
