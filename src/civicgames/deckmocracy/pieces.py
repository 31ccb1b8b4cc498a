"""Values made once for a pack, so that a move need not make them."""

from collections.abc import Mapping

from civicgames.core.pieces import BasePieces
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import CardPlayed, CardsDrawn
from civicgames.deckmocracy.options import PLAYERS


class Pieces(BasePieces):
    """A private cache. Its tuples are by seat, and its mappings by card."""

    __slots__ = ("concepts", "drawn", "played", "plays", "sizes", "wants")

    def __init__(self, pack: Pack) -> None:
        seats, ids = range(PLAYERS[-1]), pack.ids("concepts")
        super().__init__(pack)
        self.concepts = dict(zip(ids, pack.concepts, strict=True))
        self.sizes: Mapping[str, int] = {each.id: len(each.concepts) for each in pack.objectives}
        self.wants = {each.id: each.concepts for each in pack.objectives}
        self.plays = tuple({card: Play(seat, card) for card in ids} for seat in seats)
        self.played = tuple(
            {card: CardPlayed(seat=seat, card=card) for card in ids} for seat in seats
        )
        self.drawn = tuple(CardsDrawn(first=seat) for seat in seats)
