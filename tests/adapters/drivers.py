"""Ways to put a game into each adapter."""

from functools import cache
from random import Random
from types import SimpleNamespace

import pyspiel
import pytest

from civicgames import GAMES, Match, adapters
from tests.support import DEEP


def _tables(sampled):
    counts = {name: game.PLAYERS if DEEP else sampled(game) for name, game in GAMES.items()}
    tables = [(name, players) for name in GAMES for players in counts[name]]
    return pytest.mark.parametrize(("game", "players"), tables, indirect=["game"])


every_table = _tables(lambda game: (game.PLAYERS[0], game.PLAYERS[-1]))
# For checks whose cost grows with the square of a game's length. A deep run has every table.
small_tables = _tables(lambda game: (game.PLAYERS[0], 4))


def altered(game, **members):
    """A game like another, but for some members."""
    public = {name: getattr(game, name) for name in dir(game) if not name.startswith("_")}
    return SimpleNamespace(**public | members)


def variety(game, players, seed):
    """Generated rules and a generated pack, as keyword arguments."""
    rng = Random(seed)
    pack = game.random_pack(rng)
    return {"rules": game.random_rules(players, pack, rng), "pack": pack}


@cache
def _shipped(name, players):
    return pyspiel.load_game(*adapters.openspiel.register(name), {"players": players})


def load(game, players, **setup):
    """The OpenSpiel game."""
    if GAMES.get(game.NAME) is game and not setup:
        return _shipped(game.NAME, players)
    (name,) = adapters.openspiel.register(game, name="under_test", **setup)
    return pyspiel.load_game(name, {"players": players})


def in_turn(game, players, seed=0, moves=10**6, **setup):
    """A match in the adapters' order of seats, half by the heuristic and half at random."""
    match, rng = Match.start(game, players, seed=seed, **setup), Random(seed)
    while match.step < moves and (waiting := game.to_act(match.state)):
        actions = game.legal_actions(match.state, waiting[0])
        if hasattr(game, "heuristic") and rng.random() < 0.5:
            match = match.play(game.heuristic(match.view(waiting[0], recall=True), actions, rng))
        else:
            match = match.play(rng.choice(actions))
    return match


def env_at(env, match):
    """The environment, stepped through a match."""
    env.reset(options={"deal": match.state.setup.deal})
    for action in match.actions:
        env.step(env.to_id(action))
    return env


def state_at(spiel, match):
    """The OpenSpiel state for a match, reached through the chance nodes."""
    state = spiel.new_initial_state()
    for name, order in match.state.setup.deal.items():
        for item in order[:-1]:
            state.apply_action(state.string_to_action(f"{name}: {item}"))
    for action in match.actions:
        state.apply_action(spiel.to_id(action))
    return state
