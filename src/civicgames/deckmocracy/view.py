"""What one seat may see."""

from functools import cache, lru_cache
from itertools import chain

from attrs import field, frozen

from civicgames.core.bases import BaseView
from civicgames.core.decks import Cards
from civicgames.core.pictures.parts import Colour
from civicgames.core.quick import maker
from civicgames.core.turns import check_viewer
from civicgames.core.values import Value
from civicgames.deckmocracy.cards import ConceptId, ObjectiveId, Pack
from civicgames.deckmocracy.events import Event, TrickWon
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.pieces import Pieces
from civicgames.deckmocracy.rules import to_act
from civicgames.deckmocracy.scoring import outcome
from civicgames.deckmocracy.state import (
    HAND_SIZE,
    Phase,
    State,
    cards_of,
    draw_pile,
    hand,
    leader,
    trick_won,
    winners,
)


@frozen
class Progress(Value):
    """The concepts of one objective that the viewer's side has won."""

    objective: ObjectiveId
    won: tuple[ConceptId, ...]


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every finished trick, and its own cards in the order they came."""

    tricks: tuple[TrickWon, ...]
    received: tuple[ConceptId, ...]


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


_PLAY, _OVER = Phase.PLAY, Phase.OVER
_make_view, _make_progress = maker(View), maker(Progress)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    table, setup = state.table, state.table.setup
    seat = check_viewer(seat, setup.players)
    side = None if seat is None else seat % table.sides
    trump_card, pile, result = table.pile[-1], draw_pile(state), outcome(state)
    starts = leader(state)
    return _make_view(
        seat=seat,
        players=setup.players,
        to_act=to_act(state),
        outcome=result,
        phase=_OVER if result else _PLAY,
        rules=setup.rules,
        pack=setup.pack,
        sides=_sides(setup.players, table.sides),
        hand=() if seat is None else hand(state, seat),
        hand_sizes=_hand_sizes(setup.players, len(state.hands[0]), starts, len(state.trick)),
        trump=table.trump,
        trump_card=trump_card,
        trump_holder=None if pile else _holder(state, trump_card),
        draw_pile=len(pile),
        leader=starts,
        trick=cards_of(state.trick),
        last_trick=trick_won(state.tricks[-1], starts) if state.tricks else None,
        cards_won=tuple(map(len, state.won)),
        secret_objectives=() if side is None else table.secret_objectives[side],
        open_objectives=table.open_objectives,
        progress=() if side is None else _progress(state, side),
        revealed_objectives=table.secret_objectives if result else None,
        recall=_recall(state, seat) if recall else None,
        events=state.events,
    )


@cache
def _sides(players: int, sides: int) -> tuple[int, ...]:
    return tuple(seat % sides for seat in range(players))


@cache
def _hand_sizes(players: int, size: int, leader: int, played: int) -> tuple[int, ...]:
    return tuple(size - ((seat - leader) % players < played) for seat in range(players))


def _holder(state: State, card: str) -> int | None:
    for play in chain(*state.hands):
        if play.card == card:
            return play.seat if card in hand(state, play.seat) else None
    return None


def _progress(state: State, side: int) -> tuple[Progress, ...]:
    table = state.table
    cards = table.secret_objectives[side] + table.open_objectives
    return _progress_on(table.pieces, cards, cards_of(state.won[side]))


@lru_cache(maxsize=256)  # It changes only when the side wins a trick.
def _progress_on(pieces: Pieces, objectives: Cards, won: Cards) -> tuple[Progress, ...]:
    has, wants = set(won).__contains__, pieces.wants
    return tuple([_make_progress(card, tuple(filter(has, wants[card]))) for card in objectives])


def _recall(state: State, seat: int | None) -> Recall:
    tricks = tuple(map(trick_won, state.tricks, winners(state)))
    if seat is None:
        return Recall(tricks=tricks, received=())
    players, pile = len(state.hands), state.table.pile
    dealt = state.setup.deal["concepts"][seat * HAND_SIZE : (seat + 1) * HAND_SIZE]
    draws = zip(range(0, len(pile), players), tricks, strict=False)
    drawn = tuple([pile[top + (seat - trick.seat) % players] for top, trick in draws])
    return Recall(tricks=tricks, received=dealt + drawn)
