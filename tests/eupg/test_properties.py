"""What holds in every game, on the shipped pack and on generated ones."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from attrs import evolve

from civicgames import Deal, InvariantError
from civicgames import eupg as game
from civicgames.core import Sealed
from civicgames.eupg import Oppose, Pass, Propose, Support
from civicgames.testing import check_game
from tests.eupg.referee import Referee
from tests.eupg.tables import OPEN, dealt, play, revealed
from tests.support import DEEP


@cache
def games():
    """The states and moves of games with all sorts of players, teams, rules and packs."""
    played = []
    for seed in range(3000 if DEEP else 160):
        rng = Random(seed)
        players = rng.choice([3, 3, 4, 4, 5, rng.randint(6, 16)])
        pack = game.random_pack(rng) if seed % 2 else game.default_pack()
        teams = rng.sample(pack.ids("parties"), min(players, 4))
        teams += rng.choices(teams, k=players - len(teams))
        deal = Deal(teams=rng.sample(teams, players)) if seed % 3 == 0 else None
        rules = game.random_rules(players, pack, rng)
        states, actions = [game.new_game(players, seed=seed, deal=deal, rules=rules, pack=pack)], []
        while listed := game.legal_actions(states[-1]):
            actions.append(rng.choice(listed))
            states.append(game.apply(states[-1], actions[-1]))
        played.append((states, actions))
    return played


@pytest.mark.parametrize("players", [3, 4, 5, 16])
@pytest.mark.slow
def test_the_contract_holds(players):
    assert check_game(game, players=players, games=100 if DEEP else 6, seed=players)


def test_a_naive_referee_agrees():
    for states, actions in games():
        referee = Referee(states[0].setup)
        for state, action in zip(states, [*actions, None], strict=True):
            assert game.to_act(state) == referee.to_act()
            for seat in range(referee.players):
                assert Counter(game.legal_actions(state, seat)) == Counter(referee.moves(seat))
            assert game.view(state, None).scores == referee.scores()
            if action:
                referee.play(action)
        assert game.outcome(states[-1]).scores == referee.scores()


def test_every_pair_of_cards_is_accepted_exactly_when_listed():
    codes = set()
    for states, actions in games()[: 200 if DEEP else 6]:
        for state, made in zip(states, actions, strict=False):
            pack, listed = state.setup.pack, game.legal_actions(state, made.seat)
            tries = [Pass(made.seat)] + [
                kind(made.seat, amendment, opinion)
                for kind in (Propose, Support, Oppose)
                for amendment in pack.ids("amendments")
                for opinion in pack.ids("opinions")
            ]
            for action in tries:
                refusal = game.why_illegal(state, action)
                assert (refusal is None) == (action in listed)
                codes.add(refusal and refusal.code)
    assert codes >= {"wrong-target", "wrong-direction", "second-card", "not-proposed"}


def test_invariants_hold_and_samples_fit_with_any_teams():
    rng = Random(0)
    for states, _ in games()[::3]:
        for state in states:
            game.check_invariants(state)
            view = game.view(state, rng.choice([None, *range(state.setup.players)]), recall=True)
            assert game.view(game.sample_state(view, rng), view.seat, recall=True) == view


def test_samples_try_every_selection_that_a_rival_could_have_sealed():
    view = game.view(play(dealt(), Propose(0, "sol", "sol-own")), 1, recall=True)
    rng = Random(0)
    guesses = {game.view(game.sample_state(view, rng), 0).selection for _ in range(50)}
    assert len(guesses) == len(game.legal_actions(dealt(), 0))


@pytest.mark.parametrize("teams", [None, ["eco", "eco", "sol", "lib", "tra"]])
def test_a_samples_deal_is_a_whole_one_of_the_same_kind(teams):
    state = dealt(5, first=2, **{"teams": teams} if teams else {})
    sample = game.sample_state(game.view(state, 0, recall=True), Random(0))
    assert set(sample.setup.deal) == set(state.setup.deal)
    assert game.new_game(5, deal=sample.setup.deal, pack=OPEN) == sample


def test_a_sample_has_the_events_that_the_seat_saw():
    state = play(dealt(), Propose(2, "lib", "lib-own"), Propose(0, "sol", "sol-own"))
    sample = game.sample_state(game.view(state, 1, recall=True), Random(0))
    assert sample.events == state.events


def with_support(state, **changes):
    """The changes that put another opinion beside Solidarity's amendment."""
    first, *others = state.standings
    own, placed = first.support
    return {"standings": (evolve(first, support=(own, evolve(placed, **changes))), *others)}


def test_broken_states_are_caught():
    before = revealed()
    state = play(before, Support(1, "sol", "eco-yes"))
    first, *others = state.standings
    for changes, law in [
        ({"hands": before.hands}, "exactly one place"),
        ({"hands": state.hands[::-1]}, "holds only its own"),
        (with_support(state, party="sol", opinion="sol-yes"), "one opinion on"),
        (with_support(state, opinion="eco-no"), "fits where"),
        (with_support(state, amendment="lib"), "fits where"),
        (with_support(state, opinion="lib-yes"), "own opinions"),
        ({"standings": tuple(others)}, "shows every selection"),
        ({"selections": Sealed((), state.selections.reveal()[::-1])}, "selects its own"),
        ({"standings": (evolve(first, missing=0), *others)}, "counts once"),
        ({"debate": before.debate}, "is final"),
        ({"open_amendments": before.open_amendments}, "open to a party"),
        ({"passed": (0,)}, "a pass lasts"),
        ({"waiting": (0, 1)}, "every member"),
    ]:
        with pytest.raises(InvariantError, match=law):
            game.check_invariants(evolve(state, **changes))
