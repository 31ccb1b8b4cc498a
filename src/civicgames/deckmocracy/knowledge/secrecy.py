"""What a seat cannot know, stated apart from the view so that each can check the other."""

from collections.abc import Sequence

from civicgames.core.decks import unseen
from civicgames.core.toolkit.secrets import Secrets
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.state import Phase, State, hand


def secrets(state: State, actions: Sequence[Action], seat: int | None) -> Secrets:
    """Other hands, the face-down pile, other sides' objectives and those left in the box."""
    table, pack = state.round.table, state.setup.pack
    held = [card for other in range(table.players) if other != seat for card in hand(state, other)]
    concepts = unseen([*held, *state.round.draw_pile], [table.trump_card])

    known = list(table.open_objectives)
    for side, cards in enumerate(table.secret_objectives):
        if state.phase is Phase.OVER or (seat is not None and table.sides[seat] == side):
            known += cards
    objectives = table.lookups.by_size(unseen(pack.ids("objectives"), known))

    return Secrets(
        shuffled=[
            ("concepts", concepts),
            ("first", state.setup.deal["first"][1:]),
            *(("objectives", cards) for cards in objectives.values()),
        ]
    )
