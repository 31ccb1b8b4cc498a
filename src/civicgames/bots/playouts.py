"""Playing a sampled state to its end."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from civicgames.core.base.chance import pick
from civicgames.core.base.errors import SetupError
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit

Policy: TypeAlias = Callable[[Any, int, Sequence[Any], Random], Any]
"""Given a state, a seat and its two or more moves, the move that the seat makes."""

_MOST_MOVES: Final = 100_000


def usual_policy(game: Game) -> Policy:
    """The game's heuristic, which gets recall only where it reads it; or else any move."""
    toolkit = Toolkit.of(game)
    heuristic, view, reads_recall = toolkit.heuristic, game.view, toolkit.reads_recall
    if heuristic is None:
        return lambda state, seat, moves, rng: pick(moves, rng)
    return lambda state, seat, moves, rng: heuristic(
        view(state, seat, recall=reads_recall(state)), moves, rng
    )


def play_out(game: Game, state: Any, policy: Policy, rng: Random) -> Any:
    """The state at the end of the game, if every seat follows a policy.

    Raises:
        SetupError: If the game seems to have no end when it is played so.
    """
    for _ in range(_MOST_MOVES):
        if not (waiting := game.to_act(state)):
            return state
        moves = game.legal_actions(state, waiting[0])
        move = moves[0] if len(moves) == 1 else policy(state, waiting[0], moves, rng)
        state = game.apply(state, move)
    raise SetupError(f"The bot did not finish a game of {game.NAME} in {_MOST_MOVES:,} moves.")
