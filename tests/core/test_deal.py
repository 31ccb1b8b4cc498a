import pickle
from collections import Counter

import numpy as np
import pytest

from civicgames import Deal, SetupError
from civicgames.core.deal import complete

ITEMS = {"deck": tuple("abcdef"), "first": range(3)}


def test_a_seed_gives_the_same_deal_for_good():
    assert dict(complete(None, 7, ITEMS)) == {
        "deck": ("b", "c", "e", "d", "a", "f"),
        "first": (1, 0, 2),
    }


def test_an_order_depends_only_on_the_seed_its_name_and_its_items():
    deck = complete(None, 7, ITEMS)["deck"]
    assert complete(None, 7, {"other": "xyz", "deck": tuple("fedcba")})["deck"] == deck
    assert complete(None, 7, {"pile": tuple("abcdef")})["pile"] != deck
    assert complete(Deal(first=[2]), 7, ITEMS)["deck"] == deck


def test_every_permutation_is_as_likely():
    counts = Counter(complete(None, seed, ITEMS)["first"] for seed in range(3000))
    assert len(counts) == 6
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5  # Chi-squared, 0.1%.


def test_a_partial_deal_goes_on_top_and_the_seed_orders_the_rest():
    rest = [card for card in complete(None, 7, ITEMS)["deck"] if card not in "db"]
    assert complete(Deal(deck=["d", "b"]), 7, ITEMS)["deck"] == ("d", "b", *rest)
    assert len({complete(Deal(first=[1]), None, ITEMS) for _ in range(9)}) > 1


def test_an_unshuffled_deal_ignores_the_seed():
    deal = Deal.unshuffled(deck=["c"])
    assert complete(deal, 7, ITEMS) == Deal(deck=list("cabdef"), first=[0, 1, 2])
    assert pickle.loads(pickle.dumps(deal)) == deal != Deal(deck=["c"])


def test_an_optional_order_is_kept_as_given():
    assert complete(Deal(teams=["a", "a"]), 0, ITEMS, ["teams"])["teams"] == ("a", "a")
    assert "teams" not in complete(None, 0, ITEMS, ["teams"])


def test_a_deal_is_a_value_whose_repr_shows_no_card():
    deal = Deal({"deck": iter("ab")}, first=np.array([1]))
    assert {deal} == {Deal(first=(1,), deck=["a", "b"])}
    assert (type(deal["first"][0]), len(deal)) == (int, 2)
    assert repr(deal) == "<Deal of deck (2) and first (1)>"
    assert repr(Deal({name: [] for name in "abcde"})).endswith("c (0) and 2 more orders>")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"deck": ["a", "a"]}, "'a' twice"),
        ({"deck": ["aa"]}, "cannot hold 'aa'. Did you mean 'a'"),
        ({"first": [3]}, "cannot hold 3"),
        ({"first": [0, True]}, "ids or seats, not True"),
        ({"first": [1.0]}, "not 1.0"),
        ({"deck": "ab"}, "must be a list"),
        ({"deck": {"a"}}, "must be a list"),
        ({"first": 0}, "must be a list"),
        ({"dek": []}, "Did you mean 'deck'"),
        ({"zzz": []}, "It can be 'deck' or 'first'"),
        ({1: []}, "name is text"),
        (["a"], "named orders"),
    ],
)
def test_a_bad_deal_names_the_cause(orders, cause):
    with pytest.raises(SetupError, match=cause):
        complete(Deal(orders), 0, ITEMS)


def test_a_deal_equals_no_dict():
    assert Deal(first=[0]) != {"first": (0,)}
