"""Values made once for a pack, so that a move need not make them."""

from collections.abc import Callable
from typing import TypeVar

from civicgames.core.pieces import BasePieces
from civicgames.keepit.actions import Flip, Present
from civicgames.keepit.cards import Pack
from civicgames.keepit.lawbook import lawbook
from civicgames.keepit.options import PLAYERS

A = TypeVar("A")


class Pieces(BasePieces):
    """What the laws mean, and the commonest actions: by seat, and then by card."""

    __slots__ = ("book", "flips", "presents")

    def __init__(self, pack: Pack) -> None:
        def by_seat(kind: Callable[[int, str], A]) -> tuple[dict[str, A], ...]:
            seats = range(PLAYERS[-1])
            return tuple({card: kind(seat, card) for card in pack.ids("laws")} for seat in seats)

        super().__init__(pack)
        self.book = lawbook(pack)
        self.presents, self.flips = by_seat(Present), by_seat(Flip)
