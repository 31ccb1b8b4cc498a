"""Counts and thresholds in whole sentences."""

from fractions import Fraction

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.votes import Basis, Tally, Threshold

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


def what_it_takes(threshold: Threshold) -> str:
    """A sentence on what a motion needs."""
    share, at_least = threshold.share, threshold.ties_pass
    if threshold.of is Basis.CAST:
        if share == 1:
            return say("It takes all of the votes cast.")
        if share == Fraction(1, 2) and at_least:
            return say("It takes at least half of the votes cast.")
        if share == Fraction(1, 2):
            return say("It takes more than half of the votes cast.")
        if at_least:
            return say("It takes at least {share} of the votes cast.", share=share)
        return say("It takes more than {share} of the votes cast.", share=share)
    if share == 1:
        return say("It takes everyone who may vote.")
    if share == Fraction(1, 2) and at_least:
        return say("It takes at least half of those who may vote.")
    if share == Fraction(1, 2):
        return say("It takes more than half of those who may vote.")
    if at_least:
        return say("It takes at least {share} of those who may vote.", share=share)
    return say("It takes more than {share} of those who may vote.", share=share)
