"""How the Parliament's vote on a law is counted. MEPs are listed by party, in the pack's order."""

from collections.abc import Sequence

from civicgames.core.decks import Cards
from civicgames.core.votes import MAJORITY, Tally
from civicgames.ontheboard.cards import Pack


def count_parliament(pack: Pack, parliament: Sequence[int], supporters: Cards) -> Tally:
    """The MEPs of the supporting parties vote for a law, and all others against. A tie fails."""
    yes = meps_in(pack, parliament, supporters)
    return MAJORITY.decide(yes=yes, no=sum(parliament) - yes)


def with_soft_power(count: Tally, own_meps: int, soft: int) -> Tally:
    """The proposer's own supporting MEPs are multiplied. The opposition stays as it was."""
    return MAJORITY.decide(yes=count.yes - own_meps + own_meps * soft, no=count.no)


def meps_in(pack: Pack, meps: Sequence[int], parties: Cards) -> int:
    """How many of these MEPs sit in the given parties."""
    order, total = pack.ids("parties"), 0
    for party in parties:
        total += meps[order.index(party)]
    return total
