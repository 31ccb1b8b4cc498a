"""No pair of laws, no pack and no way of playing leaves a game stuck or endless."""

from itertools import permutations
from random import Random

import pytest

from civicgames import Deal, keepit
from civicgames.keepit import (
    CallVote,
    Elect,
    EndTerm,
    Flip,
    NameSuccessor,
    Offer,
    Pass,
    Phase,
    Present,
    Redraw,
    Vote,
)
from civicgames.testing import check_game
from tests.support import DEEP

PACK = keepit.default_pack()
MEANINGS = [(law.id, reading) for law in PACK.laws for reading in range(len(law.settings))]


def clash(one, other):
    """Whether two readings contradict, worked out from the cards' effects."""
    laws = [PACK.law(card) for card, _ in (one, other)]
    ours, theirs = (
        law.settings[reading] for law, (_, reading) in zip(laws, (one, other), strict=True)
    )
    named = laws[0].id in laws[1].contradicts or laws[1].id in laws[0].contradicts
    return named or any(theirs.get(clause, value) != value for clause, value in ours.items())


CLASHES = {pair for pair in permutations(MEANINGS, 2) if clash(*pair)}


def faceup(state):
    return [(law.card, law.reading) for law in state.laws if law.faceup]


def enact(state, owner, card, reading):
    """Everyone helps: they make the owner President, vote yes, and use no power."""
    while (card, reading) not in faceup(state):
        seat = keepit.to_act(state)[0]
        legal = keepit.legal_actions(state, seat)
        if state.phase is Phase.VOTE:
            move = legal[0]
        elif state.phase is Phase.TERM:
            move = Present(seat, card) if seat == owner else EndTerm(seat)
        else:
            kinds = Pass(seat), CallVote(seat), Offer(seat, reading)
            move = next(
                filter(legal.__contains__, (*kinds, NameSuccessor(seat, owner), Elect(seat, owner)))
            )
        state = keepit.apply(state, move)
    return state


def play_out(state, choose):
    setup, laws = state.setup, None
    for _ in range(keepit.max_moves(setup.players, setup.rules, setup.pack) + 1):
        if state.laws is not laws and setup.pack is PACK:
            laws = state.laws
            assert CLASHES.isdisjoint(permutations(faceup(state), 2))
        waiting = keepit.to_act(state)
        if not waiting:
            keepit.check_invariants(state)
            return keepit.outcome(state)
        state = keepit.apply(state, choose(keepit.legal_actions(state, waiting[0])))
    raise AssertionError("The game outlasted max_moves.")


@pytest.mark.parametrize("part", range(4))
@pytest.mark.slow
def test_every_pair_of_shipped_laws_in_both_orders_is_played_to_an_end(part):
    rng = Random(part)

    def choose(legal):
        agree = type(legal[0]) is Vote and rng.random() < 0.7
        return legal[0] if agree else rng.choice(legal)

    pairs = [(one, other) for one, other in permutations(MEANINGS, 2) if one[0] != other[0]]
    for one, other in pairs[part::4]:
        spare = [card for card in rng.sample(PACK.ids("laws"), 4) if card not in (one[0], other[0])]
        deal = Deal(laws=[one[0], *spare[:2], other[0]], first=[0])
        players = rng.choice(range(2, 9) if DEEP else (2, 2, 3, 3, 3, 4))
        state = keepit.new_game(players, seed=rng.getrandbits(32), deal=deal)
        state = enact(enact(state, 0, *one), 1, *other)
        assert len(state.laws) == 2
        assert faceup(state) == ([other] if (one, other) in CLASHES else [one, other])
        assert play_out(state, choose), (one, other)


def stubborn(kind, rng):
    """Makes this kind of move whenever it can, and otherwise as little as possible."""

    def choose(legal):
        wanted = [each for each in legal if isinstance(each, kind)]
        idle = [each for each in legal if isinstance(each, EndTerm | Pass)]
        return rng.choice(wanted or idle or legal)

    return choose


@pytest.mark.parametrize("kind", [Flip, Pass, Redraw, keepit.UsePower | keepit.Accuse | Flip])
def test_players_who_only_flip_pass_or_redraw_reach_an_end(kind):
    reasons = set()
    for seed in range(400 if DEEP else 14):
        rng, players = Random(seed), 2 + seed % 7
        pack = keepit.random_pack(rng) if seed % 2 else PACK
        rules = keepit.random_rules(players, pack, rng)
        state = keepit.new_game(players, seed=seed, rules=rules, pack=pack)
        while keepit.to_act(state) and state.laws_passed < 3:  # Some laws to be stubborn under.
            state = keepit.apply(state, keepit.legal_actions(state)[0])
        reasons.add(play_out(state, stubborn(kind, rng)).reason)
    assert ("deck-empty" if kind is Redraw else "stalemate") in reasons


def test_the_most_drawn_out_game_stays_within_the_bound():
    """Each card is presented and rejected, after as many quiet terms as the rules allow."""
    pack = keepit.Pack(laws=PACK.laws[:7])
    state, moves = keepit.new_game(2, seed=0, pack=pack), 0
    while keepit.to_act(state):
        view, legal = keepit.view(state, None), keepit.legal_actions(state)
        due = view.phase is Phase.TERM and view.quiet_terms >= 5
        state, moves = keepit.apply(state, legal[0] if due else legal[-1]), moves + 1
    assert (len(view.discards), keepit.outcome(state).reason) == (6, "deck-empty")
    assert 40 < moves <= keepit.max_moves(2, keepit.Rules(), pack)


@pytest.mark.slow
def test_the_contract_holds_for_generated_packs():
    for seed in range(100 if DEEP else 3):
        pack = keepit.random_pack(Random(seed))
        assert check_game(keepit, players=2 + seed % 7, pack=pack, games=1, seed=seed)["secrecy"]


def heuristic_game(seed, careful):
    state, rng = keepit.new_game(4, seed=seed), Random(seed)
    while waiting := keepit.to_act(state):
        seat, legal = waiting[0], keepit.legal_actions(state, waiting[0])
        if seat in careful:
            state = keepit.apply(
                state, keepit.heuristic(keepit.view(state, seat, recall=True), legal, rng)
            )
        else:
            state = keepit.apply(state, rng.choice(legal))
    return keepit.outcome(state)


def test_heuristic_players_pass_laws_and_beat_random_ones():
    assert sum(heuristic_game(seed, range(4)).reason == "final-law" for seed in range(40)) >= 36
    results = [(seed % 4, heuristic_game(seed, [seed % 4]).winners) for seed in range(60)]
    assert sum((seat in winners) / len(winners) for seat, winners in results) > 30
