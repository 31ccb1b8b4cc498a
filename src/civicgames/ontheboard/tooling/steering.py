"""When a card comes into play, for the testing kit."""

from collections.abc import Iterator

from civicgames.ontheboard.events import CommissionerAppointed, LawSubmitted, ParliamentFormed
from civicgames.ontheboard.state import State


def entering_play(state: State) -> Iterator[str]:
    """The parties, portfolios and dealt charters as set-up ends, and a law as it is submitted."""
    for event in state.events:
        if isinstance(event, ParliamentFormed):
            yield from (*state.setup.pack.ids("parties"), *state.charters)
        elif isinstance(event, CommissionerAppointed):
            yield event.portfolio
        elif isinstance(event, LawSubmitted):
            yield event.law
