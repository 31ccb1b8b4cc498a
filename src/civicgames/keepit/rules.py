"""The contract's moves. A state lists its legal actions, and `apply` takes only those."""

from attrs import astuple

from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.turns import EVERY_SEAT, Every, list_actions
from civicgames.keepit.actions import Action
from civicgames.keepit.flow import MOVES, OPEN_MOVES, advance
from civicgames.keepit.refusals import explain
from civicgames.keepit.state import State, draft


def to_act(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """What the rules, as the laws now stand, let a seat do."""
    if type(seat) is int and seat in state.waiting:
        return state.moves[seat]
    return list_actions(legal_actions, state, seat, len(state.hands), state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`. A refusal that a law causes names it."""
    return None if _listed(state, action) else explain(state, action)


def apply(state: State, action: Action) -> State:
    """Make a move, and all that follows from it until somebody must move again."""
    for seat in state.waiting:
        for move in state.moves[seat]:
            if move is action:  # As it usually is, and comparing by value is slow.
                game, kind = draft(state), type(move)
                if kind in OPEN_MOVES:
                    game.recent += (move,)
                MOVES[kind](game, move)
                return advance(game)
    if listed := _listed(state, action):
        return apply(state, listed)
    raise IllegalAction(explain(state, action))


def _listed(state: State, action: Action) -> Action | None:
    """The listed action that equals this one. Only that goes into a state."""
    if type(action) not in MOVES or action.seat not in state.waiting:
        return None
    moves = state.moves[action.seat]
    plain = all(isinstance(part, int | str | None) for part in astuple(action, recurse=False))
    return moves[moves.index(action)] if plain and action in moves else None
