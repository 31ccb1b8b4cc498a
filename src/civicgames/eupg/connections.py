"""Which of a party's opinions are logically connected to an amendment."""

from typing import TypeAlias

from civicgames.eupg.actions import Oppose, Propose, Support
from civicgames.eupg.cards import Pack
from civicgames.eupg.placements import Placement, Placements
from civicgames.eupg.stances import Side, sides

Moves: TypeAlias = tuple[Propose | Support | Oppose, ...]
"""Actions that play an opinion."""


def fitting(pack: Pack, party: str, card: str) -> Placements:
    """Every way that the party's opinions fit an amendment. It never opposes its own."""
    amendment = pack.amendment(card)
    return tuple(
        Placement(party=party, amendment=amendment.id, opinion=opinion.id, side=side)
        for opinion in pack.opinions
        if opinion.party == party
        for side in sides(opinion.stances, amendment.stance)
        if side is Side.SUPPORT or amendment.party != party
    )


def move_for(pack: Pack, seat: int, placement: Placement) -> Propose | Support | Oppose:
    """The move that makes a placement. A party backs its own amendment by proposing it."""
    amendment, opinion = placement.amendment, placement.opinion
    if pack.amendment(amendment).party == placement.party:
        return Propose(seat, amendment, opinion)
    if placement.side is Side.SUPPORT:
        return Support(seat, amendment, opinion)
    return Oppose(seat, amendment, opinion)
