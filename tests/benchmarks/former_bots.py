"""Keep It's heuristic beside that of version 0.2, both under today's rules, at tables of four.

Usage: python -m tests.benchmarks.former_bots [--games N] [--workers N]

It fails if the median game is over twice as long as theirs, if fewer than 75% reach the final law,
or if one of today's bots among three of theirs is not shown to win more than its share.
"""

import argparse
import os
import sys
from functools import cache
from statistics import mean, median

from civicgames import keepit
from civicgames.bots import HeuristicBot
from civicgames.research import simulate, tournament
from tests.releases.released import RELEASES, git

MOVED = {
    "civicgames.core.chance": "civicgames.core.base.chance",
    "civicgames.keepit.laws.constitution import Power": "civicgames.keepit import Power",
}


@cache
def former_heuristic():
    path = "src/civicgames/keepit/tooling/policy.py"
    source, names = git("show", f"{RELEASES['0.2.0']}:{path}").decode(), {}
    for old, new in MOVED.items():
        source = source.replace(old, new)
    exec(source, names)
    return names["heuristic"]


class FormerBot:
    """Plays version 0.2's heuristic, which is read from git."""

    def choose(self, game, view, actions, rng):
        return former_heuristic()(view, actions, rng)


def ending(match):
    return {"terms": match.view(None).term, "final_law": match.outcome.reason == "final-law"}


def pace(bot, games, **options):
    """The median moves and terms among four such bots, and the share that reach the final law."""
    results = simulate(keepit, [bot] * 4, games, columns=ending, progress=False, **options)
    rows = [row for row in results.rows() if row["seat"] == 0]
    moves, terms = (median(row[column] for row in rows) for column in ("moves", "terms"))
    return moves, terms, mean(row["final_law"] for row in rows)


def share_among_them(games, **options):
    """The share of the wins, with its interval, of one of today's bots among three former ones."""
    bots = [HeuristicBot(), *[FormerBot()] * 3]
    return tournament(keepit, bots, games // 4, progress=False, **options).summary()["HeuristicBot"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2400, help="for each row")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    given = parser.parse_args()
    games, options = given.games, {"seed": 2026, "workers": given.workers}
    then, now = (pace(bot, games, **options) for bot in (FormerBot(), HeuristicBot()))
    for name, (moves, terms, finished) in {"version 0.2": then, "today": now}.items():
        print(f"{name:12} {moves:g} moves, {terms:g} terms; {finished:.1%} reach the final law")
    share = share_among_them(games, **options)
    print(f"One among three of 0.2 wins {share.mean:.1%} ({share.low:.1%} to {share.high:.1%})")
    moves_on = now[0] <= 2 * then[0] and now[1] <= 2 * then[1] and now[2] >= 0.75
    sys.exit(0 if moves_on and share.low > 0.25 else "A figure is missed.")


if __name__ == "__main__":
    main()
