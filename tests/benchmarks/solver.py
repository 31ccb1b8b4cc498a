"""EUPG solved from every selection of one seating: the time, the memory, and what best play passes.

Usage: python -m tests.benchmarks.solver
"""

import resource
import time
from itertools import product
from statistics import mean, median

from civicgames import eupg


def showdowns(players, seed=0):
    """The position after each way in which the parties can select."""
    start = eupg.new_game(players, seed=seed)
    for moves in product(*(eupg.legal_actions(start, seat) for seat in range(players))):
        state = start
        for move in moves:
            state = eupg.apply(state, move)
        yield state


def amendments_passed(state, reward):
    while action := eupg.solve(state, reward=reward).action:
        state = eupg.apply(state, action)
    return sum(not standing.missing for standing in eupg.view(state, None).standings)


def main():
    for players, reward in product((3, 4), ("score", "win")):
        seconds, passed = [], []
        for state in showdowns(players):
            start = time.process_time()
            best = eupg.solve(state, reward=reward)
            seconds.append(time.process_time() - start)
            passed.append(amendments_passed(eupg.apply(state, best.action), reward))
        print(
            f"{players} parties, for the {reward}: {len(seconds)} selections; "
            f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
            f"{mean(passed):.2f} amendments pass, and none in {passed.count(0)} selections"
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
