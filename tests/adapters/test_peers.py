"""What Gymnasium's and PettingZoo's own tools expect of an environment."""

import copy
import io
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from gymnasium.envs.registration import EnvSpec
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from civicgames import IllegalAction, adapters, deckmocracy, house_rule, to_text
from civicgames.bots import HeuristicBot, RandomBot
from tests.support import every_game, finished

env = adapters.gymnasium.env


def dealt(made, **options):
    """The deal of a reset, and the bots' first moves."""
    made.reset(**options)
    return made.unwrapped.match.state.setup, made.unwrapped.match.actions


@every_game
def test_episodes_go_on_after_pettingzoos_wrapper_has_ended_one(game):
    made = TerminateIllegalWrapper(adapters.pettingzoo.env(game, 4), illegal_reward=-1)
    for seed in range(2):
        made.reset(seed=seed)
        for _ in range(3):
            observation, _, terminated, truncated, _ = made.last()
            assert (terminated, truncated) == (False, False)
            made.step(observation["action_mask"].argmax())
        assert made.unwrapped.match.step == 3
        offender = made.agent_selection
        made.step(made.last()[0]["action_mask"].argmin())
        assert all(made.terminations.values())
        assert made.rewards[offender] == -1


@pytest.mark.filterwarnings("ignore:.*ERROR", "ignore:.*Calling `close`")
def test_a_refusal_comes_whole_through_an_async_vector_environment():
    table = partial(env, "deckmocracy", 2, on_illegal="raise")
    alone, envs = table(), gymnasium.vector.AsyncVectorEnv([table])
    masked = alone.reset(seed=1)[1]["action_mask"].argmin()
    with pytest.raises(IllegalAction) as here:
        alone.step(masked)
    try:
        envs.reset(seed=1)
        with pytest.raises(IllegalAction) as there:
            envs.step(np.array([masked]))
    finally:
        envs.close(terminate=True)
    assert (there.value.refusal, str(there.value)) == (here.value.refusal, str(here.value))


@every_game
def test_equal_generators_deal_alike(game):
    one, other = (env(game, 4, seat=3, opponents=RandomBot()) for _ in range(2))
    one.reset(seed=1)
    other.np_random = copy.deepcopy(one.np_random)
    deals = [dealt(one) for _ in range(2)]
    assert [dealt(other) for _ in range(2)] == deals
    assert deals[0] != deals[1]
    one.np_random = np.random.default_rng(7)
    assert dealt(one) == dealt(other, seed=7)
    one.np_random, other.np_random = (np.random.Generator(np.random.MT19937(3)) for _ in range(2))
    assert dealt(one) == dealt(other)


@every_game
def test_the_seed_that_gymnasium_reports_repeats_an_unseeded_run(game):
    made = env(game, 4, seat=3, opponents=RandomBot())
    first, second = dealt(made), dealt(made)
    assert (dealt(made, seed=made.np_random_seed), dealt(made)) == (first, second)


@every_game
@pytest.mark.parametrize("opponents", [None, [RandomBot(), HeuristicBot(), "random"]])
def test_a_spec_goes_through_json_with_its_rules_pack_and_opponents(game, opponents):
    setup = finished(game, 4, seed=1, varied=True).state.setup
    pack = evolve(setup.pack, id="mine")
    made = env(game, 4, seat=np.int64(3), rules=setup.rules, pack=pack, opponents=opponents)
    again = gymnasium.make(EnvSpec.from_json(made.spec.to_json()))
    assert dealt(again, seed=2) == dealt(made, seed=2)
    assert again.spec.to_json()


def test_the_spec_of_a_house_rule_makes_that_house_rule():
    house = house_rule(deckmocracy, "easy", refuse=lambda view, action: None)
    again = gymnasium.make(env(house, 2).spec)
    again.reset(seed=1)
    assert again.unwrapped.match.game is house


@pytest.mark.parametrize("entry_point", [env, "civicgames.adapters.gymnasium:env"])
def test_a_registered_environment_collects_its_frames(entry_point, monkeypatch):
    spec = EnvSpec("Table-v0", entry_point, kwargs={"name": "deckmocracy", "players": 2})
    monkeypatch.setitem(gymnasium.registry, spec.id, spec)
    made = gymnasium.make(spec.id, render_mode="ansi_list")
    made.step(made.reset(seed=1)[1]["action_mask"].argmax())
    _, last = made.render()
    assert last == to_text(made.unwrapped.match.view(None))


@pytest.mark.parametrize("adapter", ["gymnasium", "pettingzoo"])
def test_human_rendering_loses_nothing_under_a_code_page(adapter, monkeypatch):
    pack = deckmocracy.default_pack()
    concepts = [evolve(card, name=f"Głos {n}") for n, card in enumerate(pack.concepts)]
    pack = evolve(pack, concepts=tuple(concepts))
    made = getattr(adapters, adapter).env("deckmocracy", 2, pack=pack, render_mode="human")
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    made.reset(seed=1)
    made.step(made.to_id(made.match.legal_actions(made.match.to_act[0])[0]))
    assert b"G\\u0142os" in stream.buffer.getvalue()
