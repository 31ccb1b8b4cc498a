"""What the search learns from `likely_state` and `appraise`."""

from itertools import product
from math import prod
from random import Random
from statistics import correlation, mean

import pytest
from attrs import evolve

from civicgames import Deal, keepit, ontheboard
from civicgames.bots import HeuristicBot, SearchBot
from civicgames.core.toolkit.odds import chance_of
from civicgames.research import tournament
from tests.support import DEEP, finished, steps

voting_games = pytest.mark.parametrize("game", [keepit, ontheboard], ids=lambda game: game.NAME)


def states(game, seed):
    """Every state of a game among four heuristic bots."""
    rng, state = Random(seed), game.new_game(4, seed=seed)
    while seats := game.to_act(state):
        yield state
        view, actions = game.view(state, seats[0], recall=True), game.legal_actions(state, seats[0])
        state = game.apply(state, game.heuristic(view, actions, rng))
    yield state


def vote(game, state, choices):
    for seat, choice in enumerate(choices):
        state = game.apply(state, game.Vote(seat, choice))
    return state


@pytest.mark.parametrize("needed", range(8))
def test_the_chance_of_a_vote_is_that_of_the_ballots_that_win_it(needed):
    weights, chances = (1, 1, 2, 2), (0.1, 0.5, 0.7, 1.0)
    expected = sum(
        prod(chance if yes else 1 - chance for yes, chance in zip(ballot, chances, strict=True))
        for ballot in product((0, 1), repeat=4)
        if sum(map(prod, zip(ballot, weights, strict=True))) >= needed
    )
    assert chance_of(needed, weights, chances) == pytest.approx(expected)


@voting_games
@pytest.mark.parametrize("seed", range(60 if DEEP else 3))
def test_a_likely_state_differs_from_the_view_only_in_who_has_chosen(game, seed):
    for match in steps(finished(game, seed=seed, varied=True), 20)[:-1]:
        seat = game.to_act(match.state)[-1]
        view = match.view(seat, recall=True)
        state = game.likely_state(view, Random(seed))
        assert game.legal_actions(state, seat) == game.legal_actions(match.state, seat)
        seen = game.view(state, seat, recall=True)
        assert evolve(seen, to_act=view.to_act, committed=view.committed) == view


def test_in_keep_it_sealed_votes_are_left_to_be_cast():
    state = next(state for state in states(keepit, 0) if keepit.view(state, 3).committed)
    likely = keepit.likely_state(keepit.view(state, 3, recall=True), Random(0))
    assert keepit.to_act(likely) == (0, 1, 2, 3) != keepit.to_act(state)


def test_on_the_board_a_proposer_is_expected_to_have_voted_for_its_own_law():
    state = next(
        state
        for state in states(ontheboard, 0)
        if state.phase == "council" and state.debate.proposer not in state.waiting
    )
    view = ontheboard.view(state, 3, recall=True)
    for seed in range(10):
        likely = ontheboard.likely_state(view, Random(seed))
        assert ontheboard.to_act(likely) == (3,)
        assert ontheboard.view(likely, state.debate.proposer).vote == "yes"


def test_in_keep_it_a_free_rider_is_appraised_only_after_its_own_term():
    start = keepit.new_game(4, deal=Deal(first=[0, 1, 2, 3], laws=["roll-call"]), seed=0)
    card = keepit.view(start, 0).hand[0]
    debate = keepit.apply(start, keepit.Present(0, card))

    def next_term(choices):
        return keepit.apply(vote(keepit, debate, choices), keepit.EndTerm(0))

    assert keepit.appraise(debate, next_term(["no", "yes", "no", "no"]))
    assert keepit.appraise(debate, next_term(["no", "no", "yes", "no"])) is None


def test_in_keep_it_the_seat_that_presents_first_has_the_best_prospects():
    start = keepit.new_game(4, seed=0)
    state = keepit.apply(start, keepit.EndTerm(start.president))
    prospects = keepit.appraise(start, state)
    assert prospects.index(max(prospects)) == state.president
    assert sum(prospects) == pytest.approx(9 + 4)  # The laws, and the win.


def test_on_the_board_a_yes_that_changes_nothing_earns_goodwill():
    gains = []
    for seed in range(10):
        start = next(state for state in states(ontheboard, seed) if state.phase == "council")
        seat = (start.debate.proposer + 1) % 4
        helped, refused = (
            vote(ontheboard, start, [choice if each == seat else "yes" for each in range(4)])
            for choice in ("yes", "no")
        )
        assert helped.scores == refused.scores
        gains.append(ontheboard.appraise(start, helped)[seat])
        gains[-1] -= ontheboard.appraise(start, refused)[seat]
    assert mean(gains) > 0.1


def test_on_the_board_the_institutions_foretell_the_scores():
    foretold, scored = [], []
    for seed in range(20):
        played = list(states(ontheboard, seed))
        formed = next(state for state in played if state.phase == "agenda")
        foretold += ontheboard.appraise(played[0], formed)
        scored += played[-1].scores
    assert correlation(foretold, scored) > 0.6


@voting_games
@pytest.mark.skipif(not DEEP, reason="It takes minutes.")
def test_the_search_beats_three_heuristic_bots(game):
    results = tournament(game, [SearchBot(iterations=100), *[HeuristicBot()] * 3], 40)
    assert results.summary()["SearchBot"].low > 0.25
