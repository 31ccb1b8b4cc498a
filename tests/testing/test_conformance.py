import pickle
import sys
from types import SimpleNamespace

import pytest

from civicgames import InvariantError, Match, SetupError, deckmocracy
from civicgames.core import Secrets
from civicgames.testing import ContractError, check_game
from tests.docs import town_meeting
from tests.support import code_blocks
from tests.testing.broken_games import BROKEN


@pytest.mark.parametrize("fault", BROKEN)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_broken_game_is_caught_by_the_right_clause(fault, seed):
    make, clause = BROKEN[fault]
    with pytest.raises(ContractError) as caught:
        check_game(make(), seed=seed)
    assert caught.value.clause == clause
    assert f'"{clause}"' in str(caught.value)


def test_the_fifth_game_passes_and_no_clause_is_idle(monkeypatch):
    monkeypatch.setitem(sys.modules, "town_meeting", town_meeting)
    scope = {}
    exec(code_blocks(town_meeting.PAGE, "py")[0], scope)
    assert all(scope["counts"].values())


def test_a_failure_ends_with_python_that_reaches_the_position():
    game = BROKEN["a_lost_card"][0]()
    with pytest.raises(ContractError) as caught:
        check_game(game)
    scope = {"game": game}
    exec(str(caught.value).split("\n", 1)[1], scope)
    assert scope["match"] == caught.value.match
    with pytest.raises(InvariantError, match="lost"):
        game.check_invariants(scope["state"])


def test_a_failure_pickles():
    error = ContractError("ends", "Stuck.", Match.start(town_meeting, 3))
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.clause, copy.match, str(copy)) == ("ends", error.match, str(error))


def test_a_game_that_states_no_secrets_is_refused():
    members = {name: value for name, value in vars(town_meeting).items() if name != "secrets"}
    with pytest.raises(SetupError, match="no `secrets`"):
        check_game(SimpleNamespace(**members), games=2)
    hides_nothing = SimpleNamespace(**members, secrets=lambda state, actions, seat: Secrets())
    assert check_game(hides_nothing, games=2)["secrecy"] == 0


def test_fixed_rules_are_played_only_at_tables_that_they_suit():
    assert check_game(deckmocracy, rules=deckmocracy.Rules(teams=3), games=2)["set-up"] == 2
    with pytest.raises(SetupError, match="cannot play as 3 teams"):
        check_game(deckmocracy, players=4, rules=deckmocracy.Rules(teams=3))


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (object(), {}, "not a game: it lacks NAME"),
        ("eupg", {}, "GAMES"),
        (deckmocracy, {"games": 0}, "1 or more"),
        (deckmocracy, {"players": 9}, "2 to 6"),
    ],
)
def test_bad_arguments(game, options, cause):
    with pytest.raises(SetupError, match=cause):
        check_game(game, **options)
