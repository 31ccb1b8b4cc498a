"""What the games' heuristics share."""

from collections.abc import Container
from typing import Any

from civicgames.core.base.errors import SetupError


def check_recall(view: Any, phases: Container[str]) -> None:
    """Refuse a view without recall in one of the phases in which a heuristic reads it."""
    if getattr(view, "recall", True) is None and view.phase in phases:
        raise SetupError(
            f'The heuristic reads recall in the phase "{view.phase}", so it needs a view made with '
            "recall=True."
        )
