"""What the whole table sees happen.

A move is a party's, so an event gives the `party` and all its `seats`, never the one that acted.
"""

from typing import TypeAlias

from attrs import frozen

from civicgames.core.bases import BaseEvent
from civicgames.eupg.cards import AmendmentId, OpinionId, PartyId
from civicgames.eupg.stances import Side


@frozen(kw_only=True)
class PartiesDrawn(BaseEvent):
    """The game began. `parties` is by seat; with three players, one party is `absent`."""

    first: int
    parties: tuple[PartyId, ...]
    absent: PartyId | None


@frozen(kw_only=True)
class SelectionSealed(BaseEvent):
    """A party made its selection, face down."""

    party: PartyId
    seats: tuple[int, ...]


@frozen(kw_only=True)
class AmendmentProposed(BaseEvent):
    """A party's selection was revealed, in the same move as all the others."""

    party: PartyId
    seats: tuple[int, ...]
    amendment: AmendmentId
    opinion: OpinionId


@frozen(kw_only=True)
class OpinionPlaced(BaseEvent):
    """A party placed an opinion on one `side` of an amendment, which is now `missing` so many."""

    party: PartyId
    seats: tuple[int, ...]
    amendment: AmendmentId
    opinion: OpinionId
    side: Side
    missing: int


@frozen(kw_only=True)
class PartyPassed(BaseEvent):
    """A party chose to place nothing for now."""

    party: PartyId
    seats: tuple[int, ...]


@frozen(kw_only=True)
class AmendmentDecided(BaseEvent):
    """An amendment was counted at the end. `support` and `opposition` are numbers of parties."""

    amendment: AmendmentId
    support: int
    opposition: int
    passed: bool


Event: TypeAlias = (
    PartiesDrawn
    | SelectionSealed
    | AmendmentProposed
    | OpinionPlaced
    | PartyPassed
    | AmendmentDecided
)
