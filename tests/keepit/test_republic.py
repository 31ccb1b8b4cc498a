"""The marks of a republic follow the clauses, under any card's name."""

import pytest

from civicgames import SetupError, keepit
from civicgames.core.base.annotations import members
from civicgames.keepit import LostMark, Mark, Republic, effects, republic
from tests.keepit.table import Table, law
from tests.keepit.test_vocabulary import example

TAKEN_BY = {
    Mark.EVERYONE_VOTES: "handpicked-voters impartial-chair ostracism property-qualification",
    Mark.VOTES_COUNT_ALIKE: "money-talks small-states strongman weight-of-office",
    Mark.LAWS_NEED_A_VOTE: "executive-decree private-law",
    Mark.PRESIDENCY_CHANGES_HANDS: "mandate",
    Mark.LAWS_CAN_BE_UNDONE: "eternity-clause strongman",
    Mark.LAWS_STAY_THEIR_OWNERS: "eminent-domain land-reform",
}


def test_the_base_game_has_every_mark():
    assert republic(Table().view()) == Republic(kept=tuple(Mark), lost=())


def test_each_shipped_law_takes_just_these_marks():
    taken = {mark: [] for mark in Mark}
    for card in sorted(keepit.default_pack().ids("laws")):
        for lost in republic(Table(card).enact(card).view()).lost:
            assert lost.law == card
            taken[lost.mark].append(card)
    assert {mark: " ".join(cards) for mark, cards in taken.items()} == TAKEN_BY


def test_a_users_card_is_judged_by_its_effect_and_a_flip_restores_the_mark():
    table = Table("harmony", extra=[law("harmony", effects.PresidentCounts(3))]).enact("harmony")
    assert republic(table.view()).lost == (LostMark(Mark.VOTES_COUNT_ALIKE, "harmony"),)
    table.play(keepit.Flip(table.president, "harmony"))
    assert republic(table.view()).lost == ()


@pytest.mark.parametrize("kind", members(effects.Effect), ids=lambda kind: kind.__name__)
def test_an_effect_that_takes_a_vote_or_weights_one_takes_the_mark(kind):
    table = Table("tried", extra=[law("tried", example(kind))]).enact("tried")
    weights = table.until(1).present().let_pass().view().motion.weights
    kept = republic(table.view()).kept
    assert min(weights) > 0 or Mark.EVERYONE_VOTES not in kept
    assert max(weights) <= 1 or Mark.VOTES_COUNT_ALIKE not in kept


def test_a_term_limit_makes_the_presidency_change_hands_again():
    table = Table("term-limits", "mandate").enact("term-limits", "mandate")
    assert table.faceup == ["term-limits", "mandate"]
    assert republic(table.view()).lost == ()


@pytest.mark.parametrize("check", ["bill-of-rights", "separation-of-powers"])
def test_an_entrenched_check_costs_no_mark_beside_a_law_that_does(check):
    table = Table(check, "mandate").enact(check, "mandate")
    assert republic(table.view()).lost == (LostMark(Mark.PRESIDENCY_CHANGES_HANDS, "mandate"),)


def test_entrenchment_costs_a_mark_only_while_the_shielded_law_costs_another():
    dynasty = law("dynasty", effects.AnotherTerm(), effects.Entrenched())
    table = Table("dynasty", "term-limits", extra=[dynasty]).enact("dynasty")
    assert LostMark(Mark.LAWS_CAN_BE_UNDONE, "dynasty") in republic(table.view()).lost
    assert republic(table.enact("term-limits").view()).lost == ()


def test_a_state_is_no_view():
    with pytest.raises(SetupError, match="takes a view"):
        republic(Table().state)
