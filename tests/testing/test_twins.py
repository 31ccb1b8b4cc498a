from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, settings

from civicgames import Match, SetupError, keepit, testing
from tests.benchmarks.faults import FAULTS
from tests.benchmarks.toy_frontend import Frontend
from tests.docs import town_meeting
from tests.support import DEEP, every_game
from tests.testing.drawn import AS_SHIPPED, examples, reproduced


def check_twins(game, found):
    for match, twin, seat in found:
        assert match != twin
        assert Match.from_json(twin.to_json(), game=game) == twin
        assert match.view(seat, recall=True) == twin.view(seat, recall=True)
        assert (match.events, match.cursor) == (twin.events, twin.cursor)


@every_game
def test_twins_differ_and_the_seat_cannot_tell(game):
    check_twins(game, examples(testing.twins(game, rules=testing.rules(game)), 300 if DEEP else 12))


def test_twins_of_an_outside_game_differ_in_hands_and_in_votes():
    found = examples(testing.twins(town_meeting), 40)
    check_twins(town_meeting, found)
    assert any(match.state.hands != twin.state.hands for match, twin, _ in found)
    assert any(match.state.ballot != twin.state.ballot for match, twin, _ in found)
    assert {None, 0, 1} <= {seat for *_, seat in found}


def test_twins_differ_in_a_secret_ballot_that_has_been_counted():
    def votes(match):
        return [action for action in match.actions if isinstance(action, keepit.Vote)]

    found = examples(testing.twins(keepit, cards=["secret-ballot"], phase="term"), 25)
    assert any(votes(match) != votes(twin) for match, twin, _ in found)


def test_a_game_that_states_no_secrets_has_playthroughs_but_no_twins():
    game = SimpleNamespace(**{k: v for k, v in vars(town_meeting).items() if k != "secrets"})
    assert examples(testing.playthroughs(game, rules=testing.rules(game)), 5)
    with pytest.raises(SetupError, match="`secrets`"):
        testing.twins(game)


@pytest.mark.slow
def test_a_leak_shrinks_and_prints_both_games():
    @settings(AS_SHIPPED, phases=[Phase.generate, Phase.shrink])
    @given(testing.twins(town_meeting))
    def moves_are_public(twins):
        assert twins[0].actions == twins[1].actions

    with pytest.raises(AssertionError) as caught:
        moves_are_public()
    match, twin, seat = map(reproduced(caught.value).get, ["match", "twin", "seat"])
    assert match.step == 2
    assert match.actions != twin.actions
    assert match.view(seat) == twin.view(seat)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_the_benchmarks_frontend_is_sound_without_its_faults(fault):
    for example in examples(fault.strategy(hinted=True), 200 if DEEP else 3):
        fault.test(Frontend(), example)
