"""Windows, costs, and what each power does to the business in hand."""

import pytest

from civicgames.keepit import (
    Bar,
    CallVote,
    CardDiscarded,
    Discard,
    EndTerm,
    Flip,
    Offer,
    Pass,
    Phase,
    Redraw,
    UsePower,
    VoteCounted,
    effects,
)
from tests.keepit.table import Table, law


def asked(table):
    """The seats that a window reaches, if all pass."""
    seats, window = [], table.view().window
    while table.phase is Phase.WINDOW and table.view().window is window:
        seats += table.waiting
        table.play(Pass(seats[-1]))
    return seats


@pytest.mark.parametrize(
    ("holder", "seats"),
    [
        ("president", [2]),
        ("anyone", [2, 3, 4, 0, 1]),
        ("opposition", [3, 4, 0, 1]),
        ("neighbours", [3, 1]),
        ("leader", [0]),
        ("last-place", [2, 3, 4, 1]),
    ],
)
def test_a_window_asks_the_holders_clockwise_from_the_president(holder, seats):
    extra = (law("power", effects.VoteTwice(holder)),)
    table = Table("power", players=5, extra=extra).enact("power").until(2)
    assert asked(table.present()) == seats


def test_any_time_powers_are_offered_as_a_term_starts_and_before_a_vote():
    table = Table("judicial-review").enact("judicial-review").play(EndTerm(0))
    assert (table.view().window, asked(table)) == ("term-start", [2, 3, 0])
    assert (table.present().view().window, asked(table)) == ("before-vote", [2, 3, 0])


def test_a_window_with_nobody_who_meets_the_conditions_does_not_open():
    extra = (law("dear", effects.Veto("anyone", cost=4)),)
    table = Table("dear", extra=extra).enact("dear").until(1).put()
    assert (table.phase, table.view().scores) == (Phase.TERM, (1, 1, 0, 0))


def test_a_power_is_paid_for_card_by_card_and_is_no_action():
    table = Table("executive-decree").enact("executive-decree").until(1)
    table.refused(UsePower(1, "decree", "blank-0"), "not-in-hand")
    table.play(UsePower(1, "decree", "blank-2"))
    assert table.legal() == [Discard(1, "blank-3"), Discard(1, "blank-4")]
    view = table.play(*table.legal()).view()
    assert (view.scores, view.actions_taken, view.unseen_discards) == ((1, 1, 0, 0), (), 2)


def test_a_power_is_used_once_a_term():
    table = Table("executive-decree").enact("executive-decree").until(1).use(1, "decree", "blank-2")
    table.play(Redraw(1)).refused(UsePower(1, "decree", table.hand(1)[0]), "power-spent")
    assert table.view().powers_used == ((), ("decree",), (), ())
    assert table.until(2).until(1).legal(UsePower)


def test_a_power_used_as_the_term_starts_is_not_offered_before_the_vote():
    table = Table("no-confidence").enact("no-confidence").play(EndTerm(0))
    table.use(2, "impeach").vote("nnnn").play(Pass(0))
    assert asked(table.present()) == [0]


def test_a_term_with_a_power_left_waits_for_the_president():
    table = Table("repeal").put("repeal").play(Redraw(0))
    assert table.legal() == [UsePower(0, "repeal", "repeal"), EndTerm(0)]
    assert table.use(0, "repeal", "repeal").president == 1


@pytest.mark.parametrize(
    ("card", "power", "fate"),
    [("obstruction", "block", "blocked"), ("tribune-of-the-people", "veto", "vetoed")],
)
def test_blocked_and_vetoed_cards_are_discarded_and_the_window_closes(card, power, fate):
    table = Table(card, "mandate").enact(card).until(1).present("mandate")
    if power == "veto":
        assert table.vote().view().window == "after-vote"
    table.play(Pass(1)).refused(UsePower(2, power, "mandate"), "takes-no-card").use(2, power)
    assert table.last(CardDiscarded) == CardDiscarded(card="mandate", fate=fate)
    assert (table.phase, table.waiting, table.view().laws_passed) == (Phase.TERM, (1,), 1)


def test_a_rejected_card_has_no_veto_window():
    assert Table("upper-house").enact("upper-house").until(1).put(choices="nnnn").phase == "term"


@pytest.mark.parametrize(("votes", "score"), [("yyynn", 0), ("yyyyn", 1)])
def test_an_override_is_a_second_vote_with_its_own_threshold(votes, score):
    table = Table("presidential-veto", players=5).enact("presidential-veto").until(1)
    table.put(choices="yyynn").use(1, "veto")
    assert table.view().motion.question == "override"
    assert (table.vote(votes).view().scores[1], table.phase) == (score, Phase.TERM)


def test_an_override_has_the_voters_and_weights_of_the_first_vote():
    cards = "presidential-veto", "handpicked-voters", "money-talks"
    table = Table(*cards).enact(*cards).until(3).present().play(Bar(3, 1), CallVote(3))
    table.use(3, "vote-twice").let_pass().vote().use(3, "veto")
    assert table.view().motion.weights == (1, 0, 1, 2)


def test_a_decree_cannot_be_vetoed_and_still_has_its_reading():
    table = Table("upper-house", "executive-decree", "open-government")
    table.enact("upper-house", "executive-decree").until(2).use(2, "decree", "open-government")
    assert table.play(Offer(2, 1)).vote().view().scores == (1, 1, 1, 0)


def test_a_repeal_discards_any_law_that_is_not_entrenched():
    table = Table("strongman", "repeal", "mandate").enact("strongman", "repeal", "mandate")
    table.refused(UsePower(2, "repeal", "strongman"), "entrenched", "Strongman")
    view = table.play(Flip(2, "mandate")).use(2, "repeal", "mandate").view()
    assert (view.discards, view.scores) == (("mandate",), (1, 1, 0, 0))


def test_a_seized_law_stays_as_it_lay():
    table = Table("strongman", "land-reform").enact("strongman", "land-reform").until(2)
    view = table.use(2, "seize", "strongman").view()
    assert (view.scores, view.constitution.president_weight) == ((0, 1, 1, 0), 3)


def test_a_law_repealed_before_a_vote_does_not_govern_it():
    table = Table("unanimous-consent", "judicial-review")
    table.enact("unanimous-consent", "judicial-review").until(2).present()
    table.use(3, "repeal", "unanimous-consent").let_pass().vote("yyyn")
    assert table.last(VoteCounted).tally.passed


def test_bars_lapse_with_their_law():
    table = Table("handpicked-voters", "judicial-review")
    table.enact("handpicked-voters", "judicial-review").until(2).present()
    table.play(Bar(2, 3), CallVote(2)).use(3, "repeal", "handpicked-voters").let_pass()
    assert table.view().motion.weights == (1, 1, 1, 1)


def test_a_law_decreed_before_a_vote_governs_it():
    table = Table("private-law", "", "emergency-powers").enact("private-law").until(1)
    table.present("blank-2").use(2, "decree", "emergency-powers").play(Offer(1, 2)).vote()
    assert (asked(table), table.phase) == ([3], Phase.PICK_VOTERS)
    assert table.play(Bar(1, 0), CallVote(1)).view().motion.weights == (0, 1, 1, 1)


def test_a_window_closes_with_the_law_that_opened_it():
    table = Table("judicial-review").enact("judicial-review").play(EndTerm(0))
    assert table.use(2, "repeal", "judicial-review").phase is Phase.TERM


def test_a_game_that_ends_before_a_vote_discards_the_card():
    extra = (law("end", effects.ShorterGame(12)),)
    table = Table("private-law", "", "end", extra=extra).enact("private-law").until(1)
    table.present("blank-2").use(2, "decree", "end")
    assert table.last(CardDiscarded) == CardDiscarded(card="blank-2", fate="lapsed")
    assert table.outcome.winners == (0, 2)


def test_an_impeached_president_loses_the_card_another_term_and_the_choice_of_heir():
    cards = "no-confidence", "chosen-heir", "fast-track", "mandate"
    table = Table(*cards).enact(*cards).present()
    card = table.view().bill.card
    table.use(0, "impeach").vote("yyyn")
    assert (table.president, table.view().discards) == (0, (card,))


def test_an_impeached_term_counts_toward_a_stalemate():
    table = Table("no-confidence").enact("no-confidence").play(EndTerm(0))
    for _ in range(12):
        table.use(table.waiting[0], "impeach").vote()
    assert table.outcome.reason == "stalemate"


def test_a_president_who_holds_the_power_to_impeach_cannot_use_it():
    extra = (law("recall", effects.Impeach("anyone")),)
    table = Table("recall", extra=extra).enact("recall")
    table.refused(UsePower(0, "impeach"), "not-holder", "themselves")
    extra = (law("both", effects.Impeach("anyone"), effects.Block()),)
    table = Table("both obstruction", extra=extra).enact("both").until(1).present()
    table.refused(UsePower(1, "impeach"), "not-holder", "themselves")


def test_a_player_with_no_vote_cannot_vote_twice():
    cards = "money-talks", "impartial-chair", "obstruction"
    table = Table(*cards).enact(*cards).until(3).present()
    table.refused(UsePower(3, "vote-twice"), "no-vote", 'under "Impartial Chair"')


@pytest.mark.parametrize("power", ["pardon", 7, ["veto"]])
def test_a_power_that_does_not_exist_is_refused(power):
    Table().refused(UsePower(0, power), "no-such-power")


def test_nothing_else_is_done_while_a_cost_is_owed():
    table = Table("repeal").enact("repeal").play(UsePower(0, "repeal", "repeal"))
    table.refused(EndTerm(0), "wrong-phase", '"Repeal"')


def test_an_eternity_clause_entrenches_only_faceup_laws():
    table = Table("think-tank", "repeal", "eternity-clause").put("think-tank")
    table.play(Flip(0, "think-tank")).enact("repeal", "eternity-clause")
    assert table.legal(UsePower) == [UsePower(2, "repeal", "think-tank")]
    assert table.legal(Flip) == [Flip(2, "think-tank")]
    table.refused(Flip(2, "repeal"), "entrenched", 'because of "Eternity Clause"')


def test_a_decree_puts_off_a_stalemate():
    table = Table("executive-decree").enact("executive-decree").until(1).until(2)
    assert table.view().quiet_terms == 2
    assert table.use(2, "decree", table.hand(2)[0]).view().quiet_terms == 0


@pytest.mark.parametrize(("seat", "again"), [(2, True), (3, False)])
def test_only_the_presidents_own_decree_earns_another_term(seat, again):
    table = Table("private-law", "mandate").enact("private-law", "mandate").end_term().end_term()
    assert table.president == 2
    while table.waiting != (seat,):
        table.idle()
    table.use(seat, "decree", table.hand(seat)[0]).end_term()
    assert (table.president == 2) == again
