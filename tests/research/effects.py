"""Made-up experiments whose true effect is known, for the coverage of `compare`'s interval.

Each effect is its column, the true change, a function that gives one deal's two values, and the
known range of the column on each side, if it has one.
"""

from math import log, sqrt
from random import Random
from statistics import fmean

from scipy.special import stdtrit

from civicgames.research.designs import balanced_lineups
from civicgames.research.intervals import Range
from civicgames.research.ratings import rate
from civicgames.research.summaries import contrast

SHARES = (Range(0, 1),) * 2
TOP_SCORE = 35
"""The made-up scores have the bounds of Deckmocracy's."""


def wins(gained, lost, fair=0.25):
    """The variant turns a loss into a win in `gained` of the deals, and the reverse in `lost`."""

    def deal(rng):
        lot = rng.random()
        if lot < gained + lost:
            return (0.0, 1.0) if lot < gained else (1.0, 0.0)
        return (float(rng.random() < fair),) * 2

    return "win_share", gained - lost, deal, SHARES


def scores(chance, points, noise=0, jitter=0, top=TOP_SCORE):
    """Scores of about 20. In `chance` of the deals the variant adds `points`, give or take `noise`.

    Every deal also changes by about `jitter`. The variant's scores go up to `top`.
    """

    def deal(rng):
        change = (rng.random() < chance) * (points + round(rng.gauss(0, noise)))
        change += round(rng.gauss(0, jitter)) if jitter else 0
        score = max(0, -change, min(round(rng.gauss(20, 5)), TOP_SCORE, top - change))
        return score, score + change

    return "score", chance * points, deal, (Range(0, TOP_SCORE), Range(0, top))


def own(effect):
    """The effect in a column of the user's own, whose range is not known."""
    _, truth, deal, _ = effect
    return "own", truth, deal, ()


def counts(chance):
    """A count that is always 0, unless the variant makes it 1."""
    return "count", chance, lambda rng: (0, int(rng.random() < chance)), ()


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
    "scores: 60 more in 3% of deals": scores(0.03, 60, top=TOP_SCORE + 60),
    "scores: 15 more in 5% of deals, and 1 more or less in most": scores(0.05, 15, jitter=1),
}
"""Effects whose range is known."""

JUMPS = {
    "own column: 1 in place of 0 in 3% of deals": (counts(0.03), 1),
    "own column: 60 more in 3% of deals": (own(EFFECTS["scores: 60 more in 3% of deals"]), 60),
    "own column: 15 more in 5% of deals, and 1 more or less in most": (
        own(scores(0.05, 15, jitter=1)),
        15,
    ),
}
"""Effects whose range is not known, each with the `jump` that tells of it."""


def trials_of(effect, deals, trials, jump):
    """For each simulated comparison, its pairs of values and its 95% estimate."""
    (column, _, deal, ranges), rng = effect, Random(deals)
    bounds = tuple({column: each} for each in ranges) or ({}, {})
    for _ in range(trials):
        pairs = [deal(rng) for _ in range(deals)]
        before, after = (
            [{"deal": n, column: pair[arm]} for n, pair in enumerate(pairs)] for arm in (0, 1)
        )
        yield pairs, contrast(before, after, None, column, 0.95, jump, bounds)["all"]


def coverage(effect, deals, trials, jump=None):
    """The share of 95% intervals that hold the true effect."""
    found = trials_of(effect, deals, trials, jump)
    return fmean(each.low <= effect[1] <= each.high for _, each in found)


def width_over_students(effect, deals, trials, jump=None):
    """The mean width of the 95% intervals, over that of Student's paired intervals."""
    ours = students = 0
    for pairs, found in trials_of(effect, deals, trials, jump):
        squares = sum((after - before - found.mean) ** 2 for before, after in pairs)
        students += 2 * stdtrit(deals - 1, 0.975) * sqrt(squares / (deals - 1) / deals)
        ours += found.high - found.low
    return ours / students


def no_partners(game, one, other):
    return False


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
        held += sum(
            each.low <= truth[each.group] <= each.high for each in rate(rows, 0.95, no_partners)
        )
    return held / trials / len(truth)
