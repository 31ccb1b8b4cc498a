"""Play-outs from the middle of a game, against OpenSpiel's random rollouts of Hearts.

Usage: python -m tests.benchmarks.playouts [GAME ...]
"""

import sys
import time
from functools import partial
from random import Random
from statistics import median

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from civicgames import GAMES
from civicgames.bots.playouts import play_out, usual_policy
from civicgames.core.base.chance import pick
from tests.benchmarks.workloads import half_way

ROUNDS = 11
STATES = 50
HALF_THE_CARDS = 26


def any_move(state, seat, moves, rng):
    return pick(moves, rng)


def ours(game, policy, rng):
    """The seconds and the moves of a play-out. Drawing the states is not timed."""
    views, seed = half_way(game.NAME), rng.random()
    states = [game.sample_state(views[number % len(views)], rng) for number in range(STATES)]
    luck = Random(seed)
    seconds = timed(lambda state: game.outcome(play_out(game, state, policy, luck)), states)
    counting, luck = Counting(game), Random(seed)
    for state in states:
        play_out(counting, state, policy, luck)
    return seconds, counting.moves / STATES


def hearts(rng):
    """The same for a game of Hearts in which half the cards have been played."""
    game, states = pyspiel.load_game("hearts", {"pass_cards": False}), []
    for _ in range(STATES):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        for _ in range(HALF_THE_CARDS):
            state.apply_action(rng.choice(state.legal_actions()))
        states.append(state)
    luck = np.random.RandomState(rng.getrandbits(32))
    return timed(RandomRolloutEvaluator(random_state=luck).evaluate, states), HALF_THE_CARDS


def timed(finish, states):
    start = time.process_time()
    for state in states:
        finish(state)
    return (time.process_time() - start) / len(states)


class Counting:
    """A game that counts the moves that are made in it."""

    def __init__(self, game):
        self.game, self.moves = game, 0
        self.to_act, self.legal_actions = game.to_act, game.legal_actions

    def apply(self, state, action):
        self.moves += 1
        return self.game.apply(state, action)


def main(names):
    rng, runners = Random(0), {"hearts, random": hearts}
    for game in map(GAMES.get, names):
        for label, policy in {"heuristic": usual_policy(game), "random": any_move}.items():
            runners[f"{game.NAME}, {label}"] = partial(ours, game, policy)
    rounds = [[run(rng) for run in runners.values()] for _ in range(1 + ROUNDS)][1:]
    print(f"Play-outs from half-way, for four players; medians of {ROUNDS} rounds")
    print(f"{'':24}{'ms':>8}{'moves':>8}{'x Hearts, by play-outs':>24}{'by moves':>10}")
    for column, label in enumerate(runners):
        figures = []
        for found in rounds:
            seconds, moves = found[column]
            ratio = found[0][0] / seconds
            figures.append((1000 * seconds, moves, ratio, ratio * moves / HALF_THE_CARDS))
        medians = map(median, zip(*figures, strict=True))
        print("{:24}{:>8.2f}{:>8.0f}{:>24.2f}{:>10.2f}".format(label, *medians))


if __name__ == "__main__":
    main(sys.argv[1:] or list(GAMES))
