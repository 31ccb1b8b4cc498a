"""The rulebook, its FAQ, and what it leaves open."""

from collections import Counter
from unittest.mock import ANY

import pytest

from civicgames import Deal, Points, SetupError, deckmocracy, keepit
from civicgames.keepit import (
    ActionAllowed,
    Bar,
    CallVote,
    EndTerm,
    Flip,
    LawContradicted,
    Offer,
    Phase,
    Present,
    Reading,
    Redraw,
    UsePower,
    Vote,
    VoteCounted,
    effects,
)
from tests.keepit.table import Table, law


@pytest.mark.parametrize("players", range(2, 9))
def test_everyone_is_dealt_three_cards(players):
    view = keepit.view(keepit.new_game(players, seed=1), 0)
    assert view.hand_sizes == (3,) * players
    assert view.draw_pile == len(view.pack.laws) - 3 * players


@pytest.mark.parametrize("players", [1, 9])
def test_two_to_eight_play(players):
    with pytest.raises(SetupError, match="2 to 8"):
        keepit.new_game(players)


def test_the_first_president_is_given_or_drawn_by_lot():
    assert keepit.to_act(keepit.new_game(4, deal=Deal(first=[2]))) == (2,)
    lots = Counter(keepit.to_act(keepit.new_game(4, seed=seed)) for seed in range(200))
    assert len(lots) == 4
    assert min(lots.values()) > 25


def test_a_pack_must_leave_a_deck():
    pack = keepit.Pack(laws=keepit.default_pack().laws[:7])
    assert keepit.view(keepit.new_game(2, pack=pack), None).draw_pile == 1
    with pytest.raises(SetupError, match="leave a deck"):
        keepit.new_game(2, pack=keepit.Pack(laws=pack.laws[:6]))


def test_a_term_may_have_no_action_and_the_presidency_passes_clockwise():
    table = Table()
    assert [table.end_term().president for _ in range(5)] == [1, 2, 3, 0, 1]
    assert table.view().hand_sizes == (3, 3, 3, 3)


@pytest.mark.parametrize("one", [Present, Flip, Redraw])
@pytest.mark.parametrize("other", [Present, Flip, Redraw])
def test_faq_two_different_actions_in_any_order_and_never_the_same_twice(one, other):
    table = Table().enact("blank-0").until(1)
    again = {Present: Present(1, "blank-4"), Flip: Flip(1, "blank-0"), Redraw: Redraw(1)}[other]
    for kind in (one, other):
        if kind is other is one and table.view().actions_taken:
            table.refused(again, "repeated-action")
            return
        table.play(table.legal(kind)[0])
        if kind is Present:
            table.vote("nnnn")
    assert table.president == 2


def test_faq_a_law_can_allow_double_actions():
    table = Table("fast-track").enact("fast-track").put()
    assert table.view().scores == (2, 0, 0, 0)
    assert table.last(ActionAllowed).law == "fast-track"


def test_must_act_asks_for_two_actions_where_two_are_possible():
    table = Table(must_act=True).refused(EndTerm(0), "must-act")
    table.play(Redraw(0)).refused(EndTerm(0), "must-act")
    table = Table("hundred-days", must_act=True).put("hundred-days").refused(EndTerm(0), "must-act")
    assert table.play(Redraw(0), EndTerm(0)).president == 1
    assert Table("limited-government", must_act=True).put("limited-government").president == 1


def test_nobody_draws_unasked_and_an_empty_hand_may_be_redrawn():
    table = Table()
    for _ in range(3):
        table.put(choices="nnnn").until(1).until(0)
    assert (table.hand(0), table.legal(Present)) == ((), [])
    assert len(table.play(Redraw(0)).hand(0)) == 3


def test_a_redraw_discards_the_hand_and_draws_three():
    table = Table(top="mandate repeal conclave").play(Redraw(0))
    assert table.hand(0) == ("mandate", "repeal", "conclave")
    assert (table.view().discards, table.view().unseen_discards) == ((), 3)


def test_only_a_card_in_hand_is_presented_and_only_a_law_in_play_is_flipped():
    table = Table().refused(Present(0, "blank-3"), "not-in-hand")
    table.refused(Flip(0, "blank-0"), "not-in-play").refused(Vote(0, "yes"), "wrong-phase")
    table.refused(Redraw(1), "not-your-turn").present().refused(Vote(0, "aye"), "no-such-choice")


def test_a_card_is_named_by_its_id_and_not_by_something_that_equals_it():
    assert keepit.why_illegal(Table().state, Present(0, ANY)).code == "not-in-hand"


@pytest.mark.parametrize(
    ("votes", "passes"),
    [("yyyn", True), ("nyyy", True), ("yyaa", False), ("aaaa", False), ("yyynn", True)],
)
def test_a_card_needs_more_than_half_of_those_entitled(votes, passes):
    table = Table(players=len(votes)).put("blank-0", votes)
    assert table.view().scores[0] == passes
    assert table.view().discards == (() if passes else ("blank-0",))


def test_faq_a_tie_discards_the_card():
    view = Table().put("blank-0", "yynn").view()
    assert (view.laws, view.discards) == ((), ("blank-0",))


def test_votes_are_sealed_and_then_revealed():
    table = Table().present()
    assert table.waiting == (0, 1, 2, 3)
    assert table.play(Vote(2, "no"), Vote(0, "yes")).waiting == (1, 3)
    assert (table.view(1).committed, table.view(1).choices) == ((0, 2), ())
    assert table.view(2).choices == (Vote(2, "no"),)
    table.refused(Vote(2, "yes"), "not-your-turn").play(Vote(1, "abstain"), Vote(3, "yes"))
    assert table.last(VoteCounted).votes == ("yes", "abstain", "no", "yes")


def test_a_card_with_no_voters_is_discarded():
    table = Table("handpicked-voters").enact("handpicked-voters").until(1).present("blank-2")
    table.play(*(Bar(1, voter) for voter in range(4)), CallVote(1))
    assert (table.view().discards, table.phase) == (("blank-2",), Phase.TERM)


def test_the_view_suggests_three_minutes_of_debate():
    assert Table().present().view().debate_minutes == 3


def test_a_law_is_in_force_in_the_middle_of_the_term():
    table = Table("think-tank").put("think-tank").play(Redraw(0))
    assert len(table.hand(0)) == 5
    table = Table("hundred-days").put("hundred-days").play(Flip(0, "hundred-days"))
    assert table.president == 1


def test_a_facedown_law_has_no_effect_but_scores_and_counts():
    view = Table("supermajority").put("supermajority").play(Flip(0, "supermajority")).view()
    assert view.constitution == keepit.Constitution()
    assert (view.scores, view.laws_passed) == ((1, 0, 0, 0), 1)


@pytest.mark.parametrize("order", [1, -1])
def test_faq_the_newer_of_two_contradicting_laws_turns_the_other_facedown(order):
    old, new = ["handpicked-voters", "right-to-vote"][::order]
    table = Table(old, new).enact(old, new)
    assert table.faceup == [new]
    assert table.last(LawContradicted) == LawContradicted(card=old, by=new)
    assert table.until(2).present().phase == ("pick-voters" if order < 0 else "vote")


def test_faq_a_law_beats_the_base_rules():
    table = Table("benefit-of-the-doubt").enact("benefit-of-the-doubt").until(1)
    assert table.put(choices="yynn").view().scores == (1, 1, 0, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_may_name_further_contradictions(order):
    old, new = ["gag-rule", "freedom-of-speech"][::order]
    assert Table(old, new).enact(old, new).faceup == [new]


def test_a_new_law_turns_all_that_contradict_it_facedown_entrenched_ones_too():
    cards = "strongman", "small-states", "one-person-one-vote"
    assert Table(*cards).enact(*cards).faceup == ["one-person-one-vote"]


def test_laws_that_agree_are_faceup_together_and_either_keeps_the_rule():
    table = Table("hundred-days", "emergency-powers").enact("hundred-days", "emergency-powers")
    assert table.view().constitution.source("actions") == "hundred-days"
    rules = table.play(Flip(1, "hundred-days")).view().constitution
    assert (rules.actions, rules.source("actions")) == (3, "emergency-powers")


def test_a_law_is_not_flipped_up_against_one_that_contradicts_it():
    table = Table("supermajority", "filibuster").enact("supermajority", "filibuster").until(2)
    table.refused(Flip(2, "supermajority"), "contradicted", "Filibuster")
    table.play(Flip(2, "filibuster")).until(3).play(Flip(3, "supermajority"))
    assert table.faceup == ["supermajority"]


def test_faq_a_laws_action_needs_its_prerequisites():
    table = Table("executive-decree").put("executive-decree")
    table.refused(UsePower(0, "decree", "blank-0"), "cannot-pay", "Executive Decree")
    table.play(Redraw(0)).use(0, "decree", table.hand(0)[0])
    assert (table.view().scores[0], table.hand(0)) == (2, ())


def test_faq_players_agree_on_how_a_law_is_read():
    table = Table("open-government").put("open-government")
    assert (table.legal(), table.faceup) == ([Offer(0, 0), Offer(0, 1)], [])
    table.refused(Offer(0, 2), "no-such-reading").play(Offer(0, 1)).vote("nyyy")
    rules = table.view().constitution
    assert (rules.open_hands, rules.ballot) == (True, "sealed")


def test_the_next_reading_is_offered_and_if_none_carries_the_first_holds():
    for agreed in (0, 1, 2, None):
        table = Table("emergency-powers").put("emergency-powers").play(Offer(0, 1))
        offered = []
        while motion := table.view().motion:
            offered.append(motion.reading)
            table.vote("yyyn" if motion.reading == agreed else "yynn")
        assert offered == [1, 2, 0][: {1: 1, 2: 2}.get(agreed, 3)]
        assert table.view().laws[0].reading == (agreed or 0)


def test_the_reading_decides_the_contradictions_and_survives_a_flip():
    for reading, faceup in enumerate([["open-government"], ["secret-ballot", "open-government"]]):
        table = Table("secret-ballot", "open-government").enact("secret-ballot")
        assert table.enact("open-government", reading=reading).faceup == faceup
    table.play(Flip(1, "open-government")).play(Flip(2, "open-government"))
    assert table.view().constitution.open_hands


def pass_laws(table, count):
    for _ in range(count):
        if not table.legal(Present):
            table.play(Redraw(table.president))
        table.put()
        if not table.outcome and table.view().actions_taken:
            table.end_term()
    return table


@pytest.mark.parametrize(("players", "laws"), [(2, 5), (3, 7), (5, 11), (6, 13), (8, 13)])
def test_the_game_ends_at_once_when_the_final_law_passes(players, laws):
    table = pass_laws(Table(players=players), laws - 1)
    assert (table.outcome, table.view().law_limit) == (None, laws)
    result = pass_laws(table, 1).outcome
    assert (result.reason, sum(result.scores), table.waiting) == ("final-law", laws, ())


def test_most_cards_in_play_wins_and_ties_are_shared():
    assert pass_laws(Table(), 9).outcome.winners == (0,)
    assert pass_laws(Table(players=8), 13).outcome.winners == (0, 1, 2, 3, 4)


def test_the_score_lists_each_law_and_its_face():
    table = Table(deck=3).enact("blank-0", "blank-3").play(Flip(1, "blank-0"), Redraw(2))
    assert table.outcome.breakdown[:2] == (
        (Points(1, "facedown-law", "blank-0"),),
        (Points(1, "law", "blank-3"),),
    )


def test_decrees_count_toward_the_end_and_a_repeal_does_not_lower_the_count():
    table = Table("repeal", "executive-decree", players=2).enact("repeal", "executive-decree")
    table.use(1, "repeal", "repeal").play(Redraw(1)).use(1, "decree", table.hand(1)[0])
    assert (table.view().laws_passed, len(table.view().laws)) == (3, 2)
    assert pass_laws(table, 2).outcome.scores == (1, 3)


def test_the_limit_now_in_force_is_checked_after_the_reading_and_contradictions():
    table = pass_laws(Table("blank-50 blank-51 long-parliament", players=2), 4).put()
    assert (table.outcome, table.view().laws_passed, table.view().law_limit) == (None, 5, 7)
    assert table.play(Flip(0, "long-parliament")).outcome.reason == "final-law"

    readings = (Reading(text="a"), Reading(text="b", effects=[effects.ShorterGame(4)]))
    table = Table("end", players=2, extra=(law("end", readings=readings),)).put("end")
    assert table.play(Offer(0, 1)).outcome is None
    assert table.vote().outcome.reason == "final-law"


def test_the_limit_is_never_below_one_law():
    table = Table("end", players=2, extra=(law("end", effects.ShorterGame(12)),)).put("end")
    assert (table.outcome.reason, table.view().law_limit) == ("final-law", 1)


def test_repealing_a_longer_game_can_end_it():
    table = Table("long-parliament", "repeal", players=2).enact("long-parliament", "repeal")
    pass_laws(table.end_term(), 3).use(1, "repeal", "long-parliament")
    assert table.outcome.reason == "final-law"


@pytest.mark.parametrize("deck", [2, 3])
def test_the_last_card_ends_the_game_and_a_short_deck_gives_what_it_has(deck):
    table = Table(deck=deck).play(Redraw(0))
    assert (table.outcome.reason, len(table.hand(0))) == ("deck-empty", deck)
    assert Table(deck=4).play(Redraw(0)).outcome is None


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("stir", [None, Present, Redraw])
def test_three_quiet_rounds_are_a_stalemate(players, stir):
    table = Table(players=players).enact("blank-0").end_term()
    if stir:
        table.end_term().play(table.legal(stir)[0]).end_term()
    for _ in range(3 * players):
        assert table.outcome is None
        table.play(Flip(table.president, "blank-0")).end_term()
    assert (table.outcome.reason, table.outcome.winners) == ("stalemate", (0,))


def test_another_games_move_is_no_action():
    Table().refused(deckmocracy.Play(0, "education"), "not-an-action")
