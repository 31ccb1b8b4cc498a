"""Confidence intervals in which all the games of one deal count as one unit."""

import math
from collections import Counter
from collections.abc import Collection, Mapping

from civicgames.core.extras import needs_extra

Sums = Mapping[int, tuple[float, int]]
"""For each deal, the total of some values and how many there were."""


def mean_of(sums: Sums) -> float:
    """The mean of all the values."""
    return math.fsum(total for total, _ in sums.values()) / sum(n for _, n in sums.values())


def interval(sums: Sums, confidence: float, *, share: bool) -> tuple[float, float]:
    """A cluster-robust t interval for the mean.

    For a `share`, from 0 to 1, it is Wilson's interval at the sample size that gives the same
    variance, which stays honest near the ends, even when every game was won. Another value
    that is nearly always the same gets room for rare deals, as in `difference_interval`.
    """
    if len(sums) < 2:
        return (0.0, 1.0) if share else (-math.inf, math.inf)
    mean, t = mean_of(sums), _critical(confidence, len(sums))
    variance = _variance(list(_influence(sums).values()))
    if not share:
        means = _means(sums).values()
        unseen = _sameness(means) * _unseen(confidence, len(sums)) * (_range(means) or 1)
        reach = math.hypot(t * math.sqrt(variance), unseen)
        return mean - reach, mean + reach
    size = mean * (1 - mean) / variance if variance > 1e-18 else len(sums)
    spread = t * math.sqrt(mean * (1 - mean) / size + (t / size / 2) ** 2)
    centre, scale = mean + t * t / size / 2, 1 + t * t / size
    return max(0.0, min(mean, (centre - spread) / scale)), min(
        1.0, max(mean, (centre + spread) / scale)
    )


def difference_interval(
    before: Sums, after: Sums, confidence: float, *, share: bool, jump: float | None
) -> tuple[float, float]:
    """A t interval for the change in the mean, with the two sides paired by deal.

    Where few pairs differ, their variance says too little: with none, it is 0. So the interval
    also makes room for a kind of deal that is too rare to have come up, and that changes the value
    by `jump`. Unless that is given, it is 1 for a `share`, and is otherwise guessed.
    """
    if min(len(before), len(after)) < 2:
        return -math.inf, math.inf
    one, other = _influence(before), _influence(after)
    paired = [other.get(deal, 0) - one.get(deal, 0) for deal in one | other]
    if jump is None:
        jump = 1 if share else _likely_jump(_means(before), _means(after))
    unseen = jump * _unseen(confidence, min(len(before), len(after)))
    reach = math.hypot(_critical(confidence, len(paired)) * math.sqrt(_variance(paired)), unseen)
    change, limit = mean_of(after) - mean_of(before), 1.0 if share else math.inf
    return max(change - reach, -limit), min(change + reach, limit)


def _likely_jump(old: Mapping[int, float], new: Mapping[int, float]) -> float:
    """As much as the values are seen to vary, in so far as the deals all change alike."""
    changes = [new[deal] - old[deal] for deal in old if deal in new]
    spread = max(map(_range, (old.values(), new.values(), changes)))
    return _sameness(changes or [*old.values(), *new.values()]) * (spread or 1)


def _unseen(confidence: float, deals: int) -> float:
    """How common a kind of deal can be that is not among these (Clopper and Pearson's bound)."""
    return 1 - math.pow((1 - confidence) / 2, 1 / deals)


def _sameness(values: Collection[float]) -> float:
    """1 if all the values are the same, falling to 0 where no more than half are."""
    commonest = max(Counter(round(value, 9) for value in values).values())
    return max(0.0, 2 * commonest / len(values) - 1)


def _means(sums: Sums) -> dict[int, float]:
    return {deal: total / count for deal, (total, count) in sums.items()}


def _range(values: Collection[float]) -> float:
    return max(values, default=0) - min(values, default=0)


def _influence(sums: Sums) -> dict[int, float]:
    """How far each deal pulls the mean."""
    mean, count = mean_of(sums), sum(n for _, n in sums.values())
    return {deal: (total - mean * n) / count for deal, (total, n) in sums.items()}


def _variance(influences: list[float]) -> float:
    return math.fsum(each * each for each in influences) * len(influences) / (len(influences) - 1)


def _critical(confidence: float, deals: int) -> float:
    with needs_extra("research"):
        from scipy.special import stdtrit
    return float(stdtrit(deals - 1, (1 + confidence) / 2))
