"""Players who make a game as long as they can stay within `max_moves`, and come close to it."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from civicgames import Deal, keepit
from civicgames.keepit import (
    Accuse,
    Bar,
    Elect,
    EndTerm,
    Flip,
    Pass,
    Phase,
    Present,
    Question,
    Redraw,
    UsePower,
    effects,
)
from civicgames.keepit.scoring import QUIET_ROUNDS
from civicgames.keepit.tooling import limits
from tests.keepit.table import law
from tests.support import DEEP

RED_TAPE = law(
    "red-tape",
    effects.Actions(3),
    effects.RepeatsAllowed(),
    effects.FlipNeedsVote(),
    effects.Impeach(cost=0),
    effects.Repeal(holder="anyone"),
    effects.Election(),
    effects.PresidentPicksVoters(),
    effects.RedrawSize(1),
    effects.TableLaw(),
)
SHIPPED_RED_TAPE = (
    "consent-of-parliament",
    "emergency-powers",
    "no-confidence",
    "free-elections",
    "austerity",
    "gag-rule",
)


def stall(state, wanted):
    """Pass the wanted laws and no others, call every vote, and act only as a stalemate nears."""
    seat = state.waiting[0]
    legal = keepit.legal_actions(state, seat)
    if state.phase is Phase.VOTE:
        motion = state.motion
        agreed = motion.question in (Question.CARD, Question.READING) and motion.card in wanted
        return legal[0 if agreed else 1]
    due = state.term - state.last_active_term == QUIET_ROUNDS * state.setup.players

    def urgency(move):
        match move:
            case Present(card=card) if card in wanted:
                return 5
            case Present() if due:
                return 4
            case Redraw() if due:
                return 3
            case Accuse() | Flip() if isinstance(move, Accuse) or state.constitution.flip_vote:
                return 2
            case UsePower(power=power) if not getattr(state.constitution, power.clause).cost:
                return 2
            case EndTerm() | Pass() | Elect(candidate=None):
                return 1
            case Bar() if state.bill.card not in wanted:
                return 1
        return -isinstance(move, Bar)

    return max(legal, key=urgency)


def drawn_out(players, rules, pack, wanted):
    """The share of the bound that a stalled game takes, and its longest term that used no card."""
    deal = Deal.unshuffled(laws=wanted, first=[0])
    state = keepit.new_game(players, deal=deal, rules=rules, pack=pack)
    bound, moves, busy = keepit.max_moves(players, rules, pack), Counter(), set()
    while state.waiting:
        before, state = state, keepit.apply(state, stall(state, wanted))
        moves[before.term] += 1
        if (state.hands, state.laws) != (
            before.hands,
            before.laws,
        ) or before.phase is Phase.HAND_IN:
            busy.add(before.term)
        assert state.term <= bound
    lowest, highest = keepit.score_bounds(players, rules, pack)
    assert all(lowest <= score <= highest for score in keepit.outcome(state).scores)
    return moves.total() / bound, max((moves[term] for term in moves.keys() - busy), default=0)


@pytest.mark.parametrize("players", [2, 3, 4, 5] if DEEP else [3])
@pytest.mark.parametrize(("any_time", "in_debate"), list(product([False, True], repeat=2)))
def test_the_bound_is_approached_where_one_law_does_all_the_stalling(players, any_time, in_debate):
    customs = (law(f"custom-{n}") for n in range(10 * players))
    rules = keepit.Rules(powers_any_time=any_time, accuse_in_debate=in_debate)
    table = players, rules, keepit.Pack(laws=(RED_TAPE, *customs))
    share, longest_term = drawn_out(*table, ["red-tape"])
    assert 0.75 < share <= 1
    assert longest_term == limits._for_a_term(*table)


def test_the_shipped_laws_allow_a_game_of_over_half_the_bound():
    share, _ = drawn_out(4, keepit.Rules(), keepit.default_pack(), SHIPPED_RED_TAPE)
    assert 0.5 < share <= 1


@pytest.mark.parametrize("seed", range(200 if DEEP else 4))
def test_the_bound_holds_for_generated_packs_and_rules(seed):
    rng, players = Random(seed), 2 + seed % (7 if DEEP else 2)
    pack = keepit.random_pack(rng)
    table = players, keepit.random_rules(players, pack, rng), pack
    share, longest_term = drawn_out(*table, rng.sample(pack.ids("laws"), 4))
    assert share <= 1
    assert longest_term <= limits._for_a_term(*table)
