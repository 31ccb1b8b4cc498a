"""The contract's moves. A state lists its legal actions, and `apply` takes only those."""

from operator import getitem

from attrs import astuple

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.speed import freeze
from civicgames.core.turns import EVERY_SEAT, Every, list_actions
from civicgames.keepit.actions import Action
from civicgames.keepit.play.flow import MOVES, OPEN_MOVES, advance
from civicgames.keepit.play.refusals import explain
from civicgames.keepit.state import State, copy_for_move


def to_act(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """What the rules, as the laws now stand, let a seat do."""
    return list_actions(getitem, state.moves, seat, len(state.hands), state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`. A refusal that a law causes names it."""
    return None if _listed(state, action) else explain(state, action)


def apply(state: State, action: Action) -> State:
    """Make a move, and all that follows from it until somebody must move again."""
    move = _listed(state, action)
    if move is None:
        raise IllegalAction(explain(state, action))
    next_state = copy_for_move(state)
    next_state.waiting, next_state.events = (), ()
    if type(move) in OPEN_MOVES:
        next_state.record(move)
    MOVES[type(move)](next_state, move)
    advance(next_state)
    return freeze(next_state, State)


def _listed(state: State, action: Action) -> Action | None:
    """The listed action that is this one, or else equals it. Only that goes into a state."""
    if type(action) not in MOVES or action.seat not in state.waiting:
        return None
    moves = state.moves[action.seat]
    for move in moves:
        if move is action:
            return move
    plain = all(isinstance(part, int | str | None) for part in astuple(action, recurse=False))
    return moves[moves.index(action)] if plain and action in moves else None
