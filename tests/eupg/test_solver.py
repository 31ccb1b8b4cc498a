"""`solve`, against a search that knows only the public functions."""

from fractions import Fraction
from random import Random

import pytest
from attrs import evolve

from civicgames import Match, SetupError, eupg
from civicgames.eupg.rules import card_moves
from tests.benchmarks.solver import showdowns
from tests.support import DEEP

rewards = pytest.mark.parametrize("reward", ["score", "win"])


def naive(state, reward):
    """The first best move of the first seat in `to_act`, and the outcome that it leads to."""
    if not (waiting := eupg.to_act(state)):
        return None, eupg.outcome(state)
    seat, parties = waiting[0], eupg.view(state, None).parties

    def worth(option):
        scores, winners = option[1].scores, option[1].winners
        share = Fraction(seat in winners, len({parties[each] for each in winners}))
        return scores[seat] if reward == "score" else share

    moves = eupg.legal_actions(state, seat)
    return max(((move, naive(eupg.apply(state, move), reward)[1]) for move in moves), key=worth)


def check(state, reward):
    action, outcome = naive(state, reward)
    assert eupg.solve(state, reward=reward) == eupg.Solution(action=action, scores=outcome.scores)


@rewards
def test_three_parties_from_the_showdown(reward):
    for state in list(showdowns(3, seed=1))[:: 1 if DEEP else 7]:
        check(state, reward)


@rewards
@pytest.mark.parametrize("seed", range(200 if DEEP else 20))
def test_late_positions_of_any_table_pack_and_order_of_play(reward, seed):
    rng = Random(seed)
    players, pack = rng.choice([3, 4, 5, 7]), eupg.random_pack(rng) if seed % 2 else None
    rules = eupg.Rules(three_to_pass=seed % 3 == 0)
    line = [eupg.new_game(players, seed=seed, rules=rules, pack=pack)]
    while moves := eupg.legal_actions(line[-1]):
        line.append(eupg.apply(line[-1], rng.choice(moves)))
    for state in line:
        if state.phase != "selection" and (placements_left(state) <= 7):
            check(state, reward)


def placements_left(state):
    return sum(len(card_moves(state, team.seats[0])) for team in state.seating.teams)


def test_best_play_leads_to_the_scores_that_it_promised():
    state = next(showdowns(4))
    promised = eupg.solve(state).scores
    while action := eupg.solve(state).action:
        state = eupg.apply(state, action)
    assert eupg.outcome(state).scores == promised


def test_a_larger_pack_is_refused_by_the_limit():
    pack = eupg.default_pack()
    for copies in (3, 40):
        opinions = [evolve(it, id=f"{it.id}-{n}") for it in pack.opinions for n in range(copies)]
        state = eupg.new_game(4, seed=0, pack=evolve(pack, opinions=opinions))
        while state.phase == "selection":
            state = eupg.apply(state, eupg.legal_actions(state)[0])
        with pytest.raises(SetupError, match="limit of"):
            eupg.solve(state)


def test_what_cannot_be_solved_is_named():
    with pytest.raises(SetupError, match="after the showdown"):
        eupg.solve(eupg.new_game(3))
    with pytest.raises(SetupError, match=r"match\.state"):
        eupg.solve(Match.start(eupg, 3))
    with pytest.raises(SetupError, match="'score' or 'win'"):
        eupg.solve(next(showdowns(3)), reward="points")
