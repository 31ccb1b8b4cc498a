"""Values made once for a pack, so that a move need not make them."""

from collections.abc import Iterable, Mapping

from civicgames.core.pieces import BasePieces
from civicgames.ontheboard.actions import AllocateMeps, Rank, Submit, Trash
from civicgames.ontheboard.cards import Goal, Pack
from civicgames.ontheboard.events import LawDrawn
from civicgames.ontheboard.options import MEPS, PLAYERS


class Pieces(BasePieces):
    """A private cache. Its actions are by seat, and its mappings by card.

    Attributes:
        responsible: For each law, the place of its responsible portfolio in the Commission.
        offices: For each law, the places of all the portfolios on its card.
        if_enacted: For each law, the points that it pays every charter; so too `if_defeated`.
    """

    __slots__ = (
        "allocations",
        "drawn",
        "if_defeated",
        "if_enacted",
        "laws",
        "moves",
        "offices",
        "parties",
        "portfolios",
        "ranks",
        "responsible",
    )

    def __init__(self, pack: Pack) -> None:
        seats, counts, laws = range(PLAYERS[-1]), range(MEPS + 1), pack.ids("laws")
        super().__init__(pack)
        self.parties, self.portfolios = pack.ids("parties"), pack.ids("portfolios")
        self.laws = dict(zip(laws, pack.laws, strict=True))
        self.offices = {
            law.id: tuple(map(self.portfolios.index, (law.responsible, *law.supporting)))
            for law in pack.laws
        }
        self.responsible = {law: places[0] for law, places in self.offices.items()}
        self.if_enacted = _payments(laws, {each.id: each.supports for each in pack.charters})
        self.if_defeated = _payments(laws, {each.id: each.opposes for each in pack.charters})
        self.allocations = tuple(
            tuple(tuple(AllocateMeps(seat, party, n) for n in counts) for party in self.parties)
            for seat in seats
        )
        self.ranks = tuple({each: Rank(seat, each) for each in self.portfolios} for seat in seats)
        self.moves = tuple(
            {law: (Submit(seat, law), Trash(seat, law)) for law in laws} for seat in seats
        )
        self.drawn = {law: LawDrawn(law=law) for law in laws}


def _payments(
    laws: Iterable[str], goals: Mapping[str, Iterable[Goal]]
) -> dict[str, dict[str, int]]:
    pays = {law: dict.fromkeys(goals, 0) for law in laws}
    for charter, own in goals.items():
        for goal in own:
            pays[goal.law][charter] = goal.points
    return pays
