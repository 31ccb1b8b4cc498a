"""Opinions that lie beside amendments."""

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.eupg.cards import AmendmentId, OpinionId, PartyId
from civicgames.eupg.stances import Side


@frozen
class Placement(Value):
    """A party's opinion on one side of an amendment."""

    party: PartyId
    amendment: AmendmentId
    opinion: OpinionId
    side: Side


Placements = tuple[Placement, ...]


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
