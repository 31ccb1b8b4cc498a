"""Counts and thresholds in whole sentences."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.votes import Tally

say = Phrasebook("core")


def count_of(tally: Tally) -> str:
    """A sentence with the votes for and against."""
    if not tally.abstain:
        return say("Votes: {yes} for, {no} against.", yes=tally.yes, no=tally.no)
    return say(
        "Votes: {yes} for, {no} against, {abstain} abstaining.",
        yes=tally.yes,
        no=tally.no,
        abstain=tally.abstain,
    )
