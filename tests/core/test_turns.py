import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import SetupError, core
from civicgames.core.turns import (
    EVERY_SEAT,
    check_seat,
    clockwise,
    list_actions,
    next_seat,
    out_of_turn,
)
from civicgames.deckmocracy import Play


def test_turns():
    assert core.clockwise(2, 4) == (2, 3, 0, 1)
    refusals = [
        core.out_of_turn(core.BaseAction(seat), core.BaseAction, 3, (1, 2)) for seat in range(-1, 4)
    ]
    codes = [refusal and refusal.code for refusal in refusals]
    assert codes == ["no-such-seat", "not-your-turn", None, None, "no-such-seat"]
    assert core.out_of_turn("x", core.BaseAction, 3, (1,)).code == "not-an-action"
    assert [core.check_viewer(seat, 2) for seat in (None, 0, 1)] == [None, 0, 1]
    with pytest.raises(SetupError):
        core.check_viewer(2, 2)


@given(st.integers(2, 8), st.integers(0, 7))
def test_going_clockwise_meets_every_seat_once(players, seat):
    first = seat % players
    assert clockwise(first, players) == (*range(first, players), *range(first))
    assert next_seat(first, players) == clockwise(first, players)[1]
    assert next_seat(first, players, -1) == clockwise(first, players)[-1]


@pytest.mark.parametrize("seat", [-1, 3, True, 1.0, "1", None])
def test_only_a_whole_number_at_the_table_is_a_seat(seat):
    assert [check_seat(each, 3) for each in (0, 2)] == [0, 2]
    with pytest.raises(SetupError, match=f"0 to 2; {seat!r} is not one"):
        check_seat(seat, 3)
    refusal = out_of_turn(Play(seat, "a"), Play, 3, (1,))
    assert refusal.code == "no-such-seat"
    assert f"0 to 2; {seat!r} is not one" in refusal.message


def test_a_refusal_says_whose_turn_it_is():
    assert out_of_turn(Play(1, "a"), (Play,), 3, (1,)) is None
    refusal = out_of_turn(Play(0, "a"), Play, 3, (1, 2))
    assert (refusal.code, refusal.seat) == ("not-your-turn", 0)
    assert refusal.message == "The game is waiting for Seat 1 and Seat 2, not for Seat 0."
    over, stray = out_of_turn(Play(0, "a"), Play, 3, ()), out_of_turn(7, Play, 3, (1,))
    assert (over.code, over.message) == ("game-over", "The game is over.")
    assert (stray.code, stray.message) == ("not-an-action", "7 is not an action of this game.")


def test_only_the_seats_that_are_waited_for_have_moves():
    def listed(seat):
        return list_actions(lambda state, each: ((state, each),), "state", seat, 3, (2, 0))

    assert listed(2) == listed(np.int64(2)) == (("state", 2),)
    assert listed(1) == listed(None) == ()
    assert listed(EVERY_SEAT) == (("state", 2), ("state", 0))
