from collections import Counter
from random import Random

import pytest
from attrs import evolve

from civicgames import ontheboard as game
from civicgames.testing import check_game
from tests.ontheboard.referee import Referee
from tests.ontheboard.tables import CLIMATE, PACK, play, random_line
from tests.support import DEEP

# Random play seldom enacts the law that a red box waits for, but it often defeats one.
BOX = game.Condition(law=CLIMATE, fate="defeated", effect="council-supports")
CHAINED = evolve(
    PACK,
    laws=[PACK.laws[0], *(evolve(x, conditions=(*x.conditions, BOX)) for x in PACK.laws[1:])],
)


@pytest.mark.parametrize("count", game.PLAYERS)
@pytest.mark.slow
def test_the_contract_holds(count):
    checks = check_game(game, players=count, games=40 if DEEP else 3, seed=count)
    assert all(checks.values())


def test_the_contract_holds_when_players_may_pass():
    rules = game.Rules(may_pass=True)
    assert all(check_game(game, rules=rules, games=160 if DEEP else 3, seed=0).values())


@pytest.mark.parametrize("may_pass", [False, True])
@pytest.mark.parametrize("count", game.PLAYERS)
def test_a_naive_referee_agrees_on_every_move(count, may_pass):
    seen = set()
    for seed in range(600 if DEEP else 24):
        pack = [PACK, game.random_pack(Random(seed)), CHAINED][seed % 3]
        line = random_line(count, seed, pack, game.Rules(may_pass=may_pass))
        referee = Referee(next(line)[1].setup)
        for action, state in line:
            referee.play(action)
            view = game.view(state, None)
            assert list(game.legal_actions(state)) == referee.legal()
            assert (view.phase, list(view.scores)) == (referee.phase, referee.scores)
            assert [each.law for each in view.agenda] == referee.agenda
            assert len(view.passed) == referee.passes
            assert view.commission == tuple(referee.holder.values())
            shown = {seat: power.soft for seat, power in enumerate(view.powers) if power}
            assert shown == {seat: referee.soft[seat] for seat in referee.shown}
            for each in view.agenda if view.phase == "agenda" else ():
                assert (each.parliament.yes, each.parliament.no) == referee.count(each.law)
                assert (each.submitter is not None) == referee.unlocked(each.law)
                assert each.council_supports == referee.automatic(each.law)
            seen.update(map(type, state.events))
        assert game.outcome(state).winners == referee.winners()
    assert set(game.Event.__args__) - seen == (set() if may_pass else {game.TurnPassed})


def bots(seed, advised):
    rng, state = Random(seed), game.new_game(4, seed=seed)
    while waiting := game.to_act(state):
        seat = waiting[0]
        actions = game.legal_actions(state, seat)
        if seat in advised:
            state = game.apply(
                state, game.heuristic(game.view(state, seat, recall=True), actions, rng)
            )
        else:
            state = game.apply(state, rng.choice(actions))
    winners = game.outcome(state).winners
    return state, [(seat in winners) / len(winners) for seat in range(4)]


def test_the_heuristic_beats_random_play():
    assert sum(bots(seed, [seed % 4])[1][seed % 4] for seed in range(200)) > 0.35 * 200


def test_every_charter_wins_its_share_and_every_split_is_tried():
    dealt, won, splits = Counter(), Counter(), Counter()
    for seed in range(3000 if DEEP else 400):
        state, shares = bots(seed, range(4))
        for seat, share in enumerate(shares):
            view = game.view(state, seat)
            dealt[view.charter] += 1
            won[view.charter] += share
            splits[view.powers[seat].soft] += 1
    assert all(0.15 <= won[charter] / dealt[charter] <= 0.35 for charter in PACK.ids("charters"))
    assert all(splits[soft] > splits.total() / 5 for soft in (1, 2, 3, 4))


def test_players_who_time_out_spread_their_meps_hide_their_power_and_enact_nothing():
    state = game.new_game(4, seed=0)
    while waiting := game.to_act(state):
        view, actions = game.view(state, waiting[0]), game.legal_actions(state, waiting[0])
        state = play(state, game.default_action(view, actions))
    view = game.view(state, 0)
    assert (sorted(view.meps[0]), view.powers[0]) == ([2, 2, 3, 3], game.PowerSplit(2, 3))
    assert (view.revealed_powers, view.acquis) == ((), ())
