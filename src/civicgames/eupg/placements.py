"""Opinions beside amendments: those that lie there, and all that a pack allows."""

from functools import lru_cache

from attrs import frozen

from civicgames.core.quick import quick
from civicgames.core.values import FrozenMap, Value
from civicgames.eupg.cards import AmendmentId, OpinionId, Pack, PartyId
from civicgames.eupg.stances import Side, sides


@quick
@frozen
class Placement(Value):
    """A party's opinion on one side of an amendment."""

    party: PartyId
    amendment: AmendmentId
    opinion: OpinionId
    side: Side


Placements = tuple[Placement, ...]


@quick
@frozen
class Standing(Value):
    """Who stands where on a proposed amendment.

    Attributes:
        support: The opinions in its favour as they were placed, so the proposer's is first.
        opposition: Those on its negative side.
        missing: How many more parties must support it. At 0 it will pass.
    """

    amendment: AmendmentId
    proposer: PartyId
    support: tuple[Placement, ...]
    opposition: tuple[Placement, ...]
    missing: int


@lru_cache(maxsize=32)
def connections(pack: Pack) -> FrozenMap[str, FrozenMap[str, Placements]]:
    """By party and then by amendment, every placement that the rules could ever allow.

    On its own amendment a party places only the supporting opinion of its selection.
    """
    return FrozenMap(
        (party, FrozenMap((card, _fitting(pack, party, card)) for card in pack.ids("amendments")))
        for party in pack.ids("parties")
    )


def _fitting(pack: Pack, party: str, card: str) -> Placements:
    amendment = pack.amendment(card)
    return tuple(
        Placement(party, card, opinion.id, side)
        for opinion in pack.opinions
        if opinion.party == party
        for side in sides(opinion.stances, amendment.stance)
        if side is Side.SUPPORT or amendment.party != party
    )
