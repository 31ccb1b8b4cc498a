"""Which opinions go with which amendments, and the moves that put them together."""

from typing import Final

from civicgames.core.base.cache import cached
from civicgames.core.decks import Cards
from civicgames.core.perpack import PerPack
from civicgames.eupg.actions import Oppose, Pass, Propose, Support
from civicgames.eupg.cards import Pack
from civicgames.eupg.options import PLAYERS
from civicgames.eupg.placements import Placement, Placements
from civicgames.eupg.stances import Side, sides

Moves = tuple[Propose | Support | Oppose, ...]
"""Actions that play an opinion."""

PASS_OF: Final = tuple(Pass(seat) for seat in range(max(PLAYERS)))


class Connections(PerPack[Pack]):
    """Pairs of cards can be many, so they are worked out on demand, and only the latest are kept.

    Attributes:
        amendments: Those of each party, like `opinions`.
    """

    __slots__ = ("_position", "amendments", "fitting", "moves", "opinions")

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.amendments: dict[str, Cards] = {}
        self.opinions: dict[str, Cards] = {}
        for party in pack.ids("parties"):
            self.amendments[party] = tuple(it.id for it in pack.amendments if it.party == party)
            self.opinions[party] = tuple(it.id for it in pack.opinions if it.party == party)
        self._position = {card.id: place for place, card in enumerate(pack.amendments)}
        self.fitting = cached(self._fitting, size=128)
        self.moves = cached(self._moves, size=512)

    def in_order(self, amendments: list[str]) -> Cards:
        """The amendments in the pack's order, in which moves are listed."""
        return tuple(sorted(amendments, key=self._position.__getitem__))

    def _fitting(self, party: str, card: str) -> Placements:
        """A party's opinions that fit an amendment. It never opposes its own."""
        amendment = self.pack.amendment(card)
        return tuple(
            Placement(party=party, amendment=amendment.id, opinion=opinion, side=side)
            for opinion in self.opinions[party]
            for side in sides(self.pack.opinion(opinion).stances, amendment.stance)
            if side is Side.SUPPORT or amendment.party != party
        )

    def _moves(self, seat: int, party: str, amendments: Cards) -> Moves:
        """The same as a seat's moves, on each amendment. On the party's own they are selections."""
        moves = []
        for card in amendments:
            in_favour = Propose if self.pack.amendment(card).party == party else Support
            for it in self.fitting(party, card):
                kind = in_favour if it.side is Side.SUPPORT else Oppose
                moves.append(kind(seat, it.amendment, it.opinion))
        return tuple(moves)
