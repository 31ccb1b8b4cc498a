"""A game that the host stops before its end."""

from civicgames.core.base.speed import evolve
from civicgames.deckmocracy.state import State


def ended_early(state: State) -> State:
    """The cards that have been won are scored. Those in an unfinished trick count for nobody."""
    return evolve(state, waiting=())
