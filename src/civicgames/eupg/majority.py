"""How many parties an amendment needs in order to pass."""

from fractions import Fraction
from typing import Final

from civicgames.core.votes import MAJORITY, Tally, Threshold
from civicgames.eupg.options import Rules

UNANIMITY: Final = Threshold(Fraction(1), ties_pass=True)


def threshold(rules: Rules, parties: int) -> Threshold:
    """More than half of the parties must support an amendment, or by option all of three."""
    return UNANIMITY if rules.three_to_pass and parties == 3 else MAJORITY


def vote(rules: Rules, parties: int, supporters: int) -> Tally:
    """Count the vote on an amendment. To oppose it weighs no more than to place nothing."""
    return threshold(rules, parties).decide(yes=supporters, no=parties - supporters)


def votes_missing(rules: Rules, parties: int, supporters: int) -> int:
    """How many more parties must support an amendment for it to pass."""
    tally = vote(rules, parties, supporters)
    return 0 if tally.passed else tally.needed - supporters
