from collections import Counter

import numpy as np
import pytest
from attrs import evolve

from civicgames import IllegalAction, SetupError
from civicgames import ontheboard as game
from civicgames.ontheboard import AllocateMeps, CommissionerAppointed, Rank, SplitPower
from tests.ontheboard.tables import (
    AG,
    CLIMATE,
    DE,
    EC,
    GD,
    IA,
    IN,
    JS,
    PACK,
    PORTFOLIOS,
    SE,
    WL,
    code,
    form,
    formed,
    play,
    random_line,
    told,
)

START = game.new_game(4, seed=1)
STEPS = game.setup_actions(game.view(START, 0), **form(meps=(4, 3, 2, 1)))


def holders(state):
    return game.view(state, None).commission


@pytest.mark.parametrize("players", [2, 7])
def test_three_to_six_play(players):
    with pytest.raises(SetupError, match="3 to 6"):
        game.new_game(players)


def test_each_sees_its_own_charter_and_five_laws():
    deal = START.setup.deal
    for seat in range(4):
        view = game.view(START, seat)
        assert view.charter == deal["charters"][seat]
        assert tuple(each.law for each in view.agenda) == deal["laws"][:5]
        assert (view.draw_pile, view.scores, view.to_act) == (18, (0, 0, 0, 0), (0, 1, 2, 3))
    assert game.view(START, None).charter is None


def test_ten_meps_are_shared_a_party_at_a_time():
    assert [action.count for action in game.legal_actions(START, 0)] == list(range(11))
    state = play(START, *STEPS[:2])
    assert [action.count for action in game.legal_actions(state, 0)] == [0, 1, 2, 3]
    assert code(state, AllocateMeps(0, "conservatives", 4)) == "mep-count"
    assert code(state, AllocateMeps(0, "conservatives", -1)) == "mep-count"
    assert code(state, AllocateMeps(0, "conservatives", True)) == "mep-count"
    assert code(state, AllocateMeps(0, "socialists", 1)) == "wrong-party"
    state = play(state, STEPS[2])
    assert game.legal_actions(state, 0) == (AllocateMeps(0, "eurosceptics", 1),)
    refusal = game.why_illegal(state, AllocateMeps(0, "eurosceptics", 0))
    assert refusal.code == "mep-count"
    assert "the last party takes the 1 left" in refusal.message


def test_the_adapters_offer_no_more_than_ten_meps():
    actions = game.all_actions(4, game.Rules(), PACK, 0)
    assert {each.count for each in actions if isinstance(each, AllocateMeps)} == set(range(11))


def test_during_set_up_the_agenda_shows_only_what_is_printed():
    for each in game.view(START, 0).agenda:
        parties = PACK.law(each.law).parties
        assert each == game.Proposal(each.law, None, None, parties, None, council_supports=False)


def test_five_markers_with_at_least_one_on_each_power():
    state = play(START, *STEPS[:4])
    splits = [(action.soft, action.hard) for action in game.legal_actions(state, 0)]
    assert splits == [(1, 4), (2, 3), (3, 2), (4, 1)]
    for soft, hard in [(5, 0), (0, 5), (2, 2), (3, 3), (6, -1), (1.0, 4), (None, 4)]:
        assert code(state, SplitPower(0, soft, hard)) == "power-split"


def test_each_portfolio_is_ranked_once():
    state = play(START, *STEPS[:5], Rank(0, AG))
    assert game.legal_actions(state, 0) == tuple(Rank(0, p) for p in PORTFOLIOS if p != AG)
    assert code(state, Rank(0, AG)) == "repeated-portfolio"
    assert code(state, Rank(0, "fisheries")) == code(state, Rank(0, [GD])) == "no-such-portfolio"


def test_the_steps_come_in_order():
    for taken, out_of_order in [(0, (4, 5)), (4, (3, 5)), (5, (3, 4))]:
        state = play(START, *STEPS[:taken])
        assert {code(state, STEPS[step]) for step in out_of_order} == {"wrong-step"}
    assert code(START, game.Submit(0, CLIMATE)) == "wrong-phase"
    assert code(play(START, *STEPS), STEPS[-1]) == "not-your-turn"
    assert code(formed(), STEPS[0]) == "wrong-phase"


@pytest.mark.parametrize("players", game.PLAYERS)
def test_every_seat_takes_the_same_number_of_steps(players):
    moves = [action for action, _ in random_line(players, seed=players)]
    steps = Counter(a.seat for a in moves if isinstance(a, AllocateMeps | SplitPower | Rank))
    assert steps == dict.fromkeys(range(players), 14)


def test_the_meps_join_their_parties():
    meps = ((4, 3, 2, 1), (0, 0, 5, 5), (10, 0, 0, 0), (1, 1, 1, 7))
    state = formed(meps=meps)
    view = game.view(state, None)
    assert (view.meps, view.parliament) == (meps, (15, 4, 8, 13))
    assert told(state, game.ParliamentFormed) == [game.ParliamentFormed(meps=meps)]
    assert view.priorities[3] == (IA, SE, GD, JS, EC, AG, DE, WL, IN)


def test_the_highest_bid_takes_each_portfolio_in_the_packs_order():
    state = formed()
    events = told(state, CommissionerAppointed)
    assert tuple(event.portfolio for event in events) == PORTFOLIOS
    assert holders(state) == tuple(event.seat for event in events) == (0, 0, 0, 1, 1, 2, 2, 3, 3)
    assert (events[0].bids, events[0].roll_off) == ((9, 7, 7, 7), ())


def test_priority_values_are_pack_data():
    assert PACK.priority_values == (9, 8, 7, 6, 5, 4, 3, 2, 1)
    flat = evolve(PACK, priority_values=(5, 5, 5, 1, 1, 1, 0, 0, 0))
    first = told(formed(pack=flat, dice={f"roll-off-{GD}": [2]}), CommissionerAppointed)[0]
    assert (first.bids, first.seat) == ((5, 5, 5, 5), 2)


@pytest.mark.parametrize(("players", "cap"), [(3, 3), (4, 3), (5, 2), (6, 2)])
def test_the_cap_passes_a_portfolio_to_the_next_bidder(players, cap):
    state = formed(wants=[PORTFOLIOS] + [(SE,)] * (players - 1))
    assert holders(state)[:cap] == (0,) * cap
    passed_on = told(state, CommissionerAppointed)[cap]
    assert passed_on.bids[0] > passed_on.bids[passed_on.seat]
    assert passed_on.eligible == tuple(range(1, players))


@pytest.mark.parametrize(("order", "winner"), [([3, 2, 0, 1], 2), ([0, 3, 1, 2], 1)])
def test_a_tie_goes_to_a_roll_off_among_the_tied(order, winner):
    state = formed(wants=[(JS,), (GD,), (GD,), (EC,)], dice={f"roll-off-{GD}": order})
    first = told(state, CommissionerAppointed)[0]
    assert (first.seat, first.roll_off) == (winner, (1, 2))


def test_the_last_portfolio_goes_to_a_player_with_none():
    state = formed(wants=[(GD, JS, EC), (AG, DE, WL), (SE, IN, IA), ()])
    assert holders(state) == (0, 0, 0, 1, 1, 1, 2, 2, 3)
    assert told(state, CommissionerAppointed)[-1].eligible == (3,)


def test_two_players_with_none_get_the_last_two_portfolios():
    state = formed(wants=[(GD, JS), (EC, AG), (DE, WL), (IN, IA), (), ()])
    assert holders(state) == (0, 0, 1, 1, 2, 2, 3, 4, 5)


def test_one_form_becomes_the_steps():
    view = game.view(START, 2)
    meps = {"eurosceptics": np.int64(3), "liberals": 7}
    steps = game.setup_actions(view, meps=meps, soft=4, hard=1, priorities=reversed(PORTFOLIOS))
    after = game.view(play(START, *steps), 2)
    assert (after.meps[2], after.powers[2]) == ((0, 7, 0, 3), game.PowerSplit(4, 1))
    assert (after.priorities[2], after.to_act) == (PORTFOLIOS[::-1], (0, 1, 3))
    assert {type(count) for count in after.meps[2]} == {int}


@pytest.mark.parametrize(
    ("fault", "expected", "words"),
    [
        ({"meps": {"liberals": 6, "socialists": 5}}, "mep-count", "10 MEPs, not 11"),
        ({"meps": {"liberals": 9}}, "mep-count", "10 MEPs, not 9"),
        ({"meps": {"liberals": 11, "socialists": -1}}, "mep-count", "not -1"),
        ({"meps": {"liberals": 10.0}}, "mep-count", "whole number"),
        ({"meps": [4, 3, 2, 1]}, "mep-count", "each party"),
        ({"meps": {"liberal": 10}}, "wrong-party", "Did you mean 'liberals'"),
        ({"soft": 5, "hard": 0}, "power-split", "1 on Hard Power"),
        ({"soft": "2"}, "power-split", "5 markers"),
        ({"priorities": [GD, *PORTFOLIOS[:8]]}, "repeated-portfolio", "European Green Deal"),
        ({"priorities": [None, *PORTFOLIOS[:8]]}, "no-such-portfolio", "None"),
        ({"priorities": PORTFOLIOS[:8]}, "priority-list", "9 portfolios"),
        ({"priorities": [*PORTFOLIOS, GD]}, "priority-list", "9 portfolios"),
        ({"priorities": set(PORTFOLIOS)}, "priority-list", "a list"),
        ({"priorities": dict(zip(PORTFOLIOS, range(9), strict=True))}, "priority-list", "a list"),
        ({"priorities": None}, "priority-list", "a list"),
    ],
)
def test_a_bad_form_gets_a_clear_refusal(fault, expected, words):
    with pytest.raises(IllegalAction, match=words) as raised:
        game.setup_actions(game.view(START, 0), **form() | fault)
    assert raised.value.refusal.code == expected


def test_a_form_goes_on_from_the_steps_already_taken():
    view = game.view(play(START, *STEPS[:6]), 0)
    assert game.setup_actions(view, **form(meps=(4, 3, 2, 1))) == STEPS[6:]
    refused = {
        "already-chosen": [view],
        "not-your-turn": [game.view(START, None), game.view(play(START, *STEPS), 0)],
        "wrong-phase": [game.view(formed(), 0)],
    }
    for expected, views in refused.items():
        for each in views:
            with pytest.raises(IllegalAction) as raised:
                game.setup_actions(each, **form())
            assert raised.value.refusal.code == expected
    with pytest.raises(SetupError, match="takes a view"):
        game.setup_actions(START, **form())
