"""What a seat cannot know, stated apart from the view so that each can check the other."""

from collections.abc import Sequence

from civicgames.core.toolkit.secrets import Secrets
from civicgames.eupg.actions import Action
from civicgames.eupg.state import Phase, State


def secrets(state: State, actions: Sequence[Action], seat: int | None) -> Secrets:
    """Other parties' selections until the reveal, and the parts of the deal that went unused."""
    deal, parties = state.setup.deal, state.seating.drawn.parties
    own = None if seat is None else parties[seat]
    sealed = actions if state.phase is Phase.SELECTION else ()
    unused = [("first", deal["first"][1:])]
    if "teams" in deal:
        unused.append(("parties", deal["parties"]))
    return Secrets(
        shuffled=unused,
        moves=[index for index, action in enumerate(sealed) if parties[action.seat] != own],
    )
