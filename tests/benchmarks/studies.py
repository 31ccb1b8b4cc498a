"""How often intervals hold the truth, and the memory that a million rows of votes take."""

import resource
import sys
import time
from random import Random
from statistics import mean

from civicgames import deckmocracy, keepit
from civicgames.bots import HeuristicBot
from civicgames.research import compare, simulate
from civicgames.research.intervals import Range
from tests.research.effects import (
    EFFECTS,
    JUMPS,
    SHARES,
    coverage,
    rating_coverage,
    width_over_students,
)

DEALS = (20, 30, 50, 100, 300)
TRIALS = 2000
WIDTH_DEALS = (20, 100, 1000)
WIDTH_TRIALS = 100


def real_effects():
    """One open objective fewer in Deckmocracy. The truth is the effect in 4,000 deals."""
    game, bots = deckmocracy, [HeuristicBot()] * 4
    fewer = game.Rules(open_objectives=game.Rules().open_objectives - 1)
    played = compare(game, fewer, bots, 4000, progress=False)
    scores = [Range(*game.score_bounds(4, it, game.default_pack())) for it in (game.Rules(), fewer)]
    for column, ranges in (("win_share", SHARES), ("score", scores)):
        arms = (played.baseline, played.variant)
        values = ([row[column] for row in arm.rows() if row["seat"] == 0] for arm in arms)
        pairs = list(zip(*values, strict=True))
        truth = mean(after - before for before, after in pairs)
        name = f"Deckmocracy with one open objective fewer: {column} of seat 0"
        yield name, (column, truth, lambda rng, pairs=pairs: rng.choice(pairs), ranges)


def intervals():
    widths = (f"width at {deals}" for deals in WIDTH_DEALS)
    print(f"| effect | {' | '.join([*map(str, DEALS), *widths])} |")
    least = [print_row(name, effect) for name, effect in (EFFECTS | dict(real_effects())).items()]
    for name, (effect, jump) in JUMPS.items():
        print_row(name, effect)
        least.append(print_row(f"the same, with `jump={jump}`", effect, jump))
    assert min(least) >= 0.93


def print_row(name, effect, jump=None):
    """Print the coverages and the widths over Student's, and return the least coverage."""
    held = [coverage(effect, deals, TRIALS, jump) for deals in DEALS]
    widths = [width_over_students(effect, deals, WIDTH_TRIALS, jump) for deals in WIDTH_DEALS]
    cells = [*(f"{100 * each:.1f}" for each in held), *(f"{each:.2f}" for each in widths)]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return min(held)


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
