"""How often `playtest` calls a symmetric pack unfair, and how often it finds a planted flaw.

Usage: python -m tests.benchmarks.playtests [RUNS [GAMES]]
"""

import sys

from civicgames import eupg
from civicgames.research import playtest
from tests.research.planted import flawed_pack, symmetric_pack


def main(runs=60, games=200):
    for pack in (symmetric_pack(), flawed_pack()):
        reports = (
            playtest(eupg, pack, count=games, seed=seed, progress=False) for seed in range(runs)
        )
        unfair = sum(any(each.is_uneven for each in report.wins) for report in reports)
        print(f"{pack.id}: a finding of unfairness in {unfair} of {runs} runs of {games} games")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
