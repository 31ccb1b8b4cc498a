"""How often intervals hold the truth, and the memory that a million rows of votes take."""

import resource
import sys
import time
from random import Random
from statistics import mean

from civicgames import deckmocracy, keepit
from civicgames.bots import HeuristicBot
from civicgames.research import compare, simulate
from tests.research.effects import EFFECTS, JUMPS, coverage, rating_coverage

DEALS = (20, 30, 50, 100, 300)
TRIALS = 2000


def real_effects():
    """One open objective fewer in Deckmocracy. The truth is the effect in 4,000 deals."""
    game, bots = deckmocracy, [HeuristicBot()] * 4
    fewer = game.Rules(open_objectives=game.Rules().open_objectives - 1)
    played = compare(game, fewer, bots, 4000, progress=False)
    for column in ("win_share", "score"):
        arms = (played.baseline, played.variant)
        values = ([row[column] for row in arm.rows() if row["seat"] == 0] for arm in arms)
        pairs = list(zip(*values, strict=True))
        truth = mean(after - before for before, after in pairs)
        name = f"Deckmocracy with one open objective fewer: {column} of seat 0"
        yield name, (column, truth, lambda rng, pairs=pairs: rng.choice(pairs))


def intervals():
    print(f"| effect | {' | '.join(map(str, DEALS))} |")
    for name, effect in (EFFECTS | dict(real_effects())).items():
        print_row(name, effect)
    for name, (effect, jump) in JUMPS.items():
        print_row(name, effect)
        print_row(f"the same, with `jump={jump}`", effect, jump)


def print_row(name, effect, jump=None):
    """The coverage, and in brackets the mean width."""
    found = (coverage(effect, deals, TRIALS, jump) for deals in DEALS)
    cells = [f"{100 * held:.1f} ({width:.2f})" for held, width in found]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def ratings():
    print(f"ratings from 20 deals: {rating_coverage(Random(0), 20, 20):.1%} hold the truth")


def votes():
    """The whole process's peak, so run it in a process of its own."""
    bots = [HeuristicBot()] * 6
    results = simulate(keepit, bots, 10_069, progress=False)
    began = time.process_time()
    table = results.votes()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"{len(table):,} rows of votes from {len(results):,} games: a peak of {peak:.0f} MB, "
        f"in {time.process_time() - began:.0f} s"
    )
    scaled = peak * max(1, 1_000_000 / len(table))
    print(f"so at most {scaled:.0f} MB for a million rows")
    assert scaled < 500


if __name__ == "__main__":
    {"intervals": intervals, "ratings": ratings, "votes": votes}[sys.argv[1]]()
