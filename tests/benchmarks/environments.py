"""Steps a second in the adapters against their peers' own games, and late steps against early.

Usage: python -m tests.benchmarks.environments [GAME ...]
"""

import platform
import sys
import time
from functools import partial
from importlib.metadata import version as installed
from itertools import count
from random import Random
from statistics import fmean, median

import pyspiel
from open_spiel.python import rl_environment
from pettingzoo.classic import connect_four_v3, texas_holdem_v4

from civicgames import GAMES, adapters
from tests.benchmarks.workloads import pettingzoo_episode

PLAYERS = 4
ROUNDS = 11
SECONDS = 0.1


def openspiel_episode(env, seed):
    """One episode under `rl_environment`, which makes every seat's tensor at each step."""
    env.seed(seed)
    rng, now, steps = Random(seed), env.reset(), 0
    while not now.last():
        legal = now.observations["legal_actions"][now.observations["current_player"]]
        now = env.step([rng.choice(legal)])
        steps += 1
    return steps


def in_pettingzoo(env):
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    return partial(pettingzoo_episode, env)


def in_openspiel(name, **parameters):
    return partial(
        openspiel_episode, rl_environment.Environment(pyspiel.load_game(name, parameters))
    )


def rate(episode, seeds):
    steps, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        steps += episode(next(seeds))
    return steps / elapsed


def race(title, runners):
    """Print each runner's rate, and its ratio to the first one's in the same round."""
    seeds = count()
    rounds = [[rate(each, seeds) for each in runners.values()] for _ in range(1 + ROUNDS)][1:]
    print(f"\n{title:28}{'steps/s':>10}{'ratio':>8}")
    for column, name in enumerate(runners):
        speed = median(rates[column] for rates in rounds)
        ratio = median(rates[column] / rates[0] for rates in rounds)
        print(f"{name:28}{speed:>10,.0f}{ratio:>8.2f}")


def by_fifth(env, episodes=150):
    """The mean microseconds of `last()` and `step()` in each fifth of an episode."""
    rng, fifths = Random(0), [[] for _ in range(5)]
    for seed in range(episodes):
        env.reset(seed=seed)
        times = []
        while not env.terminations[env.agent_selection]:
            start = time.process_time()
            env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0].tolist()))
            times.append(1e6 * (time.process_time() - start))
        for step, taken in enumerate(times):
            fifths[5 * step // len(times)].append(taken)
    return list(map(fmean, fifths))


def main(names):
    peers = ", ".join(f"{name} {installed(name)}" for name in ("pettingzoo", "open_spiel"))
    print(f"Python {platform.python_version()}, {peers}; medians of {ROUNDS} rounds")
    make = adapters.pettingzoo.env

    envs = {
        "connect_four_v3": connect_four_v3.env(),
        "texas_holdem_v4": texas_holdem_v4.env(num_players=PLAYERS),
    } | {name: make(name, PLAYERS) for name in names}
    race("PettingZoo", {label: in_pettingzoo(env) for label, env in envs.items()})

    adapters.openspiel.register()
    ours = {name: in_openspiel(f"civicgames_{name}", players=PLAYERS) for name in names}
    race("OpenSpiel's rl_environment", {"hearts": in_openspiel("hearts")} | ours)

    print(f"\n{'Microseconds a step':28}{'players':>8}    in each fifth of a game")
    for name in names:
        for players in (PLAYERS, GAMES[name].PLAYERS[-1]):
            fifths = by_fifth(make(name, players))
            print(f"{name:28}{players:>8}", *(f"{each:>6.0f}" for each in fifths))


if __name__ == "__main__":
    main(sys.argv[1:] or list(GAMES))
