"""Values made once for a pack, so that a move need not make them."""

from civicgames.core.perpack import PerPack
from civicgames.keepit.actions import EndTerm, Flip, Pass, Present, Redraw
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.lawbook import Lawbook
from civicgames.keepit.options import PLAYERS


class Stock(PerPack[Pack]):
    """What the laws mean, and the commonest moves: by seat, and then by card."""

    __slots__ = ("decline", "end_term", "flip", "lawbook", "present", "redraw")

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        seats, cards = range(PLAYERS[-1]), pack.ids("laws")
        self.lawbook = Lawbook(pack)
        self.present = [{card: Present(seat, card) for card in cards} for seat in seats]
        self.flip = [{card: Flip(seat, card) for card in cards} for seat in seats]
        self.redraw = [Redraw(seat) for seat in seats]
        self.decline = [Pass(seat) for seat in seats]
        self.end_term = [EndTerm(seat) for seat in seats]
