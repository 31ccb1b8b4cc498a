"""When a card comes into play, for the testing kit."""

from collections.abc import Iterator

from civicgames.eupg.events import AmendmentProposed, OpinionPlaced, PartiesDrawn
from civicgames.eupg.state import State


def entering_play(state: State) -> Iterator[str]:
    """A party as it is drawn, and an amendment or an opinion as it reaches the table faceup."""
    for event in state.events:
        if isinstance(event, PartiesDrawn):
            yield from event.parties
        elif isinstance(event, AmendmentProposed):
            yield from (event.amendment, event.opinion)
        elif isinstance(event, OpinionPlaced):
            yield event.opinion
