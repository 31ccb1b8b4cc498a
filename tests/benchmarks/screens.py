"""The time of a seat's screen in each fifth of a game, when it asks only for what is new.

Usage: python -m tests.benchmarks.screens
"""

import json
import time
from statistics import fmean

from civicgames import GAMES, to_data
from civicgames.hosting import Player, Table

SEEDS = range(5)


def costs(game, seed):
    """The milliseconds and the kilobytes of seat 0's screen after each turn of four negotiators."""
    table = Table.start(game, [Player(name, "negotiator") for name in "ABCD"], seed=seed)
    mark, found = table.screen(0).mark, []
    while table := table.advance():
        start = time.process_time()
        screen = table.screen(0, since=mark)
        spent, mark = time.process_time() - start, screen.mark
        found.append((1000 * spent, len(json.dumps(to_data(screen))) / 1000))
    return found


if __name__ == "__main__":
    print("Milliseconds (kilobytes) of a screen, in each fifth of a game")
    for name, game in GAMES.items():
        fifths = [[] for _ in range(5)]
        for found in (costs(game, seed) for seed in SEEDS):
            for place, cost in enumerate(found):
                fifths[5 * place // len(found)].append(cost)
        means = ([fmean(column) for column in zip(*fifth, strict=True)] for fifth in fifths)
        print(f"{name:12}", *(f"{spent:5.1f} ({size:2.0f})" for spent, size in means))
