"""Which seats could pass a card as things stand, by the same rules that count a real vote."""

from collections.abc import Set
from types import SimpleNamespace
from typing import cast

from civicgames.core.toolkit.electorate import Electorate
from civicgames.core.toolkit.minutes import for_and_against, one_seat_each
from civicgames.core.votes import tally
from civicgames.keepit.business import Bill, Window
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.play import franchise, powers
from civicgames.keepit.state import Position
from civicgames.keepit.view import View


def electorate(view: View) -> Electorate:
    """Only bars and doubled votes that are already made count. Decrees and blocks do not."""
    constitution, seats = view.constitution, range(view.players)
    position = _after_a_vote(view, view.president)
    weights = weights_on(view, view.bill or Bill(card="", owner=view.president), view.president)
    may_veto = {
        seat
        for seat in seats
        if constitution.veto and powers.obstacle(position, seat, Power.VETO) is None
    }

    def carries(coalition: Set[int]) -> bool:
        votes = for_and_against(coalition, seats)
        if not tally(votes, constitution.threshold, weights=weights).passed:
            return False
        if may_veto <= coalition:
            return True
        override = constitution.override
        return override is not None and tally(votes, override, weights=weights).passed

    return Electorate(voters=one_seat_each(view.players), carries=carries)


def weights_on(view: View, bill: Bill, president: int) -> tuple[int, ...]:
    """What each seat's vote on a card would count for as things stand, under some President."""
    influences = franchise.influences(_after_a_vote(view, president), bill)
    return franchise.weights(influences, view.players)


def _after_a_vote(view: View, president: int) -> Position:
    """The public facts that the franchise and the veto read. Blanks stand for hidden cards."""
    facts = SimpleNamespace(
        setup=SimpleNamespace(players=view.players),
        window=Window.AFTER_VOTE,
        constitution=view.constitution,
        president=president,
        laws=view.laws,
        sanctions=view.sanctions,
        hands=[("",) * size for size in view.hand_sizes],
        point_cards=[("",) * count for count in view.point_cards],
        powers_used=[(seat, power) for seat, used in enumerate(view.powers_used) for power in used],
    )
    return cast(Position, facts)
