"""Confidence intervals in which all the games of one deal count as one unit."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import frozen

from civicgames.research.gaffke import upper_bound


@frozen
class Sample:
    """The values of one group, deal by deal.

    Attributes:
        sums: For each deal, the total of its values and how many there were.
        most: The most values that one deal could give the group.
    """

    sums: Mapping[int, tuple[float, int]]
    most: int

    @property
    def count(self) -> int:
        """How many values there are."""
        return sum(n for _, n in self.sums.values())

    @property
    def mean(self) -> float:
        """The mean of all the values."""
        return math.fsum(total for total, _ in self.sums.values()) / self.count


@frozen
class Range:
    """The lowest and the highest that a value can be.

    Attributes:
        seen: Whether an end was taken from the sample, so that a rare deal may lie beyond it.
    """

    low: float
    high: float
    seen: bool = False

    @staticmethod
    def of(values: Iterable[float]) -> "Range":
        """The range seen in these values. Those that are not finite are left out."""
        finite = [value for value in values if math.isfinite(value)]
        return Range(min(finite, default=0), max(finite, default=0), seen=True)

    def holding(self, other: "Range") -> "Range":
        """This range, widened if values were seen outside it by more than a rounding error."""
        slack = 1e-9 * max(abs(other.low), abs(other.high))
        if self.low - slack <= other.low and other.high <= self.high + slack:
            return self
        return Range(min(self.low, other.low), max(self.high, other.high), seen=True)

    def less(self, other: "Range") -> "Range":
        """The range of a value in this range less one in the other."""
        return Range(self.low - other.high, self.high - other.low, self.seen or other.seen)


def interval(sample: Sample, possible: Range, confidence: float) -> Range:
    """Gaffke's interval for the mean of values that lie in the `possible` range."""
    influences, extreme = _influences(sample, possible)
    return _around(sample.mean, influences, extreme, possible, confidence)


def changes(before: Sample, after: Sample) -> Sample | None:
    """The change in each deal, or `None` unless both sides have as many values in every deal."""
    old, new = before.sums, after.sums
    if old.keys() != new.keys() or any(old[deal][1] != new[deal][1] for deal in old):
        return None
    sums = {deal: (new[deal][0] - total, n) for deal, (total, n) in old.items()}
    return Sample(sums, max(before.most, after.most))


def difference_interval(
    before: Sample, after: Sample, old_range: Range, new_range: Range, confidence: float
) -> Range:
    """Gaffke's interval for the change in the mean, with the two sides paired by deal.

    The sides need not have the same deals. A deal affects only the mean of a side that has it.
    """
    (old, old_extreme), (new, new_extreme) = (
        _influences(before, old_range),
        _influences(after, new_range),
    )
    influences = {deal: new.get(deal, 0) - old.get(deal, 0) for deal in old | new}
    change, extreme = after.mean - before.mean, new_extreme.less(old_extreme)
    return _around(change, influences, extreme, new_range.less(old_range), confidence)


def _influences(sample: Sample, possible: Range) -> tuple[dict[int, float], Range]:
    """Each deal's influence on the mean, and the range that any deal's influence could have.

    Where deals have unequal numbers of values, the mean is a ratio, and the influences are its
    linear approximation, as in a cluster-robust variance.
    """
    mean, count = sample.mean, sample.count
    influences = {deal: (total - mean * n) / count for deal, (total, n) in sample.sums.items()}
    share = sample.most / count
    return influences, Range((possible.low - mean) * share, (possible.high - mean) * share)


def _around(
    mean: float, influences: Mapping[int, float], extreme: Range, possible: Range, confidence: float
) -> Range:
    """The interval around a mean, from each deal's influence and the range of any deal's."""
    if not math.isfinite(mean):
        return Range(math.nan, math.nan, possible.seen)
    deals, risk = len(influences), (1 - confidence) / 2
    if possible.seen and deals < 2:
        return Range(-math.inf, math.inf, seen=True)
    above = deals * upper_bound(Counter(influences.values()), extreme.high, risk)
    below = deals * upper_bound(
        Counter(-influence for influence in influences.values()), -extreme.low, risk
    )
    low, high = max(mean - below, possible.low), min(mean + above, possible.high)
    return Range(float(min(low, mean)), float(max(high, mean)), possible.seen)
