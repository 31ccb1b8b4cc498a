"""What the table can agree on before a game."""

from fractions import Fraction
from typing import Final

from attrs import frozen

from civicgames.core.bases import BaseRules
from civicgames.core.votes import MAJORITY, Threshold

_UNANIMITY: Final = Threshold(Fraction(1), ties_pass=True)

PLAYERS: Final = range(3, 17)


@frozen(kw_only=True)
class Rules(BaseRules):
    """EUPG's options.

    Attributes:
        three_to_pass: Whether an amendment needs three supporters even when only three parties
            play. Otherwise it needs more than half: 2 of 3. Among four parties both come to 3.
    """

    three_to_pass: bool = False


def threshold(rules: Rules, parties: int) -> Threshold:
    """What an amendment needs among so many parties."""
    return _UNANIMITY if rules.three_to_pass and parties == 3 else MAJORITY


def votes_missing(rules: Rules, parties: int, supporters: int) -> int:
    """How many more parties an amendment needs. To oppose it weighs no more than to abstain."""
    tally = threshold(rules, parties).decide(yes=supporters, no=parties - supporters)
    return 0 if tally.passed else tally.needed - supporters
