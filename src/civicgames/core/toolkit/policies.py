"""What the games' heuristics share."""

from collections.abc import Container, Sequence
from math import inf
from random import Random
from typing import Any, TypeVar

from civicgames.core.base.errors import SetupError

A = TypeVar("A")


def check_recall(view: Any, phases: Container[str]) -> None:
    """Refuse a view without recall in one of the phases in which a heuristic reads it."""
    if getattr(view, "recall", True) is None and view.phase in phases:
        raise SetupError(
            f'The heuristic reads recall in the phase "{view.phase}", so it needs a view made with '
            "recall=True."
        )


def best_on_a_whim(actions: Sequence[A], merits: Sequence[float], whim: float, rng: Random) -> A:
    """The action of most merit, once each has been given up to `whim` more by chance."""
    best, most = 0, -inf
    for place, merit in enumerate(merits):
        if (felt := merit + whim * rng.random()) > most:
            best, most = place, felt
    return actions[best]
