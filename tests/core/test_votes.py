from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import SetupError
from civicgames.core import MAJORITY, Basis, Choice, Threshold, elect, tally

YES, NO, ABSTAIN = Choice
SHARES = [Fraction(1, 3), Fraction(1, 2), Fraction(3, 5), Fraction(2, 3), Fraction(1)]
THRESHOLDS = [
    Threshold(*each) for each in product(SHARES, Basis, [False, True]) if each[0] < 1 or each[2]
]
voters = st.lists(st.tuples(st.sampled_from([*Choice, None]), st.integers(0, 5)), max_size=12)
thresholds = st.sampled_from(THRESHOLDS)


def count(electorate, threshold=MAJORITY):
    return tally([c for c, _ in electorate], threshold, weights=[w for _, w in electorate])


def brute_force(electorate, threshold):
    papers = [choice for choice, weight in electorate for _ in range(weight) if choice]
    if threshold.of == "cast":
        papers = [paper for paper in papers if paper != "abstain"]
    if "yes" not in papers:
        return False
    share = Fraction(papers.count("yes"), len(papers))
    return share > threshold.share or (share == threshold.share and threshold.ties_pass)


@pytest.mark.parametrize("size", range(9))
def test_agreement_with_brute_force_on_every_electorate(size):
    for threshold in THRESHOLDS:
        verdicts = {}
        for choices in product(Choice, repeat=size):
            kind = tuple(sorted(choices))
            if kind not in verdicts:
                verdicts[kind] = brute_force([(c, 1) for c in choices], threshold)
            assert tally(choices, threshold).passed == verdicts[kind]
        for weighted in combinations_with_replacement([*product(Choice, [1, 2])], size):
            assert count(weighted, threshold).passed == brute_force(weighted, threshold)


@given(voters, thresholds, st.data())
def test_anonymity(electorate, threshold, data):
    assert count(data.draw(st.permutations(electorate)), threshold) == count(electorate, threshold)


@given(voters, thresholds)
def test_monotonicity(electorate, threshold):
    before = count(electorate, threshold).passed
    assert before == brute_force(electorate, threshold)
    for place, (choice, weight) in enumerate(electorate):
        for kinder in {NO: [ABSTAIN, YES], ABSTAIN: [YES], None: [YES]}.get(choice, []):
            changed = [*electorate[:place], (kinder, weight), *electorate[place + 1 :]]
            assert count(changed, threshold).passed >= before


@given(voters, st.sampled_from(Basis))
def test_a_motion_and_its_opposite_never_both_pass(electorate, basis):
    opposite = [({YES: NO, NO: YES}.get(choice, choice), weight) for choice, weight in electorate]
    strict = Threshold(of=basis)
    assert not (count(electorate, strict).passed and count(opposite, strict).passed)


def test_arithmetic_is_exact_beyond_floats():
    two_thirds = Threshold(Fraction(2, 3), ties_pass=True)
    assert two_thirds.decide(2 * 10**20, 10**20).passed
    assert not two_thirds.decide(2 * 10**20 - 1, 10**20).passed


def test_a_tally_explains_itself():
    assert str(tally([YES, YES, NO, ABSTAIN, None])) == (
        "2 for, 1 against, 1 abstaining; it needs 3 (more than half of those entitled to vote), "
        "so it fails"
    )
    assert str(tally([YES, YES, NO], Threshold("2/3", "cast", ties_pass=True))) == (
        "2 for, 1 against; it needs 2 (at least 2/3 of the votes cast), so it passes"
    )
    assert str(Threshold(1, ties_pass=True)) == "all of those entitled to vote"


def test_tie_weights_count_only_in_a_tie_and_a_second_tie_fails():
    broken = tally([YES, NO], tie_weights=[3, 2])
    assert str(broken) == "1 for, 1 against, and 4 to 3 on the tie-break, so it passes"
    assert (broken.abstain, broken.needed, broken.threshold) == (0, 2, MAJORITY)
    assert not tally([YES, NO], tie_weights=[2, 2]).passed
    assert tally([YES, NO, NO], tie_weights=[9, 1, 1]) == tally([YES, NO, NO])
    assert tally([ABSTAIN], tie_weights=[1]).tie_break is None


def test_elections():
    assert elect("aab") == elect("a") == "a"
    assert elect("aabb") is elect("aabc") is elect("") is elect(["a", None, None]) is None
    assert elect("aabc", None) == elect(["a", None], Threshold(of="cast")) == "a"
    assert elect("aabbc", None) is elect("ab", Threshold(ties_pass=True)) is None
    two_thirds = Threshold(Fraction(2, 3), ties_pass=True)
    assert (elect("aab", two_thirds), elect("aaabb", two_thirds)) == ("a", None)


@pytest.mark.parametrize("share", [0, 1, Fraction(3, 2), 0.5, True, "half", "1/0"])
def test_impossible_and_inexact_thresholds(share):
    with pytest.raises(SetupError, match=r"impossible|exact fraction"):
        Threshold(share)


@pytest.mark.parametrize(
    ("choices", "weights", "cause"),
    [
        ([YES], [-1], "0 or more"),
        ([YES], [1.0], "whole"),
        ([YES], [], "0 weights for 1"),
        ([NO, True], None, "not True"),
    ],
)
def test_bad_ballots(choices, weights, cause):
    with pytest.raises(SetupError, match=cause):
        tally(choices, weights=weights)
