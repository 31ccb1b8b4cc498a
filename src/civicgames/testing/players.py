"""Ways to choose moves that between them reach all of a game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from civicgames.core.base.chance import pick
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit

Chooser = Callable[[Game, Any, Sequence[Any], Random], Any]
"""Chooses one of all the seats' legal actions in a state."""

MOVE_LIMIT = 10_000
"""A game that does not state its `max_moves` is taken to be endless after this many."""


def first(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
    """Always the first move."""
    return listed[0]


def last(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
    """Always the last move, which is often to pass."""
    return listed[-1]


def uniform(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
    """Any move."""
    return pick(listed, rng)


def by_kind(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
    """Any kind of move, so that a lone `Pass` is not lost among many plays."""
    kind = pick(list(dict.fromkeys(map(type, listed))), rng)
    return pick([action for action in listed if type(action) is kind], rng)


def purposeful(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
    """Mostly the game's heuristic, which reaches positions that chance seldom does."""
    toolkit = Toolkit.of(game)
    if toolkit.heuristic is None or rng.random() < 0.25:
        return by_kind(game, state, listed, rng)
    seat = pick(listed, rng).seat
    view = game.view(state, seat, recall=toolkit.reads_recall(state))
    return toolkit.heuristic(view, game.legal_actions(state, seat), rng)


RANDOM_PLAYERS: tuple[Chooser, ...] = (uniform, purposeful, by_kind)


def move_limit(game: Game, state: Any) -> int:
    """The most moves that this game may take."""
    stated, setup = Toolkit.of(game).max_moves, state.setup
    return int(stated(setup.players, setup.rules, setup.pack)) if stated else MOVE_LIMIT
