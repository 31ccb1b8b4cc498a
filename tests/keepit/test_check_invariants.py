"""`check_invariants` refuses states that play cannot reach."""

import pytest
from attrs import evolve

from civicgames import InvariantError, keepit
from civicgames.keepit import Phase, Power, Punishment, Sanction
from tests.keepit.table import Table, law

RIVALS = [law("more", keepit.effects.Actions(3)), law("most", keepit.effects.Actions(4))]
STATE = Table("more", "most", extra=RIVALS).enact("more", "most").state
FIRST, *OTHERS = STATE.hands


def handing_in(seat, **rules):
    setup = evolve(STATE.setup, rules=keepit.Rules(**rules))
    handed = tuple(FIRST[0] if each == seat else None for each in range(4))
    return {"setup": setup, "hands": (FIRST[1:], *OTHERS), "handed_in": handed}


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({"hands": (FIRST[1:], *OTHERS)}, "exactly one place"),
        (handing_in(0), "only the variant"),
        (handing_in(1, variant=True), "President hands in no card"),
        ({"laws": tuple(evolve(each, faceup=True) for each in STATE.laws)}, "never contradict"),
        ({"constitution": keepit.Constitution()}, "are in force"),
        ({"laws_passed": 3}, "in play or was discarded"),
        ({"term": 9}, "one President"),
        ({"actions_taken": STATE.actions_taken * 6}, "number of actions"),
        ({"powers_used": ((0, Power.VETO),) * 2}, "once a term"),
        ({"last_active_term": -20}, "stalemate"),
        ({"sanctions": (Sanction(0, Punishment.NO_VOTE, "more", 99),)}, "one round"),
        ({"waiting": ()}, "somebody can move"),
        ({"phase": Phase.OVER}, "somebody can move"),
        ({"moves": ((),) * 4}, "has a move"),
    ],
)
def test_the_invariants_can_fail(change, broken):
    with pytest.raises(InvariantError, match=broken):
        keepit.check_invariants(evolve(STATE, **change))
