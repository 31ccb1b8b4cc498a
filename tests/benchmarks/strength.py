"""How often each bot wins, with seats rotated, shared wins split and 95% intervals.

Usage: python -m tests.benchmarks.strength [heuristic|search] [GAME]

The search rows take about half an hour of processor time.
"""

import os
import sys
import time
from unittest.mock import patch

from civicgames import GAMES
from civicgames.bots import HeuristicBot, RandomBot, SearchBot
from civicgames.research import tournament


class TimedSearch:
    """The search at 0.1 s of processor time a move, so that a busy machine does not weaken it."""

    def choose(self, game, view, actions, rng):
        with patch.object(time, "perf_counter", time.process_time):
            return SearchBot(seconds=0.1).choose(game, view, actions, rng)


BOTS = {"random": RandomBot(), "heuristic": HeuristicBot(), "search": TimedSearch()}
SEARCH_DEALS = {"deckmocracy": 60, "eupg": 50, "keepit": 100, "ontheboard": 60}
SEARCH_SEED = 8317
"""Keep these deals for measuring, and tune the search on others."""
ROWS = [
    ("heuristic", "random", "deckmocracy", 2, 2000),
    *(("heuristic", "random", name, 4, 500) for name in GAMES),
    ("search", "heuristic", "deckmocracy", 2, 150),
    *(("search", "heuristic", name, 4, SEARCH_DEALS[name]) for name in GAMES),
]


def main(words):
    for bot, rival, name, players, deals in ROWS:
        if all(word in (bot, name) for word in words):
            bots = [BOTS[bot], *[BOTS[rival]] * (players - 1)]
            seed = SEARCH_SEED if bot == "search" else 0
            results = tournament(
                GAMES[name], bots, deals, seed=seed, workers=os.cpu_count(), progress=False
            )
            share = results.summary()[type(bots[0]).__name__]
            print(
                f"{name:12} {bot:9} against {players - 1} {rival:9} {share.mean:6.1%} "
                f"({share.low:.1%} to {share.high:.1%}) in {len(results)} games",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
