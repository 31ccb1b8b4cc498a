"""What a seat cannot know, stated apart from the view so that each can check the other."""

from collections.abc import Sequence

from civicgames.core.decks import unseen
from civicgames.core.toolkit.secrets import Secrets
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.derived import by_size
from civicgames.deckmocracy.state import Phase, State


def secrets(state: State, actions: Sequence[Action], seat: int | None) -> Secrets:
    """Other hands, the face-down pile, other sides' objectives and those left in the box."""
    layout, pack = state.layout, state.setup.pack
    held = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    concepts = unseen([*held, *state.draw_pile], [layout.trump_card])

    known = list(layout.open_objectives)
    for side, cards in enumerate(layout.secret_objectives):
        if state.phase is Phase.OVER or (seat is not None and layout.sides[seat] == side):
            known += cards
    objectives = by_size(pack, unseen(pack.ids("objectives"), known))

    return Secrets(
        shuffled=[
            ("concepts", concepts),
            ("first", state.setup.deal["first"][1:]),
            *(("objectives", cards) for cards in objectives.values()),
        ]
    )
