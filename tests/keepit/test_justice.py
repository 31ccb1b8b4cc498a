"""Table laws, accusations and punishments."""

import pytest

from civicgames import SetupError, keepit
from civicgames.keepit import (
    Accuse,
    EndTerm,
    NameSuccessor,
    Pass,
    Penalty,
    Phase,
    Punished,
    Redraw,
    Rules,
    TermSkipped,
    UsePower,
    Vote,
)
from tests.keepit.table import Table


def convicted(seat, *more, **rules):
    """Seat 0 ends a term in which `seat` broke the Gag Rule."""
    table = Table(" ".join([*more, "gag-rule"]), **rules).enact(*more, "gag-rule")
    return table.play(EndTerm(0), Accuse(0, seat, "gag-rule")).vote()


def test_an_enforced_law_cannot_be_broken_so_nobody_is_accused_under_it():
    assert Table("roll-call").enact("roll-call").play(EndTerm(0)).phase is Phase.TERM
    table = Table("roll-call", "gag-rule").enact("roll-call", "gag-rule").play(EndTerm(1))
    table.refused(Accuse(1, 0, "roll-call"), "not-a-table-law")


def test_each_player_may_accuse_one_other_at_the_end_of_a_term():
    table = Table("gag-rule").enact("gag-rule").play(EndTerm(0))
    for seat in range(4):
        others = [Accuse(seat, other, "gag-rule") for other in range(4) if other != seat]
        assert table.legal() == [*others, Pass(seat)]
        table.refused(Accuse(seat, seat, "gag-rule"), "bad-player").play(others[0]).vote("nnnn")
    assert (table.president, table.view().sanctions) == (1, ())


@pytest.mark.parametrize(("votes", "stands"), [("-y-yn", True), ("-y-na", False)])
def test_a_majority_of_the_remaining_players_decides(votes, stands):
    table = Table("gag-rule", players=5).enact("gag-rule")
    assert table.play(EndTerm(0), Accuse(0, 2, "gag-rule")).waiting == (1, 3, 4)
    assert bool(table.vote(votes).view().sanctions) == stands


@pytest.mark.parametrize(("plea", "stands"), [("yes", True), ("no", False), ("abstain", False)])
def test_with_two_players_the_accused_must_admit_it(plea, stands):
    table = Table("gag-rule", players=2).enact("gag-rule")
    assert table.play(EndTerm(0), Accuse(0, 1, "gag-rule")).waiting == (1,)
    assert "only if the accused admits it" in table.story
    assert bool(table.play(Vote(1, plea)).view().sanctions) == stands


def test_with_three_players_the_third_decides():
    table = Table("gag-rule", players=3).enact("gag-rule")
    assert table.play(EndTerm(0), Accuse(0, 1, "gag-rule")).waiting == (2,)
    assert "admits" not in table.story


def test_faq_by_default_a_lawbreaker_cannot_vote_for_a_round():
    table, weights = convicted(2).let_pass(), []
    table.present().refused(Vote(2, "yes"), "not-your-turn", 'for breaking "Gag Rule"')
    table.vote("nnnn").end_term()
    for _ in range(4):
        weights.append(table.present().view().motion.weights[2])
        table.vote("nnnn").end_term()
    assert weights == [0, 0, 0, 1]


def test_a_player_with_no_vote_on_cards_still_sits_on_a_jury():
    assert convicted(2).play(Accuse(1, 0, "gag-rule")).waiting == (2, 3)


def test_a_repeated_punishment_starts_anew():
    table = convicted(2).let_pass().play(EndTerm(1), Accuse(1, 2, "gag-rule")).vote()
    assert [(each.seat, each.until) for each in table.view().sanctions] == [(2, 6)]


def test_faq_a_lawbreaker_can_be_kept_from_the_presidency():
    table = convicted(2, punishment="no-presidency")
    assert [table.end_term().president for _ in range(5)] == [1, 3, 0, 1, 2]


def test_punishments_that_bar_everyone_are_ignored():
    table = convicted(1, players=2, punishment="no-presidency")
    assert table.play(Accuse(1, 0, "gag-rule")).vote().president == 1


def test_no_actions_skips_the_term_and_withholds_powers():
    table = convicted(2, "money-talks", punishment="no-actions").let_pass().present()
    assert table.play(Pass(1)).waiting == (3,)
    table.refused(UsePower(2, "vote-twice"), "not-your-turn", "Gag Rule")
    table.refused(Redraw(2), "not-your-turn", "Gag Rule")
    table.end_term().refused(Redraw(2), "wrong-phase", "Gag Rule")
    assert table.last(TermSkipped) == TermSkipped(seat=2, law="gag-rule")
    assert table.let_pass().president == 3
    assert table.until(2).legal(Redraw)


def test_a_skipped_president_names_no_successor():
    table = convicted(2, "chosen-heir", punishment="no-actions").let_pass()
    assert table.play(NameSuccessor(0, 2)).view().president_removed
    assert (table.let_pass().president, table.phase) == (3, Phase.TERM)


def test_a_skipped_term_counts_toward_a_stalemate():
    table = convicted(1, punishment="no-actions")
    while not table.outcome:
        table.idle()
    assert (table.outcome.reason, table.view().term) == ("stalemate", 13)


def test_faq_punishments_may_differ_by_law_and_a_forfeit_is_only_announced():
    penalties = [Penalty("gag-rule", "forfeit", "Do ten jumping jacks.")]
    table = convicted(2, "equal-time", punishment="no-actions", penalties=penalties)
    assert table.view().sanctions == ()
    assert (
        'Cy broke "Gag Rule". The punishment is a forfeit: "Do ten jumping jacks".' in table.story
    )
    table.play(Accuse(1, 2, "equal-time")).vote()
    assert table.last(Punished).punishment == "no-actions"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"punishment": "forfeit"}, "go together"),
        ({"forfeit": "Sing."}, "go together"),
        ({"punishment": "forfeit", "forfeit": "x" * 201}, "at most 200"),
        ({"punishment": "exile"}, "no-vote"),
        ({"penalties": [Penalty("gag-rule", "no-vote")] * 2}, "only one"),
        ({"penalties": [Penalty("gag-rules", "no-vote")]}, "Did you mean 'gag-rule'"),
        ({"penalties": [Penalty("repeal", "no-vote")]}, "no table law"),
        ({"refill": True}, "only in the variant"),
    ],
)
def test_options_that_make_no_sense_are_refused(rules, message):
    with pytest.raises(SetupError, match=message):
        keepit.new_game(4, rules=Rules(**rules))


def test_a_penalty_has_a_forfeits_words_only_for_a_forfeit():
    assert Penalty("gag-rule", "forfeit", "x" * 200).forfeit
    with pytest.raises(SetupError, match="go together"):
        Penalty("gag-rule", "forfeit")
