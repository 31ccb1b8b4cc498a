"""Random choices that come out the same on every Python.

Python promises a stable sequence only of `Random.random()`, so these use nothing else.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def pick(items: Sequence[T], rng: Random) -> T:
    """One of the items, each as likely."""
    return items[int(rng.random() * len(items))]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: rng.random())
