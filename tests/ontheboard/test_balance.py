"""The even pack: the same laws, with no party and no charter ahead."""

from collections import Counter
from random import Random

from attrs import evolve

from civicgames import ontheboard as game
from civicgames import shipped_pack
from tests.ontheboard.tables import PACK
from tests.support import DEEP

EVEN = shipped_pack(game, "even")


def test_the_laws_differ_only_in_their_party_support():
    assert [evolve(law, parties=()) for law in EVEN.laws] == [
        evolve(law, parties=()) for law in PACK.laws
    ]
    assert (EVEN.parties, EVEN.portfolios) == (PACK.parties, PACK.portfolios)


def test_each_party_backs_about_as_many_laws_as_any_other():
    backed = Counter(party for law in EVEN.laws for party in law.parties)
    assert [backed[party] for party in EVEN.ids("parties")] == [12, 12, 12, 11]


def played(seed):
    rng, state = Random(seed), game.new_game(4, seed=seed, pack=EVEN)
    while seats := game.to_act(state):
        view = game.view(state, seats[0], recall=state.phase in game.RECALL_PHASES)
        state = game.apply(state, game.heuristic(view, game.legal_actions(state, seats[0]), rng))
    return state


def test_among_four_heuristics_every_charter_wins_about_a_quarter():
    """The quick run is allowed two points more either way, which is its standard error."""
    count, margin = (6000, 0.04) if DEEP else (600, 0.06)
    wins, dealt = Counter(), Counter()
    for seed in range(count):
        state = played(seed)
        winners = game.outcome(state).winners
        dealt.update(state.charters)
        wins.update({state.charters[seat]: 1 / len(winners) for seat in winners})
    found = {charter: wins[charter] / dealt[charter] for charter in EVEN.ids("charters")}
    assert [abs(share - 0.25) <= margin for share in found.values()] == [True] * 6, found
