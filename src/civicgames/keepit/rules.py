"""The contract's moves. A state lists its legal actions, and `apply` takes only those."""

from attrs import astuple

from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.turns import EVERY_SEAT, Every, list_actions
from civicgames.keepit.actions import Action
from civicgames.keepit.flow import MOVES, advance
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
    for move in state.moves[state.waiting[0]] if state.waiting else ():
        if move is action:  # As it usually is, and comparing by value is slow.
            break
    else:
        if (listed := _listed(state, action)) is None:
            raise IllegalAction(explain(state, action))
        move = listed
    game = draft(state)
    rule, seen = MOVES[type(move)]
    if seen:
        game.recent += (move,)
    rule(game, move)
    if not game.waiting:
        advance(game)
    game.__class__ = State  # This freezes the draft.
    return game  # type: ignore[return-value]


def _listed(state: State, action: Action) -> Action | None:
    """The listed action that equals this one. Only that goes into a state."""
    if type(action) not in MOVES or action.seat not in state.waiting:
        return None
    moves = state.moves[action.seat]
    for move in moves:
        if move is action:
            return move
    plain = all(isinstance(part, int | str | None) for part in astuple(action, recurse=False))
    return moves[moves.index(action)] if plain and action in moves else None
