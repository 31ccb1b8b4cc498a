"""Made-up experiments whose true effect is known, for the coverage of `compare`'s interval.

Each effect is its column, the true change, and a function that gives one deal's two values.
"""

from math import log
from random import Random

from civicgames.research.plans import balanced_lineups
from civicgames.research.ratings import rate
from civicgames.research.summaries import contrast


def wins(gained, lost, fair=0.25):
    """The variant turns a loss into a win in `gained` of the deals, and the reverse in `lost`."""

    def deal(rng):
        lot = rng.random()
        if lot < gained + lost:
            return (0.0, 1.0) if lot < gained else (1.0, 0.0)
        return (float(rng.random() < fair),) * 2

    return "win_share", gained - lost, deal


def scores(chance, points, noise=0):
    """Scores of 20, give or take 5. In `chance` of the deals the variant adds about `points`."""

    def deal(rng):
        score = round(rng.gauss(20, 5))
        return score, score + (rng.random() < chance) * (points + round(rng.gauss(0, noise)))

    return "score", chance * points, deal


def among_small_changes(effect):
    """The effect, with a point more or less in most deals too."""
    column, truth, deal = effect

    def noisy(rng):
        before, after = deal(rng)
        return before, after + round(rng.gauss(0, 1))

    return column, truth, noisy


def counts(chance):
    """A count that is always 0, unless the variant makes it 1."""
    return "count", chance, lambda rng: (0, int(rng.random() < chance))


EFFECTS = {
    "wins: no effect, and 10% of deals differ": wins(0.05, 0.05),
    "wins: 1 point, all one way": wins(0.01, 0),
    "wins: 3 points, all one way": wins(0.03, 0),
    "wins: 3 points, and 7% of deals differ": wins(0.05, 0.02),
    "wins: 15 points, all one way": wins(0.15, 0),
    "wins: 10 points, and 40% of deals differ": wins(0.25, 0.15),
    "scores: 5 more in 3% of deals": scores(0.03, 5),
    "scores: 15 more in 5% of deals": scores(0.05, 15),
    "scores: 15 more in 20% of deals": scores(0.2, 15),
    "scores: 5 more, give or take 5, in 40% of deals": scores(0.4, 5, 5),
    "scores: 5 more, give or take 5, in 60% of deals": scores(0.6, 5, 5),
    "scores: 2 more, give or take 5, in every deal": scores(1, 2, 5),
    "counts: 1 in place of 0 in 3% of deals": counts(0.03),
}

JUMPS = {
    "scores: 60 more in 3% of deals": (scores(0.03, 60), 60),
    "scores: 15 more in 5% of deals, and 1 more or less in most": (
        among_small_changes(scores(0.05, 15)),
        15,
    ),
}
"""Effects that a small sample may give no hint of, each with the `jump` that tells of it."""


def coverage(effect, deals, trials, jump=None):
    """The share of 95% intervals that hold the true effect, and their mean width."""
    (column, truth, deal), rng, held, width = effect, Random(deals), 0, 0
    for _ in range(trials):
        pairs = [deal(rng) for _ in range(deals)]
        before, after = (
            [{"deal": n, column: pair[arm]} for n, pair in enumerate(pairs)] for arm in (0, 1)
        )
        found = contrast(before, after, None, column, 0.95, jump)["all"]
        held += found.low <= truth <= found.high
        width += found.high - found.low
    return held / trials, width / trials


def rating_coverage(rng, deals, trials):
    """The share of 95% intervals that hold a bot's true rating, in leagues of three-seat games."""
    truth, held = {"a": 240, "b": 60, "c": 0, "d": -100, "e": -200}, 0
    for trial in range(trials):
        rows = []
        for deal, lineup in enumerate(balanced_lineups(5, 3, deals, trial)):
            names = [list(truth)[place] for place in lineup]
            # Gumbel noise makes finishing ahead follow Bradley and Terry's model exactly. A deal's
            # first two games share theirs, so the games are not independent.
            first, last = ([-log(rng.expovariate(1)) for _ in names] for _ in range(2))
            for turn, noise in enumerate((first, first, last)):
                keys = {"game": 3 * deal + turn, "deal": deal, "won": False}
                for name, luck in zip(names, noise, strict=True):
                    rows.append(keys | {"bot": name, "score": truth[name] * log(10) / 400 + luck})
        held += sum(each.low <= truth[each.group] <= each.high for each in rate(rows, 0.95))
    return held / trials / len(truth)
