"""What holds in every game, on the shipped pack and on generated ones."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from attrs import evolve

from civicgames import Deal, InvariantError
from civicgames import eupg as game
from civicgames.core import Sealed
from civicgames.eupg import AmendmentDecided, Oppose, Pass, Propose, Support
from civicgames.testing import check_game
from tests.eupg.referee import Referee
from tests.eupg.tables import OPEN, dealt, finish, play, revealed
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


def all_behind_one(players):
    """A game in which every party supports the first amendment, as random play seldom does."""
    seats = list(enumerate(OPEN.ids("parties")[:players]))
    actions = [Propose(seat, party, f"{party}-own") for seat, party in seats]
    actions += [Support(seat, "sol", f"{party}-yes") for seat, party in seats[1:]]
    return [finish(dealt(players), *actions)], actions


@pytest.mark.parametrize("players", [3, 4, 5, 16])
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


def test_an_amendment_passes_exactly_when_more_than_half_of_the_parties_support_it():
    seen = set()
    for states, actions in [*games(), *map(all_behind_one, (3, 4))]:
        view = game.view(states[-1], None)
        if view.rules.three_to_pass:
            continue
        parties = len(set(view.parties))
        rewarded = {line.subject for lines in view.outcome.breakdown for line in lines}
        for event in view.events:
            if isinstance(event, AmendmentDecided):
                backing = [a for a in actions if isinstance(a, Propose | Support)]
                count = sum(a.amendment == event.amendment for a in backing)
                assert event.passed == (2 * count > parties) == (event.amendment in rewarded)
                seen.add((parties, count))
    assert seen == {(parties, count + 1) for parties in (3, 4) for count in range(parties)}


def test_opposition_costs_only_the_proposer():
    costs = set()
    for states, actions in games():
        final = game.view(states[-1], None)
        for kept in [action for action in actions if isinstance(action, Oppose)]:
            state = states[0]
            for action in actions:
                if action is not kept and not isinstance(action, Pass):
                    state = game.apply(state, action)
            unopposed = game.view(state, None).scores
            (standing,) = [it for it in final.standings if it.amendment == kept.amendment]
            passed = not standing.missing
            cost = [a - b for a, b in zip(unopposed, final.scores, strict=True)]
            assert cost == [passed and party == standing.proposer for party in final.parties]
            costs.add(passed)
    assert costs == {True, False}


def test_all_29_cards_are_accounted_for():
    pack = game.default_pack()
    cards = [pack.scenario, *pack.parties, *pack.amendments, *pack.opinions]
    assert len({card.id for card in cards}) == 29
    for states, _ in games()[::2]:
        dealt_amendments = set()
        for state in states:
            table = game.view(state, None)
            views = [game.view(state, table.parties.index(party)) for party in set(table.parties)]
            held = [card for view in views for card in (view.party, *view.amendments, *view.hand)]
            dealt_amendments |= {card for view in views for card in view.amendments}
            proposed = [it.amendment for it in table.standings]
            dropped = dealt_amendments - set(proposed) if proposed else ()
            placed = [each.opinion for it in table.standings for each in it.support + it.opposition]
            out = [c.id for c in cards[1:] if getattr(c, "party", c.id) not in table.parties]
            assert len(out) == (7 if table.players == 3 else 0)
            found = [pack.scenario.id, *held, *proposed, *dropped, *placed, *out]
            assert sorted(found) == sorted(card.id for card in cards)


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


def with_support(state, event):
    return {"debate": state.debate.add(event), "supported": (*state.supported, event.amendment)}


def test_broken_states_are_caught():
    before = revealed()
    state = play(before, Support(1, "sol", "eco-yes"))
    placed = state.debate.last
    for changes, law in [
        (with_support(state, evolve(placed, amendment="lib")), "exactly one place"),
        (with_support(state, evolve(placed, opinion="eco-either")), "one opinion on"),
        (with_support(before, evolve(placed, opinion="eco-no")), "fits where"),
        (with_support(before, evolve(placed, opinion="lib-yes")), "own opinions"),
        (with_support(before, evolve(placed, amendment="sol-spare")), "revealed"),
        ({"selections": Sealed((), state.selections.reveal()[::-1])}, "selects its own"),
        ({"supported": before.supported}, "counts once"),
        ({"opposed": ("sol",)}, "counts once"),
        ({"choices": before.choices}, "every move that fits"),
        ({"debate": state.debate.add(state.seating.teams[0].passed)}, "has passed"),
        ({"waiting": (0, 1)}, "every member"),
    ]:
        with pytest.raises(InvariantError, match=law):
            game.check_invariants(evolve(state, **changes))
