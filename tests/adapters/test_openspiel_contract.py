"""What OpenSpiel's algorithms take on trust: observations, lengths, utilities and chance."""

import pickle
from collections import defaultdict
from random import Random

import attrs
import pyspiel
import pytest

from civicgames import Deal, SetupError, adapters, deckmocracy, eupg, house_rule
from tests.adapters import encoded_meeting
from tests.adapters.drivers import in_turn, load, small_tables, state_at, variety
from tests.support import DEEP, every_game

register = adapters.openspiel.register


def mismatches(game, players, seed=0, observe=pyspiel.State.observation_string, **setup):
    """Branch a game at random, and count where a seat's observations and information state differ.

    Returns:
        How often one history of observations and own moves had two information states, and how
        often one information state had two such histories of one length.
    """
    spiel, rng = load(game, players, **setup), Random(seed)
    match = in_turn(game, players, seed, 10**6 if DEEP else 80, **setup)
    too_little = too_much = 0
    for step in rng.sample(range(match.step), min(match.step, 30 if DEEP else 4)):
        start, seat = state_at(spiel, match.at(step)), rng.randrange(players)
        known, seen = defaultdict(set), defaultdict(set)
        for _ in range(20 if DEEP else 8):
            state, history = start.clone(), ()
            while not state.is_terminal() and len(history) < players + 2:
                action = rng.choice(state.legal_actions()[:3])
                own = action if state.current_player() == seat else None
                state.apply_action(action)
                history += ((own, observe(state, seat)),)
                information = state.information_state_string(seat)
                known[history].add(information)
                seen[len(history), information].add(history)
        too_little += sum(len(each) > 1 for each in known.values())
        too_much += sum(len(each) > 1 for each in seen.values())
    return too_little, too_much


@small_tables
def test_observation_histories_are_equal_exactly_when_information_states_are(game, players):
    assert mismatches(game, players) == (0, 0)


@every_game
@pytest.mark.parametrize("seed", range(10 if DEEP else 1))
def test_so_they_are_with_other_rules_and_packs(game, seed):
    assert mismatches(game, 3, seed, **variety(game, 3, seed)) == (0, 0)


@pytest.mark.parametrize("game", ["keepit"], indirect=True)
def test_observations_without_their_events_are_caught(game):
    def eventless(state, seat):
        return state.observation_string(seat).rpartition(',"events":')[0]

    assert mismatches(game, 4, observe=eventless)[0] > 0


@every_game
def test_a_resampled_state_has_the_same_observation(game):
    match = in_turn(game, 4, moves=60)
    state = state_at(load(game, 4), match.at(match.step - 1))
    sample = state.resample_from_infostate(1, Random(0).random)
    again = sample.resample_from_infostate(1, Random(1).random)
    assert state.events
    assert (
        state.observation_string(1) == sample.observation_string(1) == again.observation_string(1)
    )


@every_game
def test_moves_and_chance_nodes_are_counted_apart(game):
    spiel = load(game, 4)
    draws = len(state_at(spiel, in_turn(game, 4, moves=0)).history())
    moves = game.max_moves(4, game.Rules(), game.default_pack())
    assert (spiel.max_game_length(), spiel.max_chance_nodes_in_history()) == (moves, draws)
    assert spiel.max_move_number() == moves + draws  # OpenSpiel adds them up in C++.


@every_game
def test_scores_are_paid_within_the_bounds_of_the_pack(game):
    setup = variety(game, 4, 3)
    (name,) = register(game, name="scored", **setup)
    spiel, match = pyspiel.load_game(f"{name}(reward=score)"), in_turn(game, 4, **setup)
    state = state_at(spiel, match)
    bounds = game.score_bounds(4, setup["rules"], setup["pack"])
    assert spiel.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
    assert (spiel.min_utility(), spiel.max_utility(), spiel.utility_sum()) == (*bounds, None)
    sample = state.resample_from_infostate(0, Random(0).random)
    for each in (state, state.clone(), pickle.loads(pickle.dumps(state)), sample):
        assert each.returns() == list(match.outcome.scores)


def test_a_game_without_bounds_on_its_scores_pays_only_the_win():
    def doubled(state):
        usual = eupg.outcome(state)
        return attrs.evolve(usual, scores=tuple(2 * score for score in usual.scores))

    for game in (encoded_meeting, house_rule(eupg, "doubled", outcome=doubled)):
        (name,) = register(game)
        with pytest.raises(SetupError, match="reward=score needs the game to have `score_bounds`"):
            pyspiel.load_game(name, {"reward": "score"})
    with pytest.raises(SetupError, match="'win' or 'score'"):
        pyspiel.load_game(name, {"reward": "points"})


@every_game
def test_a_whole_deal_leaves_no_chance(game):
    dealt = game.new_game(4, seed=5)
    for deal in (dealt.setup.deal, Deal.unshuffled()):
        spiel = pickle.loads(pickle.dumps(load(game, 4, deal=deal)))
        assert spiel.new_initial_state().position == game.new_game(4, deal=deal)
        assert spiel.max_chance_nodes_in_history() == 0


def test_chance_draws_what_a_deal_leaves_open():
    def deals(state):
        if not state.is_chance_node():
            yield state.position.setup.deal
        for outcome, _ in state.chance_outcomes():
            yield from deals(state.child(outcome))

    parties = eupg.default_pack().ids("parties")
    deal = Deal(parties=parties[2:], first=[1], teams=parties[:3])
    found = list(deals(load(eupg, 3, deal=deal).new_initial_state()))
    assert len(found) == len(set(found)) == 2 * 2
    assert all(each[name][: len(top)] == top for each in found for name, top in deal.items())


@pytest.mark.parametrize("reward", ["win", "score"])
@pytest.mark.parametrize("deal", [Deal.unshuffled(), Deal(first=[2])])
def test_random_sim_test_passes_with_a_deal(deal, reward):
    (name,) = register("eupg", name="dealt", deal=deal)
    spiel = pyspiel.load_game(name, {"players": 3, "reward": reward})
    pyspiel.random_sim_test(spiel, 2, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"deal": Deal()}, "for one game"),
        ({"game": "eupg", "deal": Deal()}, "name of its own"),
        ({"game": "eupg", "name": "mine", "deal": {"first": [0]}}, "civicgames.Deal"),
        ({"game": deckmocracy, "name": "mine", "deal": Deal(first=[6])}, "cannot hold 6"),
    ],
)
def test_a_bad_deal_is_named(arguments, words):
    with pytest.raises(SetupError, match=words):
        register(**arguments)


@every_game
def test_resampling_never_moves_a_card_that_a_registered_deal_fixed(game):
    state = load(game, 4, deal=Deal.unshuffled()).new_initial_state()
    if game is eupg:  # Its deal hides no card.
        sample = state.resample_from_infostate(0, Random(0).random)
        assert sample.information_state_string(1) == state.information_state_string(1)
    else:
        with pytest.raises(SetupError, match=r"registered deal fixes \w+ that seat 0 cannot see"):
            state.resample_from_infostate(0, Random(0).random)
