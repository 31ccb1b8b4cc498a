import pytest

from civicgames import Deal, SetupError
from civicgames.core import set_up


def setup(players=3, seed=1, deal=None, rules=None, pack=None):
    return set_up(
        *(players, seed, deal, rules, pack),
        allowed=range(2, 5),
        defaults=("usual", ("a", "b", "c")),
        orders=lambda players, rules, pack: {rules: pack, "first": range(players)},
        optional=["teams"],
    )


def test_defaults_are_filled_in_and_the_deal_is_completed():
    made = setup(deal=Deal(first=[2], teams=[0, 0]))
    assert (made.players, made.rules, made.pack) == (3, "usual", ("a", "b", "c"))
    assert (made.deal["first"][0], made.deal["teams"]) == (2, (0, 0))
    assert (sorted(made.deal["first"]), sorted(made.deal["usual"])) == ([0, 1, 2], ["a", "b", "c"])
    own = setup(rules="own", pack=tuple("abcdefghij"))
    assert own == setup(rules="own", pack=tuple("abcdefghij"))
    assert own.deal["own"] != setup(seed=2, rules="own", pack=tuple("abcdefghij")).deal["own"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"players": 5}, "for 2 to 4 players, not 5"),
        ({"players": 3.0}, "not 3.0"),
        ({"seed": -1}, "A seed is a whole number"),
        ({"rules": 7}, "The rules must be a builtins.str, not 7"),
        ({"pack": 7}, "The pack must be"),
    ],
)
def test_a_bad_argument_is_named(given, cause):
    with pytest.raises(SetupError, match=cause):
        setup(**given)
