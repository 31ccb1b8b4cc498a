"""Whatever one shipped law does to another is declared here, and a card's text tells of it.

Every pair is passed, in both orders. If a new card fails here, say on a card what happens, and
add those words to the right table.
"""

import re
from functools import cache
from itertools import permutations, product

import pytest

from civicgames import keepit
from civicgames.keepit import Basis, Threshold
from tests.keepit.trials import BLANKS, card_of, passed, rules_found

PACK = keepit.default_pack()
TEXTS = {
    **{law.id: law.text for law in PACK.laws if not law.readings},
    **{f"{law.id}/{n}": each.text for law in PACK.laws for n, each in enumerate(law.readings)},
}
ENFORCED = [law for law in TEXTS if not PACK.law(card_of(law)).is_table_law]
LONGEST_TEXT = 280

THRESHOLDS = """supermajority unanimous-consent benefit-of-the-doubt present-and-voting filibuster
    minority-rule majority-rule"""
NEW_ORDERS = "swing-of-the-pendulum chosen-heir free-elections conclave"
PICKING = "handpicked-voters emergency-powers/2"
VOTE_LOST = "ostracism impartial-chair property-qualification"
OPEN_HANDS = "freedom-of-information open-government/1"
DECREES = "executive-decree emergency-powers/1 private-law"
VETOES = "presidential-veto tribune-of-the-people upper-house"

OPPOSITES = [
    (THRESHOLDS, THRESHOLDS),
    (NEW_ORDERS, f"{NEW_ORDERS} rotation-in-office"),
    (PICKING, "right-to-vote"),
    (f"{PICKING} {VOTE_LOST}", "universal-suffrage bill-of-rights"),
    ("weight-of-office small-states strongman money-talks", "one-person-one-vote"),
    ("roll-call open-government/0", "secret-ballot"),
    (OPEN_HANDS, "right-to-privacy bill-of-rights"),
    (DECREES, "separation-of-powers"),
    ("hundred-days emergency-powers/0", "limited-government"),
    ("austerity", "think-tank"),
    ("eminent-domain land-reform", "property-rights"),
]
"""Laws whose words cannot both hold. The rulebook says that the newer turns the older facedown."""

RIVALS = [
    *[(law, "any other veto", VETOES) for law in VETOES.split()],
    *[(law, "any other law that skips the vote", DECREES) for law in DECREES.split()],
    ("presidential-veto", "The Last Word", "the-last-word"),
    ("the-last-word", "Presidential Veto", "presidential-veto"),
    ("impartial-chair", "Weight of Office and Strongman", "weight-of-office strongman"),
    ("weight-of-office", "Impartial Chair and Strongman", "impartial-chair strongman"),
    ("strongman", "Impartial Chair and Weight of Office", "impartial-chair weight-of-office"),
    ("impeachment", "No Confidence", "no-confidence"),
    ("no-confidence", "Impeachment", "impeachment"),
    ("mandate", "No Re-election", "no-re-election"),
    ("no-re-election", "Mandate", "mandate"),
    ("repeal", "Judicial Review", "judicial-review"),
    ("judicial-review", "Repeal", "repeal"),
    ("eminent-domain", "Land Reform", "land-reform"),
    ("land-reform", "Eminent Domain", "eminent-domain"),
    ("early-dissolution", "Long Parliament", "long-parliament"),
    ("long-parliament", "Early Dissolution", "early-dissolution"),
    ("gag-rule", "Freedom of Speech", "freedom-of-speech"),
    ("dignity-of-the-office", "Freedom of Speech", "freedom-of-speech"),
    ("freedom-of-speech", "Gag Rule and Dignity of the Office", "gag-rule dignity-of-the-office"),
]
"""A law, the words on it, and the laws that it turns facedown though both could seem to hold."""

OVERLAPS = [
    ("weight-of-office", "If the President may vote", "ostracism property-qualification"),
    ("strongman", "If the President may vote", "ostracism property-qualification"),
    ("small-states", "each voter", "impartial-chair property-qualification"),
    ("small-states", "on top of any other extra weight", "weight-of-office strongman"),
    ("money-talks", "each voter", VOTE_LOST),
    ("ostracism", "A card with no voters fails", "impartial-chair property-qualification"),
    ("the-last-word", "A vetoed card is voted on again", "tribune-of-the-people upper-house"),
    ("fast-track", "if the term has an action left", "limited-government"),
    ("hundred-days", "up to three", "eternity-clause"),
    ("civil-service", "draws a card", "executive-decree private-law"),
    ("mandate", "before any election, heir or rotation", NEW_ORDERS),
    ("term-limits", "is barred from office", "mandate"),
    ("term-limits", "even if elected or named", "chosen-heir free-elections conclave"),
    ("no-re-election", "even if elected", "free-elections conclave"),
    *[
        (law, "not entrenched", "strongman separation-of-powers bill-of-rights eternity-clause")
        for law in ("repeal", "judicial-review")
    ],
]
"""A law, the words on it, and the laws beside which one of the two plays otherwise than alone."""

NOTHING_ALONE = """majority-rule right-to-vote universal-suffrage one-person-one-vote
    rotation-in-office right-to-privacy property-rights the-last-word term-limits no-re-election"""
"""These restate a base rule, or matter only beside another law."""


def pairs(ones, others):
    return {
        (one, other)
        for one, other in product(ones.split(), others.split())
        if card_of(one) != card_of(other)
    }


@cache
def turned_facedown():
    """Each newer law and older law, such that the newer turns the older facedown."""
    everything = " ".join(TEXTS)
    return {
        (newer, older)
        for older, newer in pairs(everything, everything)
        if not keepit.view(passed(older, newer), None).laws[0].faceup
    }


@cache
def alone(first=BLANKS[0], second=BLANKS[1]):
    return rules_found(passed(first, second))


def overlap(first, second):
    """Whether together they give any answer that is not simply the sum of what each does."""
    base, together = alone(), rules_found(passed(first, second))
    each_alone = alone(first=first), alone(second=second)
    for question in set(together).intersection(base, *each_alone):
        changes = [each[question] for each in each_alone if each[question] != base[question]]
        if any(together[question] != answer for answer in changes or [base[question]]):
            return True
    return False


def test_every_law_that_turns_another_facedown_is_declared():
    opposites = {pair for one, other in OPPOSITES for pair in pairs(one, other) | pairs(other, one)}
    rivals = {pair for law, _, others in RIVALS for pair in pairs(law, others)}
    assert turned_facedown() == opposites | rivals


@pytest.mark.slow
def test_every_law_that_changes_what_another_does_is_declared():
    found = {
        frozenset(pair)
        for pair in permutations(ENFORCED, 2)
        if pairs(*pair) - turned_facedown() and overlap(*pair)
    }
    assert found == {frozenset(pair) for law, _, others in OVERLAPS for pair in pairs(law, others)}


def test_the_trials_notice_every_law_that_changes_a_rule():
    assert {law for law in ENFORCED if alone(first=law) == alone()} == set(NOTHING_ALONE.split())


def test_the_cards_say_what_is_declared():
    for law, words, _ in OVERLAPS:
        assert words in TEXTS[law], law
    for law, words, _ in RIVALS:
        assert words in TEXTS[law].partition("Passing this turns")[2], law


def test_a_law_that_sounds_safe_says_that_a_new_law_can_undo_it():
    entrenched = {older for _, older in turned_facedown() if "is entrenched" in TEXTS[older]}
    assert entrenched == {"strongman", "separation-of-powers", "bill-of-rights"}
    for law in [*entrenched, "universal-suffrage"]:
        assert re.search(r"[Aa] new law [^.]* facedown", TEXTS[law]), law


def same_as_a_majority(threshold):
    """The words for when a threshold asks for just a simple majority, with 2 to 8 votes."""
    if threshold.of is Basis.CAST:
        return "If nobody abstains"
    sizes = [n for n in keepit.PLAYERS if threshold.needed(n) == n // 2 + 1]
    if sizes == [3, 5, 7]:
        return "With an odd number of"
    return sizes and "With " + " or ".join(", ".join(map(str, sizes)).rsplit(", ", 1))


@pytest.mark.parametrize("law", ENFORCED)
def test_a_threshold_says_when_it_is_only_a_simple_majority(law):
    rules = keepit.view(passed(law, BLANKS[1]), None).constitution
    thresholds = {rules.threshold, rules.override, rules.election, rules.flip_vote}
    thresholds.add(rules.impeach and rules.impeach.needs)
    due = [same_as_a_majority(each) for each in thresholds - {None, Threshold()}]
    said = re.findall(r"\. ([^.]*?)(?: votes in all| players)?, that is a simple", TEXTS[law])
    assert said == list(filter(None, due))


def test_no_card_is_long():
    assert max(map(len, TEXTS.values())) <= LONGEST_TEXT
