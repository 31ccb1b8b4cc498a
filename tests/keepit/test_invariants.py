"""The rulebook's invariants, each a named property: the majorities, then whole games."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from civicgames import keepit
from civicgames.keepit import (
    Accuse,
    Bar,
    Basis,
    CallVote,
    Elect,
    ElectionCounted,
    EndTerm,
    Flip,
    Offer,
    Pass,
    Phase,
    Power,
    Present,
    Reading,
    Redraw,
    TermBegan,
    Threshold,
    UsePower,
    Vote,
    VoteCounted,
    effects,
)
from tests.keepit.table import Table, law

HALF = Fraction(1, 2)
NAMED_THRESHOLDS = {
    effects.SimpleMajority(): Threshold(HALF, Basis.ENTITLED, ties_pass=False),
    effects.TiesPass(): Threshold(HALF, Basis.ENTITLED, ties_pass=True),
    effects.MajorityOfVotesCast(): Threshold(HALF, Basis.CAST, ties_pass=False),
    effects.TwoThirds(): Threshold(Fraction(2, 3), Basis.ENTITLED, ties_pass=True),
    effects.Unanimity(): Threshold(Fraction(1), Basis.ENTITLED, ties_pass=True),
}
FRANCHISES = {
    "president": effects.PresidentLosesVote(),
    "leaders": effects.LeaderLosesVote(),
    "lawless": effects.NoLawNoVote(),
    "barred": effects.PresidentPicksVoters(),
}
"""Who loses the vote, and by which effect."""

VAGUE = law("vague", readings=[Reading(text="One."), Reading(text="Two.")])

tables = st.sampled_from(keepit.PLAYERS)
weights = st.integers(1, 5)
ballots = st.text("yyyna", min_size=8, max_size=8)
thresholds = st.builds(
    lambda share, basis, ties: Threshold(share, basis, ties or share == 1),
    st.sampled_from(sorted({Fraction(n, d) for d in range(1, 7) for n in range(1, d + 1)})),
    st.sampled_from(Basis),
    st.booleans(),
)


def some_seats(players):
    return st.sets(st.integers(0, players - 1))


def carries(threshold, yes, no, abstain):
    bar = threshold.share * (yes + no if threshold.of is Basis.CAST else yes + no + abstain)
    return yes > 0 and (yes >= bar if threshold.ties_pass else yes > bar)


def assert_counted(table, choices, weights, threshold):
    """Cast these votes, check the count, and give whether the motion carried."""
    if any(weights):
        assert list(table.view().motion.weights) == weights
        table.vote(choices)
    totals = [sum(w for w, c in zip(weights, choices, strict=False) if c == each) for each in "yna"]
    tally = table.last(VoteCounted).tally
    assert [tally.yes, tally.no, tally.abstain] == totals
    assert tally.passed == carries(threshold, *totals)
    return tally.passed


def under_charter(data, *clauses):
    """A table at which some seats have passed a law, and seat 0 then one with these effects.

    Gives the table and the score of each seat.
    """
    players = data.draw(tables, label="players")
    owners = data.draw(some_seats(players), label="owners")
    table = Table("charter", players=players, extra=[law("charter", *clauses)])
    for seat in sorted(owners):
        table.enact(table.hand(seat)[-1])
    table.enact("charter")
    return table, [(seat in owners) + (seat == 0) for seat in range(players)]


# Majorities


@given(tables, ballots)
def test_a_card_passes_only_if_more_than_half_of_the_players_vote_for_it(players, choices):
    table = Table("mandate", players=players).put("mandate", choices)
    passed = 2 * choices[:players].count("y") > players
    assert "mandate" in (table.faceup if passed else table.view().discards)
