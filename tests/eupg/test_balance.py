"""Each shipped pack has to make a game: by enumeration, and among the bots."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest

from civicgames import Deal
from civicgames import eupg as game
from civicgames.eupg import Pass, Support
from tests.support import DEEP

PARTIES = game.default_pack().ids("parties")

pytestmark = pytest.mark.parametrize("pack", game.shipped_packs(), ids=lambda pack: pack.id)
every_table = pytest.mark.parametrize(
    "parties", [PARTIES, *combinations(PARTIES, 3)], ids=lambda parties: "-".join(parties)
)


@cache
def showdowns(pack, parties):
    """The state after the reveal, for every combination of selections."""
    start = game.new_game(len(parties), deal=Deal.unshuffled(parties=parties), pack=pack)
    found = {}
    for selections in product(*(game.legal_actions(start, seat) for seat in range(len(parties)))):
        state = start
        for selection in selections:
            state = game.apply(state, selection)
        found[selections] = state
    return found


def placements(state, seat):
    return [action for action in game.legal_actions(state, seat) if not isinstance(action, Pass)]


def backed(state, amendment, seats):
    """The state once each of these seats that can has supported the amendment."""
    for seat in seats:
        for action in placements(state, seat):
            if isinstance(action, Support) and action.amendment == amendment:
                state = game.apply(state, action)
                break
    return state


def endings(state, seat):
    """Every state that one seat can reach by its own placements."""
    yield state
    for action in placements(state, seat):
        yield from endings(game.apply(state, action), seat)


def passes(state, amendment):
    return any(
        it.amendment == amendment and not it.missing for it in game.view(state, None).standings
    )


@every_table
def test_every_amendment_can_pass(pack, parties):
    seats = range(len(parties))
    passed = {
        each.amendment
        for selections, state in showdowns(pack, parties).items()
        for each in selections
        if passes(backed(state, each.amendment, seats), each.amendment)
    }
    assert passed == {card.id for card in pack.amendments if card.party in parties}


@every_table
def test_every_party_has_a_real_choice_of_amendment(pack, parties):
    """Each of its two can win it the game alone, and neither is always at least as well placed."""
    seats = range(len(parties))
    for seat in seats:
        winning, outlooks = set(), {}
        for selections, state in showdowns(pack, parties).items():
            amendment = selections[seat].amendment
            scores = game.view(backed(state, amendment, seats), None).scores
            if sorted(scores)[-2] < scores[seat]:
                winning.add(amendment)
            on_it = [
                a for other in seats for a in placements(state, other) if a.amendment == amendment
            ]
            friends = {action.seat for action in on_it if isinstance(action, Support)}
            critics = {action.seat for action in on_it if not isinstance(action, Support)}
            rivals = selections[:seat] + selections[seat + 1 :]
            outlooks.setdefault(rivals, {})[amendment] = friends, critics
        assert len(winning) == 2
        for one, other in permutations(winning):
            # Against some selections it has a friend that the other lacks, or lacks its critic.
            assert any(
                it[one][0] - it[other][0] or it[other][1] - it[one][1] for it in outlooks.values()
            )


@every_table
def test_most_selections_leave_some_party_two_uses_for_one_card(pack, parties):
    """Counting only uses on different amendments, not the two sides of one."""

    def torn(state, seat):
        uses = {(action.opinion, action.amendment) for action in placements(state, seat)}
        return len({opinion for opinion, _ in uses}) < len(uses)

    states = showdowns(pack, parties).values()
    dilemmas = sum(any(torn(state, seat) for seat in range(len(parties))) for state in states)
    assert dilemmas > len(states) / 2


@every_table
def test_no_selection_wins_whatever_the_others_do(pack, parties):
    """The others can select and place so that the party has no share in a win, play as it may."""
    seats = range(len(parties))

    def loses(state, seat):
        ends = (game.view(end, None).scores for end in endings(state, seat))
        return all(scores[seat] < max(scores) for scores in ends)

    for seat in seats:
        rivals = [other for other in seats if other != seat]
        beaten = set()
        for selections, state in showdowns(pack, parties).items():
            if selections[seat] not in beaten and any(
                loses(backed(state, selections[other].amendment, rivals), seat) for other in rivals
            ):
                beaten.add(selections[seat])
        assert beaten == {selections[seat] for selections in showdowns(pack, parties)}


def played(pack, seed):
    rng, state = Random(seed), game.new_game(4, seed=seed, pack=pack)
    while seats := game.to_act(state):
        view, actions = game.view(state, seats[0], recall=True), game.legal_actions(state, seats[0])
        state = game.apply(state, game.heuristic(view, actions, rng))
    return game.view(state, None)


def test_among_four_heuristics_every_party_wins_as_often_as_the_manual_says(pack):
    views = [played(pack, seed) for seed in range(10_000 if DEEP else 1000)]
    wins = Counter()
    for view in views:
        for seat in view.outcome.winners:
            wins[view.parties[seat]] += 1 / len(view.outcome.winners) / len(views)
    if pack.id == "standard":
        assert wins.pop("solidarity") == pytest.approx(0.41, abs=0.03)
        assert [0.15 <= share <= 0.35 for share in wins.values()] == [True] * 3, wins
    else:
        assert [0.21 <= share <= 0.29 for share in wins.values()] == [True] * 4, wins

    # A round with nothing passed is a four-way tie, which would balance any pack.
    assert sum(any(view.scores) for view in views) > len(views) * 2 / 3
    proposed = Counter(it.amendment for view in views for it in view.standings)
    assert min(proposed[card] for card in pack.ids("amendments")) > len(views) / 5
    passed = [it for view in views for it in view.standings if not it.missing]
    assert {it.amendment for it in passed} == set(pack.ids("amendments"))
    assert len({frozenset(each.party for each in it.support) for it in passed}) == 5
