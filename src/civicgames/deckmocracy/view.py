"""What one seat may see."""

from attrs import field, frozen

from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseView, common_view
from civicgames.core.cards import Colour
from civicgames.core.perpack import kept
from civicgames.core.turns import check_viewer
from civicgames.deckmocracy.cards import ConceptId, ObjectiveId, Pack
from civicgames.deckmocracy.events import Event, TrickWon
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.recall import Recall, remember
from civicgames.deckmocracy.scoring import matched, outcome
from civicgames.deckmocracy.state import Phase, Round, State, cards_of, hand, trick_won


@frozen
class Progress(Value):
    """The concepts of one objective that the viewer's side has won."""

    objective: ObjectiveId
    won: tuple[ConceptId, ...]


@frozen(kw_only=True, repr=False)
class View(BaseView):
    """One seat's sight of the table.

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


_make_view = constructor(View)
_make_progress = constructor(Progress)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    round, table = state.round, state.round.table
    result = None if state.waiting else kept(table.setup, "end", round.won, lambda: outcome(state))
    seat = check_viewer(seat, table.players)
    hand_sizes = list(map(len, round.hands))
    for play in state.trick:
        hand_sizes[play.seat] -= 1
    return _make_view(
        sides=table.sides,
        hand=() if seat is None else hand(state, seat),
        hand_sizes=tuple(hand_sizes),
        trump=table.trump,
        trump_card=table.trump_card,
        trump_holder=None if round.draw_pile else _holder(state, table.trump_card),
        draw_pile=len(round.draw_pile),
        leader=round.seats[0],
        trick=cards_of(state.trick),
        last_trick=trick_won(round.tricks[-1], round.seats[0]) if round.tricks else None,
        cards_won=tuple(map(len, round.won)),
        secret_objectives=() if seat is None else table.secret_objectives[table.sides[seat]],
        open_objectives=table.open_objectives,
        progress=() if seat is None else _progress(round, table.sides[seat]),
        revealed_objectives=table.secret_objectives if result else None,
        recall=remember(state, seat) if recall else None,
        **common_view(state, seat, state.waiting, result),
    )


def _holder(state: State, card: str) -> int | None:
    for plays in state.round.hands:
        for play in plays:
            if play.card == card:
                return None if card in cards_of(state.trick) else play.seat
    return None


def _progress(round: Round, side: int) -> tuple[Progress, ...]:
    def progress() -> tuple[Progress, ...]:
        won, objectives = {play.card for play in round.won[side]}, round.table.objectives(side)
        return tuple([_make_progress(each.id, matched(each, won)) for each in objectives])

    return kept(round.table.setup, ("progress", side), round.won[side], progress)
