"""One-line strategies against the heuristic bots, and what those bots get done among themselves.

Usage: python -m tests.benchmarks.gauntlet [--games N] [GAME ...]

It fails if a strategy wins more than 4 points over its fair share, or if too little gets done.
"""

import argparse
import os
import sys
from statistics import mean

from civicgames import GAMES
from civicgames.bots import HeuristicBot
from civicgames.research import simulate, tournament
from tests.benchmarks.strategies import Challenger, names

PLAYERS = (3, 4, 5, 6)
MOST_OVER_FAIR = 0.04


def enacted(view):
    return len(view.acquis) / len(view.pack.laws)


WORK = {
    "eupg": ("games that pass an amendment", 0.85, lambda view: any(view.scores)),
    "keepit": (
        "games that reach the final law",
        0.85,
        lambda view: view.outcome.reason == "final-law",
    ),
    "ontheboard": ("laws enacted", 0.25, enacted),
}
"""For each voting game: what is counted, the least share of it, and its value in one game."""


def wins(game, strategy, players, games, **options):
    """The strategy's share of the wins, with its interval, over about so many games."""
    bots = [Challenger(strategy), *[HeuristicBot()] * (players - 1)]
    return tournament(game, bots, games // players, progress=False, **options).summary()[strategy]


def work_done(game, players, games, **options):
    results = simulate(game, [HeuristicBot()] * players, games, progress=False, **options)
    return mean(WORK[game.NAME][2](results.match(n).view(None)) for n in range(games))


def faults(game, games, **options):
    """Prints a game's table, and yields what is wrong in it."""
    print(f"\n{game.NAME:32}", *(f"{f'{players} players':>21}" for players in PLAYERS))
    for strategy in names(game):
        row = {players: wins(game, strategy, players, games, **options) for players in PLAYERS}
        cells = [f"{it.mean:.1%} ({it.low:.1%}-{it.high:.1%})" for it in row.values()]
        print(f"{strategy:32}", *(f"{cell:>21}" for cell in cells), flush=True)
        for players, share in row.items():
            if share.mean > 1 / players + MOST_OVER_FAIR:
                yield f"{game.NAME}: {strategy!r} wins {share.mean:.1%} among {players}"
    if game.NAME in WORK:
        what, least, _ = WORK[game.NAME]
        done = {players: work_done(game, players, games, **options) for players in (3, 4)}
        print(f"{what:32}", *(f"{share:>21.1%}" for share in done.values()), flush=True)
        for players, share in done.items():
            if share < least:
                yield f"{game.NAME}: {what} are {share:.1%} among {players}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--games", type=int, default=2400, help="for each cell of the table")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    given = parser.parse_args()
    found = [
        fault
        for name in given.names
        for fault in faults(GAMES[name], given.games, workers=given.workers)
    ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
