import copy
import pickle
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from civicgames import (
    Deal,
    IllegalAction,
    InvariantError,
    Match,
    SetupError,
    adapters,
    deckmocracy,
    to_html,
    to_text,
)
from tests.adapters import encoded_meeting
from tests.adapters.drivers import altered, env_at, every_table, in_turn, variety
from tests.support import DEEP, every_game

env = adapters.pettingzoo.env

# PettingZoo spares only its own masked games this advice, by name.
pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",  # In 1.24.
    "ignore:reset.. ignores the option 'options'",  # `api_test` passes that key.
)


def started(*args, seed=0, **kwargs):
    made = env(*args, **kwargs)
    made.reset(seed=seed)
    return made


def seeded_actions(made):
    for seat, agent in enumerate(made.possible_agents):
        made.action_space(agent).seed(seat)
    return made


@every_table
def test_pettingzoos_own_tests_pass(game, players):
    api_test(seeded_actions(env(game.NAME, players)), num_cycles=10_000 if DEEP else 40)
    seed_test(lambda: env(game.NAME, players), num_cycles=500 if DEEP else 5)


@every_game
@pytest.mark.parametrize("seed", range(10 if DEEP else 1))
def test_other_rules_and_packs_pass_the_api_test(game, seed):
    players = Random(seed).choice(game.PLAYERS)
    made = env(game, players, reward="score", **variety(game, players, seed))
    api_test(seeded_actions(made), num_cycles=10_000 if DEEP else 40)


def test_a_game_outside_the_package_passes_the_api_test_and_pickles():
    made = seeded_actions(env(encoded_meeting, 3))
    api_test(made)
    assert pickle.loads(pickle.dumps(made)).match == made.match


@every_game
def test_an_episode_is_the_game_itself(game):
    match, made = in_turn(game, 4, seed=3), started(game, 4, seed=3)
    for action in match.actions:
        state, agent = made.match.state, f"player_{action.seat}"
        assert made.agent_selection == agent
        seen, reward, *flags, info = made.last()
        assert (reward, flags, info) == (0, [False, False], {"score": 0, "won": False})
        allowed = {made.to_action(number) for number in np.flatnonzero(seen["action_mask"])}
        assert allowed == set(game.legal_actions(state, action.seat))
        made.step(made.to_id(action))
    assert made.match == match

    outcome, paid = match.outcome, {}
    for agent in made.agent_iter():
        seen, paid[agent], terminated, truncated, info = made.last()
        seat = made.possible_agents.index(agent)
        assert (terminated, truncated, seen["action_mask"].any()) == (True, False, False)
        assert info == {"score": outcome.scores[seat], "won": seat in outcome.winners}
        made.step(None)
    share = 1 / len(outcome.winners)
    assert paid == {f"player_{seat}": share * (seat in outcome.winners) for seat in range(4)}


@every_game
def test_the_parts_are_the_features_of_the_recall_view(game):
    match = in_turn(game, 4, moves=13)
    made = env_at(env(game, 4), match)
    vectors = []
    for seat, agent in enumerate(made.agents):
        seen, features = made.observe(agent), game.features(match.view(seat, recall=True))
        assert list(made.parts) == list(features)
        for name, part in made.parts.items():
            assert np.array_equal(seen["observation"][part], np.float32(features[name]))
        assert seen["action_mask"].any() == (agent == made.agent_selection and not match.outcome)
        vectors.append(seen["observation"])
    assert np.array_equal(made.state(), np.concatenate(vectors))
    assert made.state_space.contains(made.state())


@every_table
def test_ids_convert_both_ways(game, players):
    made = env(game, players)
    for seat in (0, players - 1):
        agent = made.possible_agents[seat]
        ids = list(range(made.action_space(agent).n))
        actions = [made.to_action(number, agent) for number in ids]
        assert {action.seat for action in actions} == {seat}
        assert list(map(made.to_id, actions)) == ids


def test_partners_are_paid_alike():
    rules = deckmocracy.Rules(teams=2)
    match = in_turn(deckmocracy, 4, rules=rules)
    wins = list(env_at(env("deckmocracy", 4, rules=rules), match).rewards.values())
    scores = env_at(env("deckmocracy", 4, rules=rules, reward="score"), match).rewards
    assert (wins[:2], sum(wins)) == (wins[2:], 1)
    assert tuple(scores.values()) == match.outcome.scores


@every_game
def test_resets_keep_the_rules_and_the_pack(game):
    setup = variety(game, 4, 1)
    made = env(game, 4, **setup)
    for seed in (None, 5, None):
        made.reset(seed=seed)
        now = made.match.state.setup
        assert {"rules": now.rules, "pack": now.pack} == setup


def deals(seed, count=4):
    made, found = env("deckmocracy", 3), []
    for episode in range(count):
        made.reset(seed=None if episode else seed)
        found.append(made.match.state.setup.deal)
    return found


def test_a_seed_fixes_the_unseeded_resets_after_it():
    assert deals(7) == deals(np.int64(7))
    assert deals(7)[0] == deckmocracy.new_game(3, seed=7).setup.deal
    assert len({*deals(7), *deals(8), *deals(None), *deals(None)}) == 16


def test_a_reset_takes_a_partial_deal():
    made = env("deckmocracy", 3)
    made.reset(seed=1, options={"deal": Deal(first=[2])})
    assert made.match == Match.start(deckmocracy, 3, seed=1, deal=Deal(first=[2]))
    assert made.agent_selection == "player_2"


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda made: pickle.loads(pickle.dumps(made))])
def test_a_copy_goes_on_by_itself(game, clone):
    setup = variety(game, 4, 2)
    match = in_turn(game, 4, seed=4, moves=3, **setup)
    made = clone(env(game, 4, **setup))
    made.reset(seed=4)
    for action in match.actions[:2]:
        made.step(made.to_id(action))
    other = clone(made)
    other.step(other.to_id(match.actions[2]))
    assert (made.match, other.match) == (match.at(2), match)
    made.reset()
    other.reset()
    assert made.match == other.match != match.at(0)


@every_game
def test_a_refused_step_changes_nothing(game):
    made = started(game, 4)
    mask = made.last()[0]["action_mask"]
    legal, masked = int(mask.argmax()), int(mask.argmin())
    before = pickle.dumps(made)
    loose = [True, False, np.True_, float(legal), np.float32(legal), str(legal), [legal], None]
    for action in [masked, -1, len(mask), 10**5000, made.to_action(legal), *loose]:
        with pytest.raises(IllegalAction):
            made.step(action)
    assert pickle.dumps(made) == before


def test_a_masked_move_is_refused_in_the_games_own_words():
    made = started("deckmocracy", 2)
    masked = made.last()[0]["action_mask"].argmin()
    with pytest.raises(IllegalAction) as caught:
        made.step(masked)
    assert caught.value.refusal == deckmocracy.why_illegal(made.match.state, made.to_action(masked))


@pytest.mark.parametrize("kind", [np.int8, np.uint16, np.int64, np.array])
def test_numpy_integers_are_ids(kind):
    made = started("deckmocracy", np.int64(2))
    legal = int(made.last()[0]["action_mask"].argmax())
    action = made.to_action(legal)
    made.step(kind(legal))
    assert made.match.actions == (action,)


def test_a_finished_episode_takes_only_none_and_then_nothing():
    made = env_at(env(encoded_meeting, 3), in_turn(encoded_meeting, 3))
    with pytest.raises(IllegalAction, match="steps with None"):
        made.step(0)
    for _ in range(3):
        made.step(None)
    with pytest.raises(IllegalAction, match="reset"):
        made.step(None)
    with pytest.raises(SetupError, match="reset"):
        made.last()


def test_a_reset_while_agents_are_leaving_starts_afresh():
    match = in_turn(encoded_meeting, 3)
    made = env_at(env(encoded_meeting, 3), match)
    made.step(None)
    env_at(made, match.at(0))
    assert (made.agents, made.last()[1:]) == (
        made.possible_agents,
        (0, False, False, {"score": 0, "won": False}),
    )


@pytest.mark.parametrize(
    "use",
    [
        lambda made: made.step(0),
        lambda made: made.observe("player_0"),
        lambda made: made.last(),
        lambda made: made.agent_iter(),
        lambda made: made.render(),
        lambda made: made.match,
        lambda made: made.to_action(0),
    ],
)
def test_nothing_is_played_before_a_reset(use):
    with pytest.raises(SetupError, match=r"reset\(\)"):
        use(env("deckmocracy", 2))


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: env("deckmocrasy", 2), "Did you mean 'deckmocracy'"),
        (lambda: env("deckmocracy", 7), "2 to 6 players"),
        (lambda: env("deckmocracy", 2.0), "2 to 6 players"),
        (lambda: env("deckmocracy", 2, rules={"teams": 2}), "rules must be"),
        (lambda: env("deckmocracy", 2, reward="points"), "'win' or 'score'"),
        (lambda: env("deckmocracy", 2, render_mode="rgb_array"), "'human' or None"),
        (lambda: env("deckmocracy", 2).action_space("player_2"), "player_0 to player_1"),
        (lambda: started("deckmocracy", 2).observe(0), "player_0 to player_1"),
    ],
)
def test_a_bad_argument_is_named(use, words):
    with pytest.raises(SetupError, match=words):
        use()


@pytest.mark.parametrize(
    "bad", [{"seed": -1}, {"seed": True}, {"options": 1}, {"seed": 2, "options": {"deal": []}}]
)
def test_a_refused_reset_changes_nothing(bad):
    made = started("deckmocracy", 2)
    before = pickle.dumps(made)
    with pytest.raises(SetupError):
        made.reset(**bad)
    assert pickle.dumps(made) == before


@pytest.mark.parametrize("stray", [deckmocracy.Play(0, "no-such-card"), 3, [], None])
def test_only_a_move_has_an_id(stray):
    with pytest.raises(IllegalAction, match="has no id"):
        env("deckmocracy", 2).to_id(stray)


def test_rendering_shows_a_spectators_view(capsys):
    view = Match.start(deckmocracy, 2, seed=0).view(None)
    assert started("deckmocracy", 2, render_mode="ansi").render() == to_text(view)
    assert started("deckmocracy", 2, render_mode="html").render() == to_html(view)
    assert not capsys.readouterr().out
    started("deckmocracy", 2, render_mode="human")
    assert capsys.readouterr().out == to_text(view) + "\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("deckmocracy", 2).render() is None
    render_test(
        lambda render_mode: env("deckmocracy", 2, render_mode=render_mode),
        custom_tests={"html": lambda page: page.startswith("<div")},
    )


def test_a_game_with_a_faulty_encoding_is_told_so():
    short = altered(
        encoded_meeting, all_actions=lambda *args: encoded_meeting.all_actions(*args)[-3:]
    )
    with pytest.raises(InvariantError, match="`all_actions` of town-meeting leaves out"):
        started(short, 3).last()
    growing = altered(encoded_meeting, features=lambda view: {"moved": [1.0] * len(view.moved)})
    with pytest.raises(InvariantError, match="length of `moved`"):
        env_at(env(growing, 3), in_turn(growing, 3, moves=1)).last()
