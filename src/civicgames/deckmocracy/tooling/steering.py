"""When a card comes into play, for the testing kit."""

from collections.abc import Iterator

from civicgames.deckmocracy.events import CardPlayed, TrumpTurned
from civicgames.deckmocracy.state import State
from civicgames.deckmocracy.view import view


def entering_play(state: State) -> Iterator[str]:
    """An objective as it is dealt, and a concept as it is played."""
    for event in state.events:
        if isinstance(event, CardPlayed):
            yield event.card
        elif isinstance(event, TrumpTurned):
            yield from view(state, None).open_objectives
            for seat in range(state.setup.players):
                yield from view(state, seat).secret_objectives
