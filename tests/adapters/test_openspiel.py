import copy
import json
import pickle
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

from civicgames import GAMES, IllegalAction, SetupError, adapters, deckmocracy, keepit
from tests.adapters import encoded_meeting
from tests.adapters.drivers import every_table, in_turn, load, small_tables, state_at, variety
from tests.support import DEEP, ROOT, every_game, steps

register = adapters.openspiel.register


def test_register_adds_every_game_and_may_be_repeated():
    names = tuple(f"civicgames_{name}" for name in GAMES)
    assert register() == register() == names
    assert [name for name in pyspiel.registered_names() if name in names] == sorted(names)
    assert [pyspiel.load_game(name).num_players() for name in names] == [4] * len(names)


@pytest.mark.slow
@small_tables
def test_random_sim_test_passes_with_serialization(game, players):
    pyspiel.random_sim_test(load(game, players), 1, serialize=True, verbose=False)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("seed", range(4 if DEEP else 1))
def test_random_sim_test_passes_with_other_rules_and_packs(game, seed):
    players = game.PLAYERS[seed % 2]
    spiel = load(game, players, **variety(game, players, seed))
    pyspiel.random_sim_test(spiel, 1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", [deckmocracy, encoded_meeting])
def test_random_sim_test_passes_on_short_games(game):
    pyspiel.random_sim_test(load(game, 3), 2, serialize=True, verbose=False)


class ShortRollouts(mcts.RandomRolloutEvaluator):
    """Random play for a few moves. Whole rollouts of a long game would take minutes."""

    def __init__(self, rng):
        super().__init__(1, rng, max_length=8)


def played_by_ismcts(spiel, simulations):
    rng, lots = np.random.RandomState(0), Random(0)
    bot = ismcts.ISMCTSBot(spiel, ShortRollouts(rng), 1.0, simulations, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, lots.random))
    state = spiel.new_initial_state()
    while not state.is_terminal():
        drawing = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if drawing else bot.step(state))
    return state


@pytest.mark.slow
@small_tables
def test_ismcts_plays_whole_games(game, players):
    state = played_by_ismcts(load(game, players), 3)
    assert state.to_match().outcome == game.outcome(state.position) is not None


def test_ismcts_plays_a_game_outside_the_package():
    assert sum(played_by_ismcts(load(encoded_meeting, 3), 20).returns()) == pytest.approx(1)


def test_the_rl_environment_plays_an_episode():
    table = rl_environment.Environment(load(encoded_meeting, 3))
    table.seed(0)
    now = table.reset()
    while not now.last():
        now = table.step(now.observations["legal_actions"][now.current_player()][:1])
    assert sum(now.rewards) == pytest.approx(1)


@every_table
def test_a_history_is_the_game_itself(game, players):
    spiel, match = load(game, players), in_turn(game, players, seed=1)
    state = state_at(spiel, match.at(0))
    assert len(state.history()) <= spiel.max_chance_nodes_in_history()
    for action in match.actions:
        assert (state.current_player(), state.returns()) == (action.seat, [0] * players)
        allowed = {spiel.to_action(number, action.seat) for number in state.legal_actions()}
        assert allowed == set(game.legal_actions(state.position, action.seat))
        assert state.legal_actions((action.seat + 1) % players) == []
        state.apply_action(spiel.to_id(action))
    winners = match.outcome.winners
    assert state.is_terminal()
    assert state.to_match() == match
    assert state.returns() == [(seat in winners) / len(winners) for seat in range(players)]
    assert (spiel.min_utility(), spiel.max_utility(), spiel.utility_sum()) == (0, 1, 1)
    assert match.step <= spiel.max_game_length()


def test_the_chance_nodes_give_every_deal_with_equal_probability():
    def leaves(state, probability):
        if not state.is_chance_node():
            deal = state.position.setup.deal
            yield (deal["parties"], deal["first"]), probability
        for outcome, chance in state.chance_outcomes():
            yield from leaves(state.child(outcome), probability * chance)

    game = GAMES["eupg"]
    found = list(leaves(load(game, 3).new_initial_state(), 1))
    parties = permutations(game.default_pack().ids("parties"))
    every = [(order, first) for order in parties for first in permutations(range(3))]
    assert Counter(deal for deal, _ in found) == Counter(every)
    assert [chance for _, chance in found] == pytest.approx([1 / len(every)] * len(every))


@every_table
def test_a_resampled_state_has_the_same_information_state(game, players):
    spiel, rng = load(game, players), Random(0)
    for match in steps(
        in_turn(game, players, seed=2, moves=10**6 if DEEP else 120), 12 if DEEP else 2
    ):
        state = state_at(spiel, match)
        for seat in {rng.randrange(players), max(state.current_player(), 0)}:
            sample = state.resample_from_infostate(seat, rng.random)
            game.check_invariants(sample.position)
            assert sample.information_state_string(seat) == state.information_state_string(seat)
            assert sample.information_state_tensor(seat) == state.information_state_tensor(seat)
            assert sample.current_player() == state.current_player()
            assert sample.legal_actions(seat) == state.legal_actions(seat)
            assert sample.returns() == state.returns()


@every_game
def test_samples_vary_with_the_sampler_alone(game):
    state = state_at(load(game, 4), in_turn(game, 4, moves=2))
    seat = state.current_player()
    samples = [state.resample_from_infostate(seat, Random(seed).random) for seed in range(6)]
    assert len({each.position for each in samples}) == len({str(each) for each in samples}) > 1
    assert state.resample_from_infostate(seat, Random(0).random).position == samples[0].position
    theirs = state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert theirs.information_state_string(seat) == state.information_state_string(seat)
    with pytest.raises(SetupError, match="no past moves"):
        theirs.child(theirs.legal_actions()[0]).to_match()


def test_nobody_sees_the_deal_being_made():
    root = load(deckmocracy, 2).new_initial_state()
    one, other = root.child(0).child(1), root.child(2).child(3)
    assert one.information_state_string(0) == other.information_state_string(0)
    assert not any(one.observation_tensor(0))
    sample = one.resample_from_infostate(0, Random(0).random)
    assert len(sample.history()) == 2
    assert sample.history() != one.history()
    with pytest.raises(SetupError, match="until the chance nodes"):
        one.to_match()


@every_game
def test_strings_and_tensors_are_the_views(game):
    spiel, match = load(game, 4), in_turn(game, 4, moves=13)
    state = state_at(spiel, match)
    kinds = pyspiel.PrivateInfoType
    for recall in (False, True):
        for private, seat in ((kinds.SINGLE_PLAYER, 1), (kinds.NONE, None)):
            kind = pyspiel.IIGObservationType(perfect_recall=recall, private_info=private)
            observer = make_observation(spiel, kind)
            observer.set_from(state, 1)
            features = game.features(match.view(seat, recall=recall))
            for name, part in observer.dict.items():
                assert np.array_equal(part, np.float32(features[name]))
            told = json.loads(observer.string_from(state, 1))
            assert (told["seat"], told["recall"] is not None) == (seat, recall)
            if seat is not None:
                tensor = state.information_state_tensor if recall else state.observation_tensor
                string = state.information_state_string if recall else state.observation_string
                assert (tensor(1), json.loads(string(1))) == (observer.tensor.tolist(), told)
    everyone = pyspiel.IIGObservationType(perfect_recall=False, private_info=kinds.ALL_PLAYERS)
    assert make_observation(spiel, everyone) is None


def test_the_private_observation_is_what_a_spectator_lacks():
    spiel, match = load(encoded_meeting, 3), in_turn(encoded_meeting, 3, moves=1)
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    told = make_observation(spiel, kind).string_from(state_at(spiel, match), 1)
    assert json.loads(told) == {"seat": 1, "hand": list(match.view(1).hand)}


def test_openspiel_writes_a_playthrough():
    text = generate_playthrough.playthrough(str(load(GAMES["eupg"], 3)), None, seed=1)
    assert "IsTerminal() = True" in text


@every_game
def test_every_id_has_words(game):
    spiel = load(game, 4)
    assert all(spiel.action_to_string(1, each) for each in range(spiel.num_distinct_actions()))
    draws = {spiel.action_to_string(-1, each) for each in range(spiel.max_chance_outcomes())}
    assert len(draws) == spiel.max_chance_outcomes()


def test_a_refused_action_changes_nothing():
    spiel, match = load(deckmocracy, 2), in_turn(deckmocracy, 2)
    drawing = spiel.new_initial_state().child(0)
    for state in (drawing, state_at(spiel, match.at(3)), state_at(spiel, match)):
        before = state.serialize()
        unlisted = min(set(range(100)) - set(state.legal_actions()))
        for action in (unlisted, -2, 10**6):
            with pytest.raises(IllegalAction):
                state.apply_action(action)
        assert state.serialize() == before
    with pytest.raises(SetupError, match="seats are 0 to 1"):
        drawing.resample_from_infostate(2, Random(0).random)


@every_game
def test_a_copy_goes_on_by_itself(game):
    setup = variety(game, 4, 2)
    spiel, match = load(game, 4, **setup), in_turn(game, 4, moves=3, **setup)
    state = state_at(spiel, match.at(2))
    sample = state.resample_from_infostate(state.current_player(), Random(0).random)
    for each in (state, sample):
        text = pyspiel.serialize_game_and_state(spiel, each)
        copies = [each.clone(), copy.copy(each), copy.deepcopy(each)]
        copies += [pickle.loads(pickle.dumps(each)), pyspiel.deserialize_game_and_state(text)[1]]
        for other in copies:
            assert (str(other), other.history()) == (str(each), each.history())
            other.apply_action(other.get_game().to_id(match.actions[2]))
            assert other.position == game.apply(each.position, match.actions[2])
    assert state.to_match() == match.at(2)


def test_a_pickle_needs_no_register_and_python_exits_cleanly():
    spiel = load(deckmocracy, 4, rules=deckmocracy.Rules(teams=2))
    state = state_at(spiel, in_turn(deckmocracy, 4, moves=5, rules=deckmocracy.Rules(teams=2)))
    script = (
        "import pickle, sys, civicgames\n"
        "print(pickle.load(sys.stdin.buffer).information_state_string(0))\n"
        "civicgames.adapters.openspiel.register('deckmocracy')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert done.stdout.decode().strip() == state.information_state_string(0)


def setup_of(text):
    state = pyspiel.load_game(text).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert str(pyspiel.load_game(str(state.get_game()))) == str(state.get_game())
    return state.position.setup


def test_scalar_options_are_parameters():
    register()
    setup = setup_of("civicgames_deckmocracy(players=6,teams=3,open_objectives=1)")
    assert (setup.players, setup.rules) == (6, deckmocracy.Rules(teams=3, open_objectives=1))
    rules = setup_of("civicgames_keepit(variant=True,punishment=no-actions)").rules
    assert rules == keepit.Rules(variant=True, punishment="no-actions")
    for name, game in GAMES.items():
        assert setup_of(f"civicgames_{name}").rules == game.Rules()


def test_registered_rules_are_the_defaults_of_the_parameters():
    chosen = deckmocracy.default_pack().ids("objectives")[:1]
    rules = deckmocracy.Rules(teams=3, chosen_objectives=chosen)
    assert register("deckmocracy", name="trios", rules=rules) == ("civicgames_trios",)
    setup = setup_of("civicgames_trios")
    assert (setup.players, setup.rules) == (6, rules)
    alone = setup_of("civicgames_trios(players=2,teams=-1)")
    assert alone.rules == deckmocracy.Rules(chosen_objectives=chosen)
    register("deckmocracy", name="trios")
    assert setup_of("civicgames_trios").rules == deckmocracy.Rules()


def test_a_games_name_is_made_fit_for_a_game_string():
    assert register(encoded_meeting) == ("civicgames_town_meeting",)


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: register("deckmocrasy"), "Did you mean"),
        (lambda: register(rules=deckmocracy.Rules()), "for one game"),
        (lambda: register("deckmocracy", rules=deckmocracy.Rules(teams=2)), "name of its own"),
        (lambda: register("deckmocracy", name="eupg"), "name of its own"),
        (lambda: register("deckmocracy", name="a,b=c"), "letters, digits"),
        (lambda: register("deckmocracy", name="mine", rules=keepit.Rules()), "rules must be"),
        (lambda: pyspiel.load_game("civicgames_deckmocracy(players=9)"), "2 to 6 players"),
        (lambda: pyspiel.load_game("civicgames_deckmocracy(teams=3)"), "cannot play as 3 teams"),
        (lambda: pyspiel.load_game("civicgames_keepit(punishment=exile)"), "punishment"),
    ],
)
def test_a_bad_argument_is_named(use, words):
    register()
    with pytest.raises(SetupError, match=words):
        use()


@every_game
def test_the_sizes_in_the_docs_are_true(game):
    spiel = load(game, 4)
    draws = len(state_at(spiel, in_turn(game, 4, moves=0)).history())
    sizes = spiel.num_distinct_actions(), spiel.observation_tensor_size(), draws
    row = f"| `{game.NAME}` | {' | '.join(map(str, sizes))} |"
    assert row in (ROOT / "docs" / "adapters.md").read_text(encoding="utf-8").splitlines()
