"""Gaffke's confidence bound for the mean of bounded values.

The sample gets one more point, at the highest value possible. The bound is a quantile of the mean
of all these points under uniform Dirichlet weights (Gaffke 2005; Learned-Miller and Thomas 2019).
For values of 0 and 1 it is Clopper and Pearson's bound.

The quantile comes from the saddlepoint approximation, in Barndorff-Nielsen's form r*. So no random
numbers are drawn, and the work grows only with the number of different values.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

from civicgames.core.base.extras import needs_extra

_Gaps = Sequence[tuple[float, int]]
"""How far each value is below the highest possible, from 0 to 1, and how often it came up."""


def upper_bound(sample: Mapping[float, int], highest: float, risk: float) -> float:
    """A number that the true mean exceeds with a chance of at most `risk`, which is under a half.

    `sample` says how often each value came up. No value can be above `highest`.
    """
    with needs_extra("research"):
        from scipy.optimize import brentq
    width = highest - min(sample)
    if width <= 0 or math.isinf(width):
        return highest
    gaps = [(0.0, 1), *((max(0.0, highest - value) / width, n) for value, n in sample.items())]
    wanted = -NormalDist().inv_cdf(risk)

    def excess(log_offset: float) -> float:
        return _saddlepoint(gaps, math.exp(log_offset))[1] - wanted

    # These offsets give a normal score of over 10, and a point just above the mean.
    mean = math.fsum(gap * n for gap, n in gaps) / sum(n for _, n in gaps)
    far, near = -70.0, math.log(100 * math.sqrt(math.fsum((g - mean) ** 2 * n for g, n in gaps)))
    found = near if excess(near) >= 0 else brentq(excess, far, near, xtol=1e-10)
    return highest - width * _saddlepoint(gaps, math.exp(found))[0]


def _saddlepoint(gaps: _Gaps, offset: float) -> tuple[float, float]:
    """A mean gap, and the normal score of the chance that Dirichlet weights give a smaller one.

    At a saddlepoint, each point's weight is in proportion to 1 / (offset + gap). So searching over
    the offset visits every mean, with no equation to solve for each.
    """
    size = sum(n for _, n in gaps)
    scale = size / math.fsum(n / (offset + gap) for gap, n in gaps)
    mean = deviance = variance = 0.0
    for gap, n in gaps:
        weight = scale / (offset + gap)
        mean += n * weight * gap / size
        deviance += 2 * n * (weight - 1 - math.log(weight))
        variance += n * (weight - 1) ** 2
    root = math.sqrt(deviance)
    return mean, root + math.log(math.sqrt(variance) / root) / root
