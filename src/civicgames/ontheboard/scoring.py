"""The rulebook's "Who wins?"."""

from typing import Final

from civicgames.core.scoring import Outcome, Points, score
from civicgames.ontheboard.events import LawDefeated, LawEnacted
from civicgames.ontheboard.state import Phase, State

REASONS: Final = ("all-laws-decided",)
"""Every reason that an outcome can have."""


def outcome(state: State) -> Outcome | None:
    """The result once every law is decided. The most points win, and ties are shared."""
    if state.phase is not Phase.OVER:
        return None
    lines: list[list[Points]] = [[] for _ in state.scores]

    def credit(paid: tuple[int, ...], reason: str, law: str) -> None:
        for seat, points in enumerate(paid):
            if points:
                lines[seat].append(Points(points, reason, law))

    for event in state.history:
        if isinstance(event, LawEnacted):
            credit(event.charter_points, "supported", event.law)
            credit(event.commissioner_points, "commissioner", event.law)
        elif isinstance(event, LawDefeated):
            credit(event.charter_points, "opposed", event.law)
    return score(lines, "all-laws-decided")
