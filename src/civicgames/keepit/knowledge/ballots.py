"""Votes that fit the totals of a secret ballot."""

from collections.abc import Sequence
from random import Random

from civicgames.core.base.chance import shuffled
from civicgames.core.votes import Choice
from civicgames.keepit.recall import TotalsSeen


def votes_behind(
    seen: TotalsSeen, weights: Sequence[int], viewer: int | None, rng: Random
) -> tuple[Choice | None, ...]:
    """By seat, random votes of these weights that add up to the totals, with the viewer's own."""
    tally, votes = seen.tally, {}
    totals = {Choice.YES: tally.yes, Choice.NO: tally.no, Choice.ABSTAIN: tally.abstain}
    if viewer is not None and seen.own is not None:
        totals[seen.own] -= weights[viewer]
        votes[viewer] = seen.own
    seats = shuffled([seat for seat, weight in enumerate(weights) if weight], rng)
    voters = [(seat, weights[seat]) for seat in seats if seat != viewer]
    votes |= _adding_up(totals, voters, rng) or {}
    return tuple(map(votes.get, range(len(weights))))


def _adding_up(
    totals: dict[Choice, int], voters: Sequence[tuple[int, int]], rng: Random
) -> dict[int, Choice] | None:
    """Votes by these seats, of these weights, that add up to the totals."""
    if not voters:
        return {}
    seat, weight = voters[0]
    for choice in shuffled([each for each in totals if totals[each] >= weight], rng):
        rest = _adding_up(totals | {choice: totals[choice] - weight}, voters[1:], rng)
        if rest is not None:
            return {seat: choice, **rest}
    return None
