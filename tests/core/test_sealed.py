from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import IllegalAction, InvariantError, core


def test_sealed_choices_commute_and_are_made_once():
    empty, boxes = core.Sealed.among([0, 2, 3], 4), set()
    for order in permutations([0, 2, 3]):
        boxes.add(empty.filled(order, lambda seat: seat * 10))
    (full,) = boxes
    assert full.reveal() == (0, None, 20, 30)
    half = empty.commit(2, "secret")
    assert (half.waiting, half.committed) == ((0, 3), (2,))
    assert (half.own(2), half.own(0), half.own(None)) == ("secret", None, None)
    assert "secret" not in repr(half)
    for chooser in (2, 1):
        with pytest.raises(IllegalAction) as caught:
            half.commit(chooser, "again")
        assert caught.value.refusal.code == "not-your-turn"
    with pytest.raises(InvariantError):
        half.reveal()


@given(st.permutations(range(4)), st.integers(0, 4))
def test_a_box_shows_who_has_chosen_but_neither_what_nor_in_which_order(order, count):
    empty = core.Sealed.among(range(4), 5)
    box = empty.filled(order[:count], str)
    assert box == empty.filled(sorted(order[:count]), str)
    assert box.committed == tuple(sorted(order[:count]))
    assert box.waiting == tuple(sorted(order[count:]))
    assert [box.own(seat) for seat in order[:count]] == list(map(str, order[:count]))
    assert box.own(None) is None
    assert repr(box) == f"<Sealed, waiting for {box.waiting}>"
