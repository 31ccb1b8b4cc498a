"""How long a debrief takes for the longest of some ordinary games, and the power of 27 voters.

Usage: python -m tests.benchmarks.analysis
"""

import time
from random import Random

from civicgames import GAMES, Match, to_html
from civicgames.analysis import banzhaf, debrief, shapley_shubik
from tests.support import play_on

GAMES_EACH = 30


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    for name, game in GAMES.items():
        starts = (Match.start(game, game.PLAYERS[-1], seed=seed) for seed in range(GAMES_EACH))
        longest = max(map(play_on, starts), key=lambda match: match.step)
        spent = seconds(lambda match=longest: to_html(debrief(match, language="pl")))
        print(f"{name}: a debrief of {longest.step} moves, with its page, takes {spent:.2f} s")
    weights = Random(0).sample(range(1, 31), 27)
    for index in (banzhaf, shapley_shubik):
        spent = seconds(lambda index=index: index(weights, sum(weights) * 3 // 4))
        print(f"{index.__name__} of 27 voters with different weights up to 30: {spent:.2f} s")


if __name__ == "__main__":
    main()
