"""When a card comes into play, for the testing kit."""

from collections.abc import Iterator

from civicgames.keepit.events import LawPassed
from civicgames.keepit.state import Phase, State
from civicgames.keepit.view import view


def entering_play(state: State) -> Iterator[str]:
    """A card as it becomes law, or just before, while its reading is chosen."""
    yield from (event.card for event in state.events if isinstance(event, LawPassed))
    if state.phase is Phase.READING and (enactment := view(state, None).enactment):
        yield enactment.card
