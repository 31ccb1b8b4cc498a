"""What a refusal tells the player and the program."""

import pytest

from civicgames import eupg as game
from civicgames.eupg import Oppose, Pass, Propose, Support
from tests.eupg.tables import dealt, play, revealed

SELECTING = play(dealt(), Propose(1, "eco", "eco-own"))
DEBATING = play(revealed(), Support(0, "eco", "sol-yes"), Pass(1))


@pytest.mark.parametrize(
    ("state", "action", "code", "law", "card", "words"),
    [
        (SELECTING, Pass(0), "wrong-phase", None, None, ["first select"]),
        (SELECTING, Propose(1, "eco", "eco-own"), "not-your-turn", None, None, ["Eco", "final"]),
        (SELECTING, Propose(0, "eco", "sol-yes"), "not-in-hand", "eco", None, ['"eco"']),
        (SELECTING, Propose(0, "sol", "eco-yes"), "not-in-hand", None, "eco-yes", ['"eco-yes"']),
        (SELECTING, Propose(0, "sol", "joker"), "not-in-hand", None, None, ["joker"]),
        (DEBATING, Pass(1), "not-your-turn", None, None, ["Eco has passed"]),
        (DEBATING, Propose(0, "sol", "sol-no"), "wrong-phase", None, None, ["no more"]),
        (
            DEBATING,
            Oppose(0, "lib-spare", "sol-no"),
            "not-proposed",
            "lib-spare",
            None,
            ["lib-spare"],
        ),
        (
            DEBATING,
            Oppose(0, "eco", "sol-no"),
            "second-card",
            "eco",
            "sol-no",
            ['Sol has one on "eco"'],
        ),
        (
            DEBATING,
            Support(0, "lib", "sol-either"),
            "wrong-target",
            "lib",
            "sol-either",
            ['"sol-either"', "#1", "#2", '"lib" is about Action Plan #3'],
        ),
        (
            DEBATING,
            Support(0, "lib", "sol-no"),
            "wrong-direction",
            "lib",
            "sol-no",
            ['"sol-no" (Agnst - #3.) and "lib" (Spprt - #3.) pull apart'],
        ),
        (
            DEBATING,
            Oppose(2, "sol", "lib-yes"),
            "wrong-direction",
            "sol",
            "lib-yes",
            ['"lib-yes" (Spprt - #1.) and "sol" (Spprt - #1.) pull the same way'],
        ),
    ],
)
def test_a_refusal_gives_its_cards_by_id_and_by_name(state, action, code, law, card, words):
    refusal = game.why_illegal(state, action)
    assert (refusal.code, refusal.law, refusal.card) == (code, law, card)
    assert refusal.seat == (action.seat if code == "not-your-turn" else None)
    assert [each for each in words if each not in refusal.message] == []
