"""Under `may_pass`. Seat 0 holds GD, JS and EC; 1 AG and DE; 2 WL and IN; 3 IA and SE."""

from random import Random

import pytest
from attrs import evolve

from civicgames import InvariantError, Match, Narrator, SetupError, to_data, to_text
from civicgames import ontheboard as game
from civicgames.ontheboard import Pass, Submit, Trash, TurnPassed, TurnSkipped
from tests.ontheboard.tables import (
    BORDER,
    CLIMATE,
    CONSERVATIVES,
    DATA,
    EQF,
    LEVY,
    PACK,
    SOCIALISTS,
    WATER,
    code,
    formed,
    play,
)
from tests.support import ROOT

RULES = game.Rules(may_pass=True)
NAMES = ["Ana", "Bo", "Cy", "Di"]
LAWS = CLIMATE, WATER, LEVY, DATA, BORDER, EQF
"""Seat 2 is responsible for none of them."""
START = formed(*LAWS, rules=RULES)
ALL_PASSED = play(START, Pass(0), Pass(1), Pass(3))


def test_a_pass_moves_the_turn_and_nothing_else():
    state = play(START, Pass(0), Pass(1))
    assert state.events == (TurnPassed(seat=1), TurnSkipped(seat=2))
    for seat in (None, 0, 2):
        assert game.view(state, seat) == evolve(game.view(START, seat), to_act=(3,), passed=(0, 1))


def test_once_all_have_passed_the_first_must_act():
    assert game.legal_actions(START) == (*game.legal_actions(ALL_PASSED), Pass(0))
    assert code(ALL_PASSED, Pass(0)) == "must-act"
    assert code(ALL_PASSED, Pass(1)) == "not-your-turn"


def test_the_first_to_pass_need_not_be_the_first_player():
    state = play(START, Trash(0, WATER), Pass(1), Pass(3), Pass(0))
    assert (game.view(state, None).passed, code(state, Pass(1))) == ((1, 3, 0), "must-act")


def test_the_only_player_who_could_act_passes_once():
    own = [law.id for law in PACK.laws if law.responsible in PACK.ids("portfolios")[:3]]
    state = play(formed(*own, rules=RULES), Pass(0))
    assert state.events == (TurnPassed(seat=0), *(TurnSkipped(seat=seat) for seat in (1, 2, 3)))
    assert code(state, Pass(0)) == "must-act"


def test_choosing_a_law_lets_everyone_pass_again():
    assert game.view(play(ALL_PASSED, Submit(0, CLIMATE)), None).passed == ()
    state = play(ALL_PASSED, Trash(0, CLIMATE), Pass(1), Pass(3), Pass(0))
    assert code(state, Pass(1)) == "must-act"


def test_keeping_soft_power_back_is_not_passing_a_turn():
    meps = [SOCIALISTS, SOCIALISTS, CONSERVATIVES, CONSERVATIVES]
    state = play(formed(*LAWS, meps=meps, rules=RULES), Submit(0, CLIMATE), Pass(0))
    view = game.view(state, None)
    assert state.events[0] == game.SoftPowerDeclined(seat=0, law=CLIMATE)
    assert (view.defeated, view.passed) == ((CLIMATE,), ())


def test_nobody_passes_in_set_up_or_in_the_council():
    assert code(game.new_game(4, seed=0, rules=RULES), Pass(0)) == "wrong-phase"
    assert code(play(START, Submit(0, CLIMATE)), Pass(0)) == "wrong-phase"


@pytest.mark.parametrize("players", game.PLAYERS)
def test_a_table_that_passes_whenever_it_may_still_finishes(players):
    match = Match.start(game, players, seed=players, rules=RULES)
    limit = game.max_moves(players, RULES, PACK)
    while match.to_act and match.step <= limit:
        seat = match.to_act[0]
        actions = game.legal_actions(match.state, seat)
        match = match.play(game.default_action(match.view(seat), actions))
    assert len(match.view(None).defeated) + len(match.view(None).acquis) == 23
    assert sum(isinstance(event, TurnPassed) for event in match.events) >= 23
    assert match.step <= limit


def test_the_limit_on_moves_allows_a_pass_for_each_holder_of_an_agenda_card():
    more = [game.max_moves(n, RULES, PACK) - game.max_moves(n, game.Rules(), PACK) for n in (3, 6)]
    assert more == [3 * 23, 5 * 23]


def test_a_sampled_state_remembers_who_has_passed():
    view = game.view(ALL_PASSED, 2, recall=True)
    sample = game.sample_state(view, Random(0))
    game.check_invariants(sample)
    assert game.view(sample, 2, recall=True) == view
    assert code(sample, Pass(0)) == "must-act"


def test_the_invariants_notice_a_pass_that_was_not_allowed():
    with pytest.raises(InvariantError, match="only under"):
        game.check_invariants(evolve(ALL_PASSED, setup=formed(*LAWS).setup))
    with pytest.raises(InvariantError, match="passes twice"):
        game.check_invariants(
            evolve(ALL_PASSED, history=ALL_PASSED.history.add(TurnPassed(seat=0)))
        )


def test_the_heuristic_passes_rather_than_lose_a_law_that_it_wants():
    def choices(meps):
        state = formed(*LAWS[:2], DATA, BORDER, "european-defence-force", meps=meps, rules=RULES)
        view, actions = game.view(state, 0), game.legal_actions(state, 0)
        return {type(game.heuristic(view, actions, Random(seed))) for seed in range(20)}

    assert choices([(0, 0, 0, 10)] * 4) == {Pass}
    assert choices([SOCIALISTS] * 4) == {Submit}


def test_the_option_adds_two_features_and_no_action():
    plain = game.features(game.view(formed(*LAWS), 0))
    passing = game.features(game.view(START, 0))
    assert passing.keys() - plain.keys() == {"passed", "passed_at"}
    assert passing == plain | {"passed": [0] * 4, "passed_at": [0] * len(passing["passed_at"])}
    assert game.features(game.view(ALL_PASSED, 0))["passed"] == [1, 1, 0, 1]
    assert game.all_actions(4, RULES, PACK, 0) == game.all_actions(4, game.Rules(), PACK, 0)


def test_the_words_say_who_passed_and_who_must_act():
    view = game.view(ALL_PASSED, None)
    narrator = Narrator(game, view, NAMES)
    assert narrator.sentence(view.events[0]) == "Di passes, and leaves the Agenda as it is."
    assert narrator.label(Pass(0)) == "Pass"
    assert "Passed: Ana, Bo and Di." in to_text(view, NAMES)
    assert "Ana was the first to pass, and must submit or trash a law." in to_text(view, NAMES)
    assert "or to pass" in to_text(game.view(START, None), NAMES)
    assert "also pass" in game.why_illegal(START, game.Vote(0, "yes")).message
    assert "also pass" not in game.why_illegal(ALL_PASSED, game.Vote(0, "yes")).message


def test_json_names_the_passes():
    assert to_data(game.view(START, 0))["passed"] == []
    assert to_data(game.view(ALL_PASSED, 0))["passed"] == [0, 1, 3]


def test_a_stored_record_with_passes_opens():
    match = Match.from_json((ROOT / "tests/stored/record-1/ontheboard-may-pass.json").read_bytes())
    assert match.state.setup.rules == RULES
    assert sum(isinstance(event, TurnPassed) for event in match.events) == 7
    assert match.outcome.scores == (8, 19, 27, 22)


def test_the_option_is_true_or_false_and_is_generated():
    with pytest.raises(SetupError, match="may_pass"):
        game.Rules(may_pass="yes")
    assert {game.random_rules(4, PACK, Random(seed)) for seed in range(9)} == {game.Rules(), RULES}
