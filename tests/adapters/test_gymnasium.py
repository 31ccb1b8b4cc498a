import copy
import pickle
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from civicgames import Deal, IllegalAction, SetupError, adapters, deckmocracy, eupg
from civicgames.bots import RandomBot
from civicgames.testing.twinning import twin_steps
from tests.adapters import encoded_meeting
from tests.adapters.drivers import altered, every_table, variety
from tests.support import DEEP, every_game

make = adapters.gymnasium.env


def episode(env, seed=None, steps=10**6, **options):
    """All that the learner is given while it makes masked random moves."""
    observation, info = env.reset(seed=seed, options=options)
    rng, given, over = Random(0), [(observation, 0.0, info)], False
    while not over and len(given) <= steps:
        action = rng.choice(np.flatnonzero(info["action_mask"]))
        observation, reward, over, truncated, info = env.step(action)
        assert not truncated
        given.append((observation, reward, info))
    return [
        (observation.tobytes(), reward, info | {"action_mask": info["action_mask"].tobytes()})
        for observation, reward, info in given
    ]


@pytest.mark.filterwarnings("error")
@every_game
def test_the_checker_passes_without_a_warning(game):
    check_env(make(game, 4, seat=1, render_mode="ansi"))


@every_table
def test_an_episode_is_the_game_itself(game, players):
    seat = players - 1
    env = make(game, players, seat=seat, reward="score")
    (observation, info), rng, made, over = env.reset(seed=3), Random(0), [], False
    assert env.match.state.setup == game.new_game(players, seed=3).setup
    while not over:
        match = env.match
        features = game.features(match.view(seat, recall=True))
        assert np.array_equal(observation, np.float32(np.concatenate(list(features.values()))))
        legal = game.legal_actions(match.state, seat)
        assert set(map(env.to_action, np.flatnonzero(info["action_mask"]))) == set(legal)
        assert np.array_equal(env.action_masks(), info["action_mask"])
        made.append(rng.choice(legal))
        observation, reward, over, _, info = env.step(env.to_id(made[-1]))
        assert over or (reward, info["score"], info["won"]) == (0, 0, False)
    outcome = env.match.outcome
    assert [action for action in env.match.actions if action.seat == seat] == made != []
    assert reward == info["score"] == outcome.scores[seat]
    assert (info["won"], info["action_mask"].any()) == (seat in outcome.winners, False)
    with pytest.raises(IllegalAction, match="Call reset"):
        env.step(0)


def test_the_default_reward_is_the_share_of_the_win():
    env, paid = make("eupg", 3), set()
    for seed in range(12):
        reward, winners = episode(env, seed)[-1][1], env.match.outcome.winners
        assert reward == (0 in winners) / len(winners)
        paid.add(reward)
    assert len(paid) > 1


@every_game
def test_a_seed_fixes_the_episodes_that_follow_and_options_are_kept(game):
    setup = variety(game, 4, 1)
    one, other = (make(game, 4, opponents=RandomBot(), **setup) for _ in range(2))
    episode(other, 9, 3)
    runs = [[episode(env, seed, 6) for seed in (np.int64(5), None)] for env in (one, other)]
    assert runs[0] == runs[1]
    assert runs[0][0] != runs[0][1]
    assert (one.match.state.setup.rules, one.match.state.setup.pack) == tuple(setup.values())


def test_without_a_seed_the_deals_differ_and_a_reset_may_give_one():
    one, other = make("deckmocracy", 3), make("deckmocracy", 3)
    assert episode(one, steps=0) != episode(other, steps=0)
    one.reset(options={"deal": Deal(first=[2])})
    assert [action.seat for action in one.match.actions] == [2]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_a_vector_environment(mode):
    table = partial(make, "eupg", 4, seat=2, reward="score")
    envs, alone = gymnasium.make_vec(table().spec, 2, vectorization_mode=mode), table()
    observations, info = envs.reset(seed=10)
    assert np.array_equal(observations[1], alone.reset(seed=11)[0])
    ended = np.zeros(2, int)
    for _ in range(20):
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        _, _, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert not info["illegal"].any()
        ended += over
    envs.close()
    assert ended.min() >= 2


@every_game
@pytest.mark.parametrize("reward", ["win", "score"])
def test_a_masked_id_ends_the_episode_with_a_penalty_and_plays_nothing(game, reward):
    env = make(game, 4, reward=reward)
    first, info = env.reset(seed=1)
    match, legal = env.match, info["action_mask"].argmax()
    observation, *result, info = env.step(info["action_mask"].argmin())
    assert result == [-1, True, False]
    assert not info.pop("action_mask").any()
    assert info == {"illegal": True, "score": 0, "won": False}
    assert env.match == match
    assert np.array_equal(observation, first)
    with pytest.raises(IllegalAction, match="Call reset"):
        env.step(legal)
    env.reset(seed=1)
    assert not env.step(legal)[4]["illegal"]


@pytest.mark.parametrize("adapter", [adapters.gymnasium, adapters.pettingzoo])
def test_an_unknown_option_of_a_reset_is_named_in_a_warning(adapter, recwarn):
    env = adapter.env("deckmocracy", 3)
    env.reset(options={"deal": Deal(first=[2])})
    assert not recwarn
    env.reset(seed=1, options={"dael": Deal(first=[2])})
    (warning,) = recwarn
    assert str(warning.message) == "reset() ignores the option 'dael'. Did you mean 'deal'?"
    assert warning.filename == __file__
    assert env.match.state.setup == deckmocracy.new_game(3, seed=1).setup


def test_a_masked_id_can_be_replaced_by_a_legal_move_and_flagged():
    env, replaced = make("deckmocracy", 2, on_illegal="random"), set()
    for _ in range(20):
        _, info = env.reset(options={"deal": Deal.unshuffled(first=[0])})
        assert env.step(info["action_mask"].argmin())[4]["illegal"]
        replaced.add(env.to_id(env.match.actions[0]))
    assert len(replaced) > 1
    assert not env.step(np.array(env.action_masks().argmax()))[4]["illegal"]


@pytest.mark.parametrize("on_illegal", ["terminate", "random", "raise"])
def test_a_refused_action_changes_nothing(on_illegal):
    env = make("deckmocracy", 2, on_illegal=on_illegal)
    with pytest.raises(SetupError, match="Call reset"):
        env.step(0)
    mask, match = env.reset(seed=1)[1]["action_mask"], env.match
    masked = [mask.argmin()] if on_illegal == "raise" else []
    for action in (-1, len(mask), 1.0, True, None, "0", *masked):
        with pytest.raises(IllegalAction):
            env.step(action)
    assert env.match == match
    assert not env.step(mask.argmax())[4]["illegal"]


class Witness:
    def __init__(self, seat=None):
        self.seat, self.games, self.views = seat, [], []

    def for_game(self, seat):
        self.games.append(Witness(seat))
        return self.games[-1]

    def choose(self, game, view, actions, rng):
        self.views.append(view)
        return actions[0]


def test_opponents_start_each_game_afresh_and_get_their_own_recall_views():
    first, last = Witness(), Witness()
    env = make("deckmocracy", 3, seat=1, opponents=[first, last])
    episode(env, 0, 1)
    episode(env, 1, 3)
    assert [bot.seat for bot in first.games + last.games] == [0, 0, 2, 2]
    match = env.match
    turns = [step for step, action in enumerate(match.actions) if action.seat == 2]
    assert last.games[1].views == [match.at(step).view(2, recall=True) for step in turns] != []


def test_a_bot_that_speaks_is_given_an_empty_conversation():
    class Speaker:
        def speak(self, game, view, conversation, rng):
            raise AssertionError

        def choose(self, game, view, actions, rng, conversation):
            return actions[len(conversation.remarks)]

    assert episode(make("eupg", 3, opponents=Speaker()))


def test_an_opponent_cannot_move_for_another_seat_and_its_failure_ends_the_episode():
    class Meddler:
        def choose(self, game, view, actions, rng):
            return env.match.game.legal_actions(env.match.state, 2)[0]

    env = make(encoded_meeting, 3, opponents=[Meddler(), RandomBot()])
    with pytest.raises(SetupError, match="seat 1, Meddler, chose"):
        episode(env, 0)
    with pytest.raises(IllegalAction, match="Call reset"):
        env.step(0)


def test_a_game_that_ends_before_the_learners_turn_is_paid_by_one_step():
    def to_act(state):
        return tuple(seat for seat in eupg.to_act(state) if seat != 5)

    def legal_actions(state, seat):
        return eupg.legal_actions(state, seat) if seat != 5 else ()

    benched = altered(eupg, to_act=to_act, legal_actions=legal_actions)
    env = make(benched, 12, seat=5, reward="score")
    assert not env.reset(seed=2)[1]["action_mask"].any()
    _, reward, over, _, info = env.step(0)
    assert (reward, over, info["illegal"]) == (env.match.outcome.scores[5], True, False)


class Scripted:
    def __init__(self, match):
        self.moves = iter(match.actions)

    def choose(self, game, view, actions, rng):
        return next(self.moves)


def shown_in(game, match, seat):
    """All that the learner is given as a match is replayed."""
    script = Scripted(match)
    env = make(game, 4, seat=seat, opponents=script, render_mode="ansi")
    shown = [env.reset(options={"deal": match.state.setup.deal}), env.render()]
    for move in script.moves:
        shown += [env.step(env.to_id(move)), env.render()]
    return pickle.dumps(shown)


def leaks(game, shown_by, seed):
    env = make(game, 4, seat=1)
    episode(env, seed, 2)
    rng = Random(seed)  # Where few secrets are left, a twin may come out the same.
    twins = (list(twin_steps(env.match, 1, rng))[-1] for _ in range(20))
    twin = next(each for each in twins if each != env.match)
    return shown_in(shown_by, env.match, 1) != shown_in(shown_by, twin, 1)


@every_game
@pytest.mark.parametrize("seed", range(10 if DEEP else 1))
def test_changing_the_learners_secrets_changes_nothing_that_it_is_given(game, seed):
    assert not leaks(game, game, seed)


def test_a_view_that_peeks_is_caught():
    def view(state, seat, *, recall=False):
        return deckmocracy.view(state, 2, recall=recall)

    assert leaks(deckmocracy, altered(deckmocracy, view=view), 0)


def test_a_copy_goes_on_alike():
    env = make("ontheboard", 3, opponents=RandomBot())
    episode(env, 4, 3)
    action, copies = (
        env.action_masks().argmax(),
        [copy.deepcopy(env), pickle.loads(pickle.dumps(env))],
    )
    env.step(action)
    for other in copies:
        other.step(action)
        assert other.match == env.match


class Waiting:
    async def choose(self, game, view, actions, rng): ...


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seat": 3}, "seats are 0 to 2"),
        ({"opponents": [RandomBot()] * 3}, "a list of 2"),
        ({"opponents": RandomBot}, "not the class"),
        ({"opponents": "randm"}, "'heuristic'"),
        ({"opponents": Waiting()}, "async def"),
        ({"on_illegal": "ignore"}, "'random' or 'raise'"),
        ({"reward": "points"}, "'win' or 'score'"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"version": 3}, "version"),
    ],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(SetupError, match=words):
        make("eupg", 3, **options)


def test_a_game_without_a_heuristic_needs_opponents():
    with pytest.raises(SetupError, match="without `opponents` needs the game to have `heuristic`"):
        make(altered(eupg, heuristic=None), 3)
