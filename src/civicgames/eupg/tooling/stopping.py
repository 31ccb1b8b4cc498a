"""A game that the host stops before its end."""

from civicgames.core.base.speed import evolve
from civicgames.eupg.state import State


def ended_early(state: State) -> State:
    """The amendments that have their majority pass. Before the showdown, none is shown."""
    return evolve(state, waiting=())
