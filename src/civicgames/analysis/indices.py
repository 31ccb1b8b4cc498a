"""Two exact measures of power in a weighted vote. Both count when a voter turns a loss to a win."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice
from math import factorial, gcd
from typing import Final

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int

MOST_VOTERS: Final = 200
MOST_WORK: Final = 20_000_000
"""The most that `voters² * min(quota, 2 ** voters)` may be, once a common factor is taken out."""


def banzhaf(weights: Iterable[int], quota: int) -> tuple[Fraction, ...]:
    """Each voter's share of all the cases in which one vote decides. The shares sum to 1.

    `quota` is the weight that passes a motion.

    Raises:
        SetupError: For a quota that no coalition reaches or every one does, or too large a vote.
    """
    swings = [sum(by_size.values()) for by_size in _swings(weights, quota)]
    return tuple(Fraction(count, sum(swings)) for count in swings)


def shapley_shubik(weights: Iterable[int], quota: int) -> tuple[Fraction, ...]:
    """How often each voter tips the vote, over every order of joining it. The shares sum to 1.

    It takes the same arguments as `banzhaf`, and raises the same errors.
    """
    swings = _swings(weights, quota)
    return tuple(share_of_orders(by_size, len(swings)) for by_size in swings)


def share_of_orders(swings: Mapping[int, int], voters: int) -> Fraction:
    """A voter's Shapley-Shubik share, from how many coalitions of each size it turns to a win."""
    orders = (
        count * factorial(size) * factorial(voters - 1 - size) for size, count in swings.items()
    )
    return Fraction(sum(orders), factorial(voters))


def _swings(given_weights: Iterable[int], given_quota: int) -> list[Counter[int]]:
    """For each voter, by size, the losing coalitions of others that would win with it."""
    weights, quota = _checked(given_weights, given_quota)
    losing = Counter({(0, 0): 1})  # How many coalitions there are of each size and weight.
    for weight in weights:
        for (size, total), count in list(losing.items()):
            if total + weight < quota:
                losing[size + 1, total + weight] += count

    smallest_first = sorted(losing.items())
    swings: dict[int, Counter[int]] = {}
    for weight in set(weights):
        swings[weight] = Counter()
        without_voter: dict[tuple[int, int], int] = {}
        for (size, total), count in smallest_first:
            with_voter = without_voter.get((size - 1, total - weight), 0)
            without_voter[size, total] = count - with_voter
            if total + weight >= quota and count > with_voter:
                swings[weight][size] += count - with_voter
    return [swings[weight] for weight in weights]


def _checked(given: Iterable[int], given_quota: int) -> tuple[list[int], int]:
    """The weights and the quota as plain ints, without a common factor."""
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping | Set):
        raise SetupError(f"Give the weights as a list, one for each voter, not {quoted(given)}.")
    weights = []
    for each in islice(given, MOST_VOTERS + 1):
        weight = as_int(each)
        if weight is None or weight < 0:
            raise SetupError(f"A weight is a whole number, 0 or more, not {quoted(each)}.")
        weights.append(weight)
    if len(weights) > MOST_VOTERS:
        raise SetupError(f"There are more voters than the limit of {MOST_VOTERS}.")
    quota = as_int(given_quota)
    if quota is None or not 1 <= quota <= sum(weights):
        raise SetupError(
            "The quota is a whole number from 1 to the sum of the weights, "
            f"{quoted(sum(weights))}, not {quoted(given_quota)}."
        )
    factor = gcd(*weights)
    quota = -(-quota // factor)
    if len(weights) ** 2 * min(quota, 2 ** len(weights)) > MOST_WORK:
        raise SetupError(
            f"{len(weights)} voters with a quota of {quoted(given_quota)} are past the limit. "
            f"Round the weights, so that the quota is at most {MOST_WORK // len(weights) ** 2}."
        )
    return [weight // factor for weight in weights], quota
