"""Faults that other engines have had, ruled out for every game."""

import copy
import pickle
from functools import reduce
from itertools import product
from random import Random

import attrs
import numpy as np
import pytest

from civicgames import GAMES, Deal, IllegalAction, SetupError
from civicgames.testing import check_game
from tests.support import DEEP, every_game, finished, steps

pytestmark = every_game


@pytest.mark.slow
def test_the_whole_contract_holds_and_secrets_were_really_changed(game):
    counts = check_game(game, games=600 if DEEP else 11, seed=3)
    assert counts["secrecy"] > 10


def test_moves_of_other_seats_earlier_states_and_other_games_are_refused(game):
    match = finished(game)
    foreign = [finished(other).actions[0] for other in GAMES.values() if other is not game]
    junk = [None, 0, "pass", {"seat": 0}, type(match.actions[0])]
    first = match.actions[0]
    junk.append(type("Lookalike", (type(first),), {})(**attrs.asdict(first)))
    for moment in steps(match, 6):
        state, listed = moment.state, set(game.legal_actions(moment.state))
        moved = {attrs.evolve(a, seat=seat) for a, seat in product(match.actions[::3], range(5))}
        for action in [*(moved - listed), *foreign, *junk]:
            with pytest.raises(IllegalAction) as caught:
                game.apply(state, action)
            assert caught.value.refusal == game.why_illegal(state, action)


def test_a_finished_game_lists_and_accepts_nothing(game):
    match = finished(game)
    assert game.to_act(match.state) == game.legal_actions(match.state) == ()
    assert {game.why_illegal(match.state, action).code for action in match.actions} == {"game-over"}
    assert match.state.phase == "over"


@pytest.mark.parametrize("loose", [True, 1.0, -1, "1", np.True_, np.float64(1), 2**70, [1]])
def test_loose_numbers_are_no_seat(game, loose):
    match = finished(game)
    step = next(step for step, action in enumerate(match.actions) if action.seat == 1)
    state, action = match.at(step).state, attrs.evolve(match.actions[step], seat=loose)
    assert action not in game.legal_actions(state)
    assert game.why_illegal(state, action).code == "no-such-seat"
    for function in (game.view, game.legal_actions):
        with pytest.raises(SetupError, match="The seats are 0 to 3"):
            function(state, loose)


@pytest.mark.parametrize(
    "arguments",
    [
        {"players": 4.0},
        {"players": True},
        {"players": 99},
        {"players": "4"},
        {"seed": True},
        {"seed": -1},
        {"seed": 1.0},
        {"deal": {}},
        {"deal": Deal(nonsense=[])},
        {"rules": {}},
        {"pack": "standard"},
    ],
)
def test_a_bad_set_up_is_our_error(game, arguments):
    with pytest.raises(SetupError):
        game.new_game(**{"players": 4} | arguments)


def test_another_games_rules_pack_and_view_are_refused(game):
    other = next(each for each in GAMES.values() if each is not game)
    for arguments in ({"rules": other.Rules()}, {"pack": other.default_pack()}):
        with pytest.raises(SetupError, match=game.NAME):
            game.new_game(4, **arguments)
    with pytest.raises(SetupError, match="a view of this game"):
        game.sample_state(finished(other).view(0, recall=True), Random(0))
    with pytest.raises(SetupError, match="recall=True"):
        game.sample_state(finished(game).view(0), Random(0))


def test_numpy_integers_are_ints(game):
    match = finished(game)
    state = game.new_game(np.int64(4), seed=np.uint8(0))
    for action in match.actions:
        numbers = {k: np.int32(v) for k, v in attrs.asdict(action).items() if type(v) is int}
        assert game.legal_actions(state, np.int8(action.seat))
        state = game.apply(state, attrs.evolve(action, **numbers))
    assert state == match.state
    assert type(game.view(state, np.int64(1)).seat) is type(state.setup.players) is int


def test_a_seed_of_any_size_repeats_and_no_seed_does_not(game):
    assert game.new_game(4, seed=10**5000) == game.new_game(4, seed=10**5000)
    assert len({game.new_game(4).setup.deal for _ in range(20)}) > 3


def test_values_are_frozen_with_short_reprs(game):
    match = finished(game)
    for moment in steps(match, 3):
        state = moment.state
        view = moment.view(0, recall=True)
        for value in (state, view, moment, state.setup.pack, match.outcome, *match.actions[-1:]):
            assert len(repr(value)) < 160
            assert copy.deepcopy(value) is value
            assert {pickle.loads(pickle.dumps(value))} == {value}
            with pytest.raises(AttributeError):
                setattr(value, attrs.fields(type(value))[0].name, None)


def test_samples_vary(game):
    match = finished(game)
    view, rng = match.at(2).view(None, recall=True), Random(0)
    assert len({game.sample_state(view, rng) for _ in range(20)}) > 3


def test_default_moves_end_the_game(game):
    match = finished(game).at(0)
    setup = match.state.setup
    for _ in range(game.max_moves(setup.players, setup.rules, setup.pack)):
        if waiting := game.to_act(match.state):
            match = match.play(match.default_action(waiting[0]))
        else:
            break
    assert match.outcome


def test_an_unpickled_state_plays_on_with_unpickled_actions(game):
    match = finished(game)
    for earlier in [*steps(match, 7), match.at(2)]:
        state, actions = pickle.loads(pickle.dumps((earlier.state, match.actions[earlier.step :])))
        assert reduce(game.apply, actions, state) == match.state


def test_a_list_that_the_pack_lacks_is_named(game):
    with pytest.raises(SetupError, match="and no 'jokers'"):
        game.default_pack().ids("jokers")
