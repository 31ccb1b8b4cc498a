"""Values made once for a pack, so that a move need not make them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from civicgames.core.values import Value
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import CardPlayed, CardsDrawn
from civicgames.deckmocracy.options import PLAYERS


class Pieces(Value):
    """A private cache. Its tuples are by seat, and its mappings by card."""

    __slots__ = ("concepts", "drawn", "pack", "played", "plays", "sizes", "wants")

    def __init__(self, pack: Pack) -> None:
        seats, ids = range(PLAYERS[-1]), pack.ids("concepts")
        self.pack = pack
        self.concepts = dict(zip(ids, pack.concepts, strict=True))
        self.sizes: Mapping[str, int] = {each.id: len(each.concepts) for each in pack.objectives}
        self.wants = {each.id: each.concepts for each in pack.objectives}
        self.plays = tuple({card: Play(seat, card) for card in ids} for seat in seats)
        self.played = tuple(
            {card: CardPlayed(seat=seat, card=card) for card in ids} for seat in seats
        )
        self.drawn = tuple(CardsDrawn(first=seat) for seat in seats)

    def __reduce__(self) -> tuple[Any, ...]:
        return pieces_of, (self.pack,)


@lru_cache(maxsize=32)
def pieces_of(pack: Pack) -> Pieces:
    """The pieces of a pack."""
    return Pieces(pack)
