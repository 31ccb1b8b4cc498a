import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import InvariantError, core
from civicgames.core import check_conserved, deal_hands, draw


def test_decks():
    deck = tuple("abcde")
    assert core.draw(deck, 2) == (("a", "b"), ("c", "d", "e"))
    assert core.draw(deck, 9) == (deck, ())
    assert core.deal_hands(deck, 2, 2) == ((("a", "b"), ("c", "d")), ("e",))
    assert core.unseen(deck, "ab", "e") == ["c", "d"]
    core.check_conserved(deck, "ed", "abc")
    with pytest.raises(InvariantError, match=r"lost: \['e'\], extra: \['a'\]"):
        core.check_conserved(deck, "abcd", "a")


DECK = tuple(f"card-{number}" for number in range(30))


@given(st.integers(1, 6), st.integers(1, 5), st.integers(0, 40))
def test_dealing_and_drawing_conserve_the_cards_and_their_order(players, size, count):
    hands, rest = deal_hands(DECK, players, size)
    drawn, left = draw(rest, count)
    assert list(map(len, hands)) == [size] * players
    assert len(drawn) == min(count, len(rest))
    assert sum(hands, ()) + drawn + left == DECK
    check_conserved(DECK, *hands, drawn, left)


def test_a_lost_card_and_a_doubled_one_are_named():
    with pytest.raises(InvariantError, match=r"lost: \['b'\], extra: \['a'\]"):
        check_conserved("abc", "a", "ac")
