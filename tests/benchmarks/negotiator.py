"""Whether trading votes pays, and whether cheating does. Seats are rotated, and shared wins split.

Usage: python -m tests.benchmarks.negotiator [GAME ...]
"""

import os
import sys

from civicgames import GAMES
from civicgames.bots import HeuristicBot, NegotiatorBot
from civicgames.research import tournament

DEALS = {"eupg": 2000, "keepit": 100, "ontheboard": 150}
HONEST, CHEAT, SILENT = NegotiatorBot(), NegotiatorBot(honesty=0), HeuristicBot()
TABLES = {
    "two side by side": [HONEST, HONEST, SILENT, SILENT],
    "two opposite": [HONEST, SILENT, HONEST, SILENT],
    "a cheat among three": [CHEAT, HONEST, HONEST, HONEST],
}


def main(names):
    faults = []
    for name in names or DEALS:
        for table, bots in TABLES.items():
            results = tournament(
                GAMES[name], bots, DEALS[name], workers=os.cpu_count(), progress=False
            )
            share = results.summary()["NegotiatorBot"]  # The first in the list has the plain name.
            print(
                f"{name:12} {table:20} {share.mean:6.1%} "
                f"({share.low:.1%} to {share.high:.1%}) in {len(results)} games",
                flush=True,
            )
            if share.mean > 0.25 if CHEAT in bots else share.low <= 0.25:
                faults.append(f"{name}, {table}")
    sys.exit(f"On the wrong side of a fair share: {'; '.join(faults)}" if faults else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
