"""Every majority in the library, decided by exact arithmetic."""

from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from attrs import frozen

from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import SetupError
from civicgames.core.base.speed import constructor, evolve
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value, as_int

C = TypeVar("C", bound=Hashable)


class Choice(StrEnum):
    """A vote on a motion."""

    YES = "yes"
    NO = "no"
    ABSTAIN = "abstain"

    def __repr__(self) -> str:
        return repr(self.value)


class Basis(StrEnum):
    """What a threshold is a share of."""

    ENTITLED = "entitled"
    """All who may vote, so an abstention counts against the motion."""
    CAST = "cast"
    """The votes for and against."""


@frozen
class TieBreak(Value):
    """The two sides' strength once the tie-breaking weights were added."""

    yes: int
    no: int


@frozen(cache_hash=True)
class Threshold(Checked):
    """What a motion needs. The default is more than half of those entitled to vote.

    Attributes:
        share: An exact fraction, above 0 and at most 1.
        of: What it is a share of.
        ties_pass: Whether exactly that share is enough. Unanimity is 1 with ties passing.
    """

    share: Fraction = Fraction(1, 2)
    of: Basis = Basis.ENTITLED
    ties_pass: bool = False

    def check(self) -> None:
        if not 0 < self.share <= 1 or (self.share == 1 and not self.ties_pass):
            raise SetupError(f"A threshold of {self} is impossible.")

    def needed(self, votes: int) -> int:
        """The fewest votes in favour that carry a motion, out of `votes`. Never less than 1."""
        above, below = self.share.as_integer_ratio()
        floor, remainder = divmod(votes * above, below)
        return max(floor, 1) if self.ties_pass and not remainder else floor + 1

    def decide(self, yes: int, no: int, abstain: int = 0) -> "Tally":
        """Decide a motion from its totals."""
        counted = yes + no
        if abstain and self.of is Basis.ENTITLED:
            counted += abstain
        needed = self.needed(counted)
        return _tally(yes, no, abstain, needed, yes >= needed, self)

    def __str__(self) -> str:
        among = "the votes cast" if self.of is Basis.CAST else "those entitled to vote"
        if self.share == 1 and self.ties_pass:
            return f"all of {among}"
        share = "half" if self.share == Fraction(1, 2) else self.share
        return f"{'at least' if self.ties_pass else 'more than'} {share} of {among}"


@frozen
class Tally(Value):
    """A counted vote. `str(tally)` explains it. It holds weighted totals, never who voted how.

    Attributes:
        needed: The weight in favour that the threshold asked for.
        tie_break: The second count, if the first was level and there were weights to break it.
    """

    yes: int
    no: int
    abstain: int
    needed: int
    passed: bool
    threshold: Threshold
    tie_break: TieBreak | None = None

    def __str__(self) -> str:
        counts = f"{self.yes} for, {self.no} against"
        if self.abstain:
            counts += f", {self.abstain} abstaining"
        result = "passes" if self.passed else "fails"
        if self.tie_break:
            second = f"{self.tie_break.yes} to {self.tie_break.no}"
            return f"{counts}, and {second} on the tie-break, so it {result}"
        return f"{counts}; it needs {self.needed} ({self.threshold}), so it {result}"


_tally = constructor(Tally)

MAJORITY = Threshold()
"""More than half of those entitled to vote."""


def tally(
    choices: Sequence[Choice | None],
    threshold: Threshold = MAJORITY,
    *,
    weights: Sequence[int] | None = None,
    tie_weights: Sequence[int] | None = None,
) -> Tally:
    """Count a vote.

    Args:
        choices: One for each voter. `None` stands for someone who is not entitled to vote.
        threshold: What the motion needs.
        weights: What each voter counts for; 1 by default.
        tie_weights: If as many are for as against, each voter adds this to its side, and the
            motion passes only if its side is then the stronger.
    """
    counted = threshold.decide(*_totals(choices, weights))
    if tie_weights is None or counted.yes != counted.no or not counted.yes:
        return counted
    more_yes, more_no, _ = _totals(choices, tie_weights)
    second = TieBreak(counted.yes + more_yes, counted.no + more_no)
    passed = MAJORITY.decide(second.yes, second.no).passed
    return evolve(counted, passed=passed, tie_break=second)


def elect(ballots: Iterable[C | None], threshold: Threshold | None = MAJORITY) -> C | None:
    """The one candidate with the most votes, or `None` on a tie or short of the threshold.

    A ballot of `None` abstains. With a threshold of `None`, the most votes are enough.
    """
    votes: dict[C | None, int] = {}
    for ballot in ballots:
        votes[ballot] = votes.get(ballot, 0) + 1
    abstain = votes.pop(None, 0)
    counts = [*votes.values()]
    yes = max(counts, default=0)
    if counts.count(yes) != 1:
        return None
    if threshold is None or threshold.decide(yes, sum(counts) - yes, abstain).passed:
        return [*votes][counts.index(yes)]
    return None


def _totals(choices: Sequence[Choice | None], weights: Sequence[int] | None) -> list[int]:
    totals = [*map(choices.count, _COLUMNS)]
    if sum(totals) != len(choices):
        stray = next(choice for choice in choices if choice not in _COLUMNS)
        raise SetupError(f"A vote is yes, no or abstain, not {quoted(stray)}.")
    if weights is None:
        return totals[:3]
    if len(weights) != len(choices):
        raise SetupError(f"There are {len(weights)} weights for {len(choices)} voters.")
    for choice, given in zip(choices, weights, strict=True):
        weight = as_int(given)
        if weight is None or weight < 0:
            raise SetupError(f"A weight is a whole number, 0 or more, not {quoted(given)}.")
        if weight != 1:
            totals[_COLUMNS.index(choice)] += weight - 1
    return totals[:3]


_COLUMNS = (Choice.YES, Choice.NO, Choice.ABSTAIN, None)
