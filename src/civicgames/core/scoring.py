"""Points, where they came from, and who won."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from attrs import frozen

from civicgames.core.base.display import Drawable
from civicgames.core.base.values import Value

STOPPED: Final = "stopped"
"""The reason of the outcome of a match that the host ended early."""


@frozen
class Points(Value):
    """One line of a score.

    Attributes:
        points: How many; negative for a penalty.
        reason: A stable code for the rule that gave them.
        subject: The id of the card that they were for, if any. In the total of a campaign or a
            series, the reason is `game` and this is its number, from 1.
    """

    points: int
    reason: str
    subject: str | None = None


@frozen(kw_only=True, repr=False)
class Outcome(Drawable):
    """How a game ended.

    Attributes:
        scores: A score for each seat. Teammates have the same.
        winners: The winning seats, in ascending order.
        reason: A stable code for why the game ended.
        breakdown: For each seat, the lines that add up to its score.
        tie_break: The code of the tie-break that last narrowed the winners, if one did.
        tie_break_counts: What that tie-break counted for each seat.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    breakdown: tuple[tuple[Points, ...], ...]
    tie_break: str | None = None
    tie_break_counts: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return f"Outcome(scores={self.scores}, winners={self.winners}, reason={self.reason!r})"


def score(
    breakdown: Iterable[Iterable[Points]],
    reason: str,
    tie_breaks: Mapping[str, Sequence[int]] | None = None,
) -> Outcome:
    """Add up each seat's points and find the winners.

    Each tie-break, in order, gives a number for each seat, and the highest stay in. Seats that
    are still level share the win: the order of seats never decides.
    """
    lines = tuple([tuple(each) for each in breakdown])
    scores = tuple([sum([line.points for line in each]) for each in lines])
    winners = leaders(scores, range(len(scores)))
    decisive: str | None = None
    counts: tuple[int, ...] = ()
    for name, measure in (tie_breaks or {}).items():
        ahead = leaders(measure, winners)
        if ahead != winners:
            winners, decisive, counts = ahead, name, tuple(measure)
    return Outcome(
        scores=scores,
        winners=winners,
        reason=reason,
        breakdown=lines,
        tie_break=decisive,
        tie_break_counts=counts,
    )


def leaders(measure: Sequence[int], among: Sequence[int]) -> tuple[int, ...]:
    """Those of `among` whose measure is highest."""
    best = max([measure[seat] for seat in among])
    return tuple([seat for seat in among if measure[seat] == best])
