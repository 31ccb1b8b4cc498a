"""The two power indices, against their definitions and against published cases."""

from fractions import Fraction
from itertools import combinations, count, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import SetupError
from civicgames.analysis import banzhaf, shapley_shubik

both = pytest.mark.parametrize("index", [banzhaf, shapley_shubik])


@st.composite
def votes(draw):
    weights = draw(st.lists(st.integers(0, 12), min_size=1, max_size=6).filter(any))
    return weights, draw(st.integers(1, sum(weights)))


def shares(counts):
    return tuple(Fraction(each, sum(counts)) for each in counts)


@given(votes())
def test_banzhaf_counts_every_swing(vote):
    weights, quota = vote
    swings = [0] * len(weights)
    for size in range(len(weights) + 1):
        for coalition in combinations(range(len(weights)), size):
            total = sum(weights[voter] for voter in coalition)
            for voter in coalition:
                swings[voter] += total - weights[voter] < quota <= total
    assert banzhaf(weights, quota) == shares(swings)


@given(votes())
def test_shapley_shubik_counts_the_pivot_of_every_order(vote):
    weights, quota = vote
    pivots = [0] * len(weights)
    for order in permutations(range(len(weights))):
        total = 0
        for voter in order:
            pivots[voter] += total < quota <= total + weights[voter]
            total += weights[voter]
    assert shapley_shubik(weights, quota) == shares(pivots)


def test_the_council_of_1958():
    weights = [4, 4, 4, 2, 2, 1]
    assert shapley_shubik(weights, 12) == (*[Fraction(7, 30)] * 3, *[Fraction(3, 20)] * 2, 0)
    assert banzhaf(weights, 12) == (*[Fraction(5, 21)] * 3, *[Fraction(1, 7)] * 2, 0)


def test_the_security_council():
    """Five vetoes and nine votes of fifteen are the weights 7 and 1 with a quota of 39."""
    power = shapley_shubik([7] * 5 + [1] * 10, 39)
    assert (power[0], power[-1]) == (Fraction(421, 2145), Fraction(4, 2145))


@both
def test_twenty_seven_voters_and_huge_weights(index):
    nice = [29] * 4 + [27, 27, 14, 13] + [12] * 5 + [10] * 3 + [7] * 5 + [4] * 5 + [3]
    power = index(np.array(nice), np.int64(255))
    assert sum(power) == 1
    assert list(power) == sorted(power, reverse=True)
    assert index([83_000_001, 68_000_000, 59_000_000], 105_000_001) == (Fraction(1, 3),) * 3
    assert index([each * 10**9 for each in nice], 254 * 10**9 + 1) == power


@both
@pytest.mark.parametrize(
    ("weights", "quota", "cause"),
    [
        ([1, 2], 4, "from 1 to the sum of the weights, 3"),
        ([1, 2], 0, "from 1 to"),
        ([1, 2], 2.0, "whole number"),
        ([1, 2], True, "whole number"),
        ([], 1, "from 1 to"),
        ([1, -2], 1, "0 or more"),
        ([1, 0.5], 1, "0 or more"),
        ({"a": 1}, 1, "as a list"),
        (None, 1, "as a list"),
        (count(), 1, "limit of 200"),
        (range(10**6, 10**6 + 60), 30 * 10**6, "Round the weights"),
    ],
)
def test_what_is_no_vote_or_too_large_is_refused(index, weights, quota, cause):
    with pytest.raises(SetupError, match=cause):
        index(weights, quota)
