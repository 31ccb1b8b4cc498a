"""How fast `simulate` plays with four heuristic bots, their views included.

Usage: python -m tests.benchmarks.simulating
"""

import time
from statistics import median

from civicgames import GAMES
from civicgames.bots import HeuristicBot
from civicgames.research import simulate

PLAYERS = 4


def microseconds_a_move(game, seed, games=20):
    start = time.process_time()
    results = simulate(game, [HeuristicBot()] * PLAYERS, games, seed=seed, progress=False)
    spent = time.process_time() - start
    return spent * 1e6 / sum(row["moves"] for row in results.rows() if row["seat"] == 0)


if __name__ == "__main__":
    print("simulate with heuristic bots, in microseconds a move")
    for name, game in GAMES.items():
        print(f"{name:18}{median(microseconds_a_move(game, seed) for seed in range(7)):8.1f}")
