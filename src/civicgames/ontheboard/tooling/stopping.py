"""A game that the host stops before its end."""

from civicgames.core.base.speed import evolve
from civicgames.ontheboard.state import Phase, State


def ended_early(state: State) -> State:
    """The Points Track counts as it stands. A law under debate lapses, with its sealed votes."""
    return evolve(state, phase=Phase.OVER, waiting=(), debate=None, ballot=None)
