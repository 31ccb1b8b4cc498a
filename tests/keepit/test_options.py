"""The options that play it as printed."""

import json
from random import Random

import pytest
from attrs import evolve

from civicgames import (
    InvariantError,
    Match,
    PackError,
    SetupError,
    keepit,
    load_pack,
    to_data,
    to_text,
)
from civicgames.keepit import (
    Accuse,
    Bar,
    CallVote,
    Disqualified,
    EndTerm,
    Flip,
    Holder,
    Pack,
    Pass,
    Phase,
    Punished,
    Redraw,
    Rules,
    UsePower,
    Vote,
    Window,
    effects,
)
from civicgames.testing import check_game
from tests.keepit.table import Table, law
from tests.support import DEEP, ROOT

PRINTED = Rules(powers_any_time=True, accuse_in_debate=True)
RECORD = ROOT / "tests" / "stored" / "keepit-options-1.json"


def repeatable_pack():
    """Everyone holds every power, for one card a time, and hands are filled fast."""
    kinds = [effects.Decree, effects.Repeal, effects.Seize, effects.Impeach]
    kinds += [effects.Block, effects.VoteTwice, effects.Veto]
    powers = [kind(Holder.ANYONE, 1, repeatable=True) for kind in kinds]
    extras = [effects.TableLaw(), effects.Actions(5), effects.RepeatsAllowed()]
    extras += [effects.LongerGame(12), effects.RedrawSize(6), effects.FlipNeedsVote()]
    rng = Random(0)
    return Pack(
        laws=[law(f"law-{n}", *rng.sample(powers, 3), *rng.sample(extras, 3)) for n in range(48)]
    )


# Powers in the middle of a term


def under_judicial_review(*more, **rules):
    """The opposition may repeal for two cards. Seat 1 has the floor, and seat 3 has three cards."""
    return (
        Table(" ".join(["judicial-review", *more]), **rules)
        .enact("judicial-review", *more)
        .until(1)
    )


@pytest.mark.parametrize("action", [Redraw(1), Flip(1, "mandate")])
def test_powers_any_time_opens_a_window_after_each_flip_and_redraw(action):
    assert under_judicial_review("mandate", powers_any_time=False).play(action).phase is Phase.TERM
    table = under_judicial_review("mandate").play(action)
    assert (table.view().window, table.waiting) == (Window.MID_TERM, (2,))
    table.refused(EndTerm(1), "not-your-turn").play(Pass(2)).use(3, "repeal", "judicial-review")
    assert "judicial-review" not in table.faceup
    assert (table.phase, table.waiting, len(table.view().actions_taken)) == (Phase.TERM, (1,), 1)


def test_the_window_follows_the_last_action_and_a_flip_that_loses_its_vote():
    table = under_judicial_review("consent-of-parliament", powers_any_time=True)
    table.play(Redraw(1)).let_pass().play(Flip(1, "judicial-review")).vote("nnnn")
    assert (table.view().window, table.president) == (Window.MID_TERM, 1)


def test_the_window_follows_the_laws_as_the_flip_leaves_them():
    table = under_judicial_review(powers_any_time=True).play(Flip(1, "judicial-review"))
    assert table.phase is Phase.TERM


def test_a_president_can_be_impeached_between_two_actions():
    table = Table("no-confidence", powers_any_time=True).enact("no-confidence").until(1)
    table.play(Redraw(1)).use(2, "impeach").vote()
    assert table.president == 2


def test_a_power_for_a_vote_is_not_offered_in_the_middle_of_a_term():
    table = under_judicial_review("money-talks", powers_any_time=True).play(Redraw(1))
    table.refused(UsePower(2, "vote-twice"), "not-now")


# A power used again


@pytest.mark.parametrize("repeatable", [False, True])
def test_faq_a_repeatable_decree_is_used_for_as_long_as_it_can_be_paid_for(repeatable):
    decree = law("decree", effects.Decree(cost=1, repeatable=repeatable), effects.RedrawSize(5))
    table = Table("decree", extra=[decree]).enact("decree").until(1).play(Redraw(1))
    table.use(1, "decree", table.hand(1)[0])
    if repeatable:
        table.use(1, "decree", table.hand(1)[0])
        assert table.view().scores[1] == 2
        assert "again in the same term" in table.story
    table.refused(
        UsePower(1, "decree", table.hand(1)[0]), "cannot-pay" if repeatable else "power-spent"
    )
    assert table.view().powers_used[1] == ("decree",)


def test_a_window_asks_once_even_for_a_repeatable_power():
    twice = law("twice", effects.VoteTwice(repeatable=True), effects.RepeatsAllowed())
    table = Table("twice", extra=[twice]).enact("twice").until(1)
    for _ in range(2):
        table.present().play(Pass(1)).use(2, "vote-twice")
        assert table.waiting == (3,)
        assert table.let_pass().view().motion.weights == (1, 1, 2, 1)
        table.vote("nnnn")


@pytest.mark.parametrize("kind", [effects.Veto, effects.Decree, effects.Impeach])
def test_a_repeatable_power_must_cost_a_card(kind):
    with pytest.raises(SetupError, match="at least one card"):
        kind(cost=0, repeatable=True)


def test_a_pack_file_can_make_a_power_repeatable(tmp_path):
    path = tmp_path / "pack.toml"
    text = (
        'game = "keepit"\n[[laws]]\nname = "Again"\neffects = [{ type = "%s", repeatable = true }]'
    )
    path.write_text(text % "decree")
    pack = load_pack(path)
    assert pack.law("again").effects == (effects.Decree(repeatable=True),)
    once = evolve(pack.law("again"), effects=[effects.Decree()])
    assert evolve(pack, laws=[once]).digest != pack.digest
    path.write_text(text % "veto")
    with pytest.raises(PackError, match=r"(?s)Again.*at least one card"):
        load_pack(path)


# Losing the vote on the current card


def debate(*more, players=4, **rules):
    """Seat 1 has presented a card while a table law is faceup."""
    cards = ["gag-rule", *more]
    table = Table(" ".join(cards), players=players, accuse_in_debate=True, **rules)
    return table.enact(*cards).until(1).present()


def test_whoever_is_found_guilty_in_a_debate_loses_that_vote_and_nothing_else():
    table = debate("fast-track", punishment="no-actions")
    card = table.view().bill.card
    assert (table.phase, table.view().window) == (Phase.ACCUSATIONS, Window.DEBATE)
    table.play(Accuse(1, 3, "gag-rule")).vote()
    assert table.last(Disqualified) == Disqualified(seat=3, card=card, law="gag-rule")
    assert 'Di broke "Gag Rule", and may not vote on' in table.story
    assert "Seat 3 has no vote" in to_text(table.view())
    assert table.let_pass().view().motion.weights == (1, 1, 1, 0)
    table.refused(Vote(3, "yes"), "not-your-turn", 'for breaking "Gag Rule"')
    assert table.vote("nnnn").present().let_pass().view().motion.weights == (1, 1, 1, 1)
    assert not table.view().sanctions
    assert "Cy accuses nobody" in table.story


def test_accusations_at_the_end_of_the_term_keep_the_usual_punishment():
    table = debate().let_pass().vote("nnnn").play(EndTerm(1), Accuse(1, 3, "gag-rule")).vote()
    assert table.last(Punished).terms == 4


def test_an_acquittal_or_a_second_conviction_changes_nothing():
    table = debate().play(Accuse(1, 2, "gag-rule")).vote("nnnn")
    table.play(Accuse(2, 0, "gag-rule")).vote().play(Accuse(3, 0, "gag-rule")).vote()
    assert [each.seat for each in table.view().bill.disqualified] == [0]
    assert table.let_pass().view().motion.weights == (0, 1, 1, 1)


def test_there_are_no_accusations_in_a_debate_without_the_option_or_a_table_law():
    assert Table(accuse_in_debate=True).present().phase is Phase.VOTE
    table = Table("gag-rule").enact("gag-rule").until(1).present()
    table.refused(Accuse(1, 2, "gag-rule"), "wrong-phase")


def test_the_guilty_are_neither_barred_nor_asked_to_vote_twice():
    table = debate("handpicked-voters", "money-talks").play(Accuse(1, 2, "gag-rule")).vote()
    table.play(Pass(2), Pass(3), Pass(0)).refused(Bar(1, 2), "bad-player")
    assert table.play(CallVote(1), Pass(1)).waiting == (3,)


def test_the_guilty_have_no_vote_on_an_override_of_the_same_card():
    table = debate("presidential-veto").play(Accuse(1, 2, "gag-rule")).vote()
    assert table.let_pass().vote().use(1, "veto").view().motion.weights == (1, 1, 0, 1)


def test_nobody_is_disqualified_without_the_option():
    state = debate().play(Accuse(1, 2, "gag-rule")).vote().state
    with pytest.raises(InvariantError, match="disqualify"):
        keepit.check_invariants(evolve(state, setup=evolve(state.setup, rules=Rules())))


# The order of things on which the rulebook is silent


def test_a_stalemate_comes_before_that_terms_accusations():
    table = Table("gag-rule").enact("gag-rule")
    while not table.outcome:
        table.idle()
    assert table.outcome.reason == "stalemate"
    assert [type(each) for each in table.state.events] == [keepit.TermEnded, keepit.GameEnded]


def test_refill_comes_before_a_laws_draw():
    table = Table("", "civil-service", variant=True, refill=True)
    table.play(*(keepit.HandIn(seat, table.hand(seat)[0]) for seat in (1, 2, 3)))
    table.put("civil-service").end_term()
    assert table.last(keepit.CardsDrawn).law == "civil-service"
    assert table.view().hand_sizes == (3, 4, 3, 3)


# The rest of the contract


def test_an_option_adds_its_features_only_when_it_is_set():
    plain, printed = (
        keepit.view(keepit.new_game(4, seed=0, rules=r), 0)
        for r in (Rules(powers_any_time=False), PRINTED)
    )
    before, after = keepit.features(plain), keepit.features(printed)
    assert after.keys() - before.keys() == {"mid_term_window", "debate_window", "disqualified"}
    assert before == {name: after[name] for name in before}


def test_the_features_show_the_new_windows_and_who_is_disqualified():
    seen = keepit.features(debate().play(Accuse(1, 2, "gag-rule")).vote().view(0))
    assert (seen["debate_window"], seen["disqualified"]) == ([1], [0, 0, 1, 0])
    table = under_judicial_review(powers_any_time=True).play(Redraw(1))
    assert keepit.features(table.view(0))["mid_term_window"] == [1]


def test_the_options_are_generated():
    rules = [keepit.random_rules(4, keepit.default_pack(), Random(seed)) for seed in range(40)]
    assert len({(each.powers_any_time, each.accuse_in_debate) for each in rules}) == 4
    assert any("repeatable" in json.dumps(to_data(keepit.random_pack(Random(n)))) for n in range(9))


@pytest.mark.parametrize("variant", [False, True])
def test_the_contract_holds_under_the_options(variant):
    rules, games = evolve(PRINTED, variant=variant), 30 if DEEP else 1
    assert check_game(keepit, players=3, rules=rules, pack=repeatable_pack(), games=games)[
        "secrecy"
    ]


def test_players_who_always_use_powers_and_accuse_reach_an_end():
    pack, repeats = repeatable_pack(), 0
    for seed in range(300 if DEEP else 7):
        rng, players = Random(seed), 2 + seed % 7
        rules = evolve(PRINTED, variant=seed % 3 == 2, must_act=seed % 2 == 1)
        state = keepit.new_game(players, seed=seed, rules=rules, pack=pack)
        for _ in range(keepit.max_moves(players, rules, pack)):
            if not (legal := keepit.legal_actions(state)):
                break
            eager = [each for each in legal if isinstance(each, UsePower | Accuse)]
            busy = [each for each in legal if not isinstance(each, EndTerm)]
            if not state.laws_passed and state.phase is Phase.VOTE:
                eager = legal[:1]
            move = rng.choice(eager or busy or legal)
            repeats += (move.seat, getattr(move, "power", None)) in state.powers_used
            state = keepit.apply(state, move)
        assert keepit.outcome(state)
    assert repeats


def test_a_record_with_the_options_opens():
    match = Match.from_json(RECORD.read_bytes(), game=keepit)
    assert match.state.setup.rules == PRINTED
    assert match.state.setup.pack.laws[0].effects[0].repeatable
    assert match.outcome
    assert any(isinstance(event, Disqualified) for event in match.events)
    assert Window.MID_TERM in {getattr(event, "window", None) for event in match.events}
