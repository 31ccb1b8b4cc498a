"""What opinions are worth to a bot that trades them, and how it keeps its word."""

from collections.abc import Sequence, Set

from civicgames.core.toolkit.pledges import Pledge
from civicgames.core.toolkit.trading import Stake, Trading, over_rivals
from civicgames.eupg import derived
from civicgames.eupg.actions import Action, Oppose, Support
from civicgames.eupg.scoring import FOR_PROPOSING
from civicgames.eupg.stances import Side
from civicgames.eupg.view import View, seats_of


def _stakes(view: View) -> list[Stake]:
    """Support for an amendment that will pass anyway is worth nothing to its proposer."""
    teams = seats_of(view)
    scores = [view.scores[seats[0]] for seats in teams.values()]
    found = []
    for it in view.standings:
        points = (FOR_PROPOSING - len(it.opposition)) * bool(it.missing)
        net = over_rivals([points * (party == it.proposer) for party in teams], scores)
        by_party = dict(zip(teams, net, strict=True))
        worth = [by_party[party] for party in view.parties]
        found.append(Stake(card=it.amendment, proposer=teams[it.proposer][0], worth=worth))
    return found


def _can_keep(view: View, pledges: Sequence[Pledge], spent: Set[str] = frozenset()) -> bool:
    """Whether the party has a different opinion left for each pledge."""
    if not pledges:
        return True
    pledge, *others = pledges
    assert pledge.card is not None
    side = Side.SUPPORT if pledge.choice == "yes" else Side.OPPOSITION
    placed = {each.opinion for it in view.standings for each in it.support + it.opposition}
    fitting = derived.fitting(view.pack, view.parties[pledge.seat], pledge.card)
    unspent = [it.opinion for it in fitting if it.side is side and it.opinion not in placed | spent]
    # So many are enough for this pledge, whichever ones the others need.
    return any(_can_keep(view, others, spent | {it}) for it in unspent[: len(pledges)])


def _honouring(view: View, actions: Sequence[Action], pledges: Sequence[Pledge]) -> list[Action]:
    """Place what was promised first, with opinions that the other promises do not need."""

    def keeps(action: Action, pledge: Pledge) -> bool:
        if not isinstance(action, Support | Oppose) or action.amendment != pledge.card:
            return False
        others = [it for it in pledges if it.card != pledge.card]
        as_pledged = isinstance(action, Support) == (pledge.choice == "yes")
        return as_pledged and _can_keep(view, others, {action.opinion})

    return [action for action in actions if any(keeps(action, it) for it in pledges)]


TRADES = Trading(
    stakes=_stakes,
    can_keep=_can_keep,
    honouring=_honouring,
    teams=lambda view: seats_of(view).values(),
)
