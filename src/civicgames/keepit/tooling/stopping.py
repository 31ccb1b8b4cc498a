"""A game that the host stops before its end."""

from civicgames.core.base.speed import evolve
from civicgames.core.sealed import Sealed
from civicgames.keepit.business import Ending
from civicgames.keepit.state import Phase, State


def ended_early(state: State) -> State:
    """The laws in play are counted. Whatever was before the table lapses, with its sealed votes."""
    return evolve(
        state,
        ending=Ending.STOPPED,
        phase=Phase.OVER,
        waiting=(),
        moves=(),
        window=None,
        unasked=(),
        claim=None,
        bill=None,
        enactment=None,
        motion=None,
        box=Sealed.among((), 0),
    )
