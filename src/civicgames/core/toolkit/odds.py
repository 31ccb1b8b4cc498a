"""Chances, for the games' appraisals of a position."""

from collections.abc import Sequence
from typing import Final

WIN: Final = 4
"""What a win is worth to the search, in points."""


def chance_of(needed: int, weights: Sequence[int], chances: Sequence[float]) -> float:
    """The chance that votes of these weights, each a yes with its own chance, reach a total."""
    totals = {0: 1.0}
    for weight, chance in zip(weights, chances, strict=True):
        after = {total: before * (1 - chance) for total, before in totals.items()}
        for total, before in totals.items():
            after[total + weight] = after.get(total + weight, 0) + before * chance
        totals = after
    return sum([chance for total, chance in totals.items() if total >= needed])
