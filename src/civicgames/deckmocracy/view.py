"""What one seat may see."""

from attrs import field, frozen

from civicgames.core.base.speed import constructor, freeze
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseView, view_drafter
from civicgames.core.cards import Colour
from civicgames.core.turns import check_viewer
from civicgames.deckmocracy.cards import ConceptId, ObjectiveId, Pack
from civicgames.deckmocracy.derived import cards_received, final_outcome, progress
from civicgames.deckmocracy.events import Event, TrickWon
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.pile import holder
from civicgames.deckmocracy.scoring import Progress
from civicgames.deckmocracy.state import Phase, State


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every finished trick, and its own cards in the order they came."""

    tricks: tuple[TrickWon, ...]
    received: tuple[ConceptId, ...]


@frozen(kw_only=True, repr=False)
class View(BaseView):
    """What one seat may see of the table.

    Attributes:
        sides: The side of each seat.
        hand: The viewer's cards, oldest first. Partners do not see each other's.
        hand_sizes: By seat.
        trump: The trump suit.
        trump_card: The card that marks it.
        trump_holder: The seat that drew that card and has not yet played it.
        draw_pile: How many cards are left to draw, the trump card included.
        leader: The seat that starts the current trick.
        trick: The cards played to it so far, clockwise from `leader`.
        last_trick: The only won cards that may be looked at.
        cards_won: How many, by side.
        secret_objectives: Those of the viewer's side.
        open_objectives: Those that score for every side.
        progress: The viewer's side on its secret objectives, then on the open ones.
        revealed_objectives: Every side's secret objectives, once the game is over.
        recall: What the viewer saw earlier, if that was asked for.
    """

    _DRAWING = "civicgames.deckmocracy.tooling.drawing:draw"

    phase: Phase
    rules: Rules
    pack: Pack
    sides: tuple[int, ...]
    hand: tuple[ConceptId, ...]
    hand_sizes: tuple[int, ...]
    trump: Colour
    trump_card: ConceptId
    trump_holder: int | None
    draw_pile: int
    leader: int
    trick: tuple[ConceptId, ...]
    last_trick: TrickWon | None
    cards_won: tuple[int, ...]
    secret_objectives: tuple[ObjectiveId, ...]
    open_objectives: tuple[ObjectiveId, ...]
    progress: tuple[Progress, ...]
    revealed_objectives: tuple[tuple[ObjectiveId, ...], ...] | None
    recall: Recall | None
    events: tuple[Event, ...] = field(eq=False)


_draft_view = view_drafter(View)
_make_recall = constructor(Recall)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    seat, layout = check_viewer(seat, state.setup.players), state.layout
    outcome = None if state.waiting else final_outcome(state)
    seen = _draft_view(state, seat, state.waiting, outcome)
    seen.sides = layout.sides
    seen.hand = () if seat is None else state.hands[seat]
    seen.hand_sizes = tuple(map(len, state.hands))
    seen.trump = layout.trump
    seen.trump_card = layout.trump_card
    seen.trump_holder = None if state.draw_pile else holder(state.hands, layout.trump_card)
    seen.draw_pile = len(state.draw_pile)
    seen.leader = state.leader
    seen.trick = state.trick
    seen.last_trick = state.tricks[-1] if state.tricks else None
    seen.cards_won = tuple(map(len, state.won))
    seen.secret_objectives = () if seat is None else layout.secret_objectives[layout.sides[seat]]
    seen.open_objectives = layout.open_objectives
    seen.progress = () if seat is None else _progress(state, layout.sides[seat])
    seen.revealed_objectives = layout.secret_objectives if outcome else None
    seen.recall = _recall(state, seat) if recall else None
    return freeze(seen, View)


def _progress(state: State, side: int) -> tuple[Progress, ...]:
    return progress(state.setup.pack, state.layout.objectives(side), state.won[side])


def _recall(state: State, seat: int | None) -> Recall:
    received = () if seat is None else cards_received(state)[seat]
    return _make_recall(tricks=state.tricks, received=received)
