"""An episode that goes on from a position."""

import numpy as np
import pytest
from attrs import evolve

from civicgames import Deal, Match, SetupError, deckmocracy, eupg
from civicgames.adapters import gymnasium, pettingzoo
from tests.support import every_game, finished


def midway(game):
    return finished(game).at(min(finished(game).step // 2, 60))


@every_game
def test_pettingzoo_observes_what_it_would_had_it_played_there(game):
    start, played, placed = midway(game), pettingzoo.env(game, 4), pettingzoo.env(game, 4)
    played.reset(options={"deal": start.state.setup.deal})
    for action in start.actions:
        played.agent_selection = f"player_{action.seat}"
        played.step(played.to_id(action))
    placed.reset(seed=1)
    placed.state()
    placed.reset(options={"start": start.stop()})
    assert (placed.match, placed.agent_selection) == (start, played.agent_selection)
    for _ in range(2):
        assert np.array_equal(placed.state(), played.state())
        move = int(placed.last()[0]["action_mask"].argmax())
        for env in (placed, played):
            env.step(move)
        assert placed.match == played.match
    placed.reset(seed=1)
    assert placed.match == Match.start(game, 4, seed=1)


@every_game
def test_gymnasium_lets_the_bots_play_on_to_the_learners_turn(game):
    start, env = midway(game), gymnasium.env(game, 4, seat=2, opponents="random")
    _, info = env.reset(seed=0, options={"start": start})
    env.action_space.seed(0)
    over = False
    while not over:
        _, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert env.match.at(start.step) == start
    assert env.match.outcome.scores[2] == info["score"]


def other(**options):
    return {"start": Match.start(deckmocracy, 4, **options)}


@pytest.mark.parametrize("adapter", [pettingzoo, gymnasium])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (lambda: {"start": midway(deckmocracy).state}, "A start is a Match"),
        (lambda: {"start": finished(deckmocracy)}, "finished game"),
        (lambda: {"start": Match.start(eupg, 4)}, "in its game"),
        (lambda: {"start": Match.start(deckmocracy, 3)}, "number of players"),
        (lambda: other(rules=deckmocracy.Rules(open_objectives=0)), "in its rules"),
        (lambda: other(pack=evolve(deckmocracy.default_pack(), id="ours")), "in its pack"),
        (lambda: other() | {"deal": Deal()}, "its own deal"),
    ],
)
def test_a_start_that_does_not_fit_is_refused_and_changes_nothing(adapter, options, cause):
    env = adapter.env(deckmocracy, 4)
    env.reset(seed=0)
    before = env.match
    with pytest.raises(SetupError, match=cause):
        env.reset(options=options())
    assert env.match == before
