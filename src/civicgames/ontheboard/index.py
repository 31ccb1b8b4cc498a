"""What is worked out once for a pack: its cards by id, and every move."""

from collections.abc import Sequence

from civicgames.core.base.values import FrozenMap
from civicgames.core.perpack import PerPack
from civicgames.ontheboard.actions import (
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)
from civicgames.ontheboard.cards import Pack
from civicgames.ontheboard.options import COUNCIL_CHOICES, MARKERS, MEPS, PLAYERS


class Moves:
    """Every move that one seat could make. Those that name a card are found by its id."""

    def __init__(self, seat: int, pack: Pack) -> None:
        self.allocate = {
            party: tuple(AllocateMeps(seat, party, count) for count in range(MEPS + 1))
            for party in pack.ids("parties")
        }
        self.splits = tuple(
            SplitPower(seat, soft=soft, hard=MARKERS - soft) for soft in range(1, MARKERS)
        )
        self.rank = {portfolio: Rank(seat, portfolio) for portfolio in pack.ids("portfolios")}
        self.submit = {law: Submit(seat, law) for law in pack.ids("laws")}
        self.trash = {law: Trash(seat, law) for law in pack.ids("laws")}
        self.pass_turn = Pass(seat)
        self.soft_power_or_not = UseSoftPower(seat), Pass(seat)
        self.votes = tuple(Vote(seat, choice) for choice in COUNCIL_CHOICES)


class Index(PerPack[Pack]):
    """A pack's cards, ready to look up.

    Attributes:
        involved: By law, the places in the Commission of its portfolios, the responsible one first.
        if_enacted: By law, what it pays each charter that supports it.
        if_defeated: By law, what it pays each charter that opposes it.
        roll_offs: By portfolio, the name of the deal's order that breaks a tie for it.
        moves: By seat.
    """

    __slots__ = (
        "if_defeated",
        "if_enacted",
        "involved",
        "laws",
        "moves",
        "parties",
        "portfolios",
        "roll_offs",
    )

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.parties, self.portfolios = pack.ids("parties"), pack.ids("portfolios")
        self.roll_offs = {portfolio: f"roll-off-{portfolio}" for portfolio in self.portfolios}
        self.laws = {law.id: law for law in pack.laws}
        self.involved = {
            law.id: tuple(map(self.portfolios.index, (law.responsible, *law.supporting)))
            for law in pack.laws
        }
        self.if_enacted: dict[str, dict[str, int]] = {law: {} for law in self.laws}
        self.if_defeated: dict[str, dict[str, int]] = {law: {} for law in self.laws}
        for charter in pack.charters:
            for goal in charter.supports:
                self.if_enacted[goal.law][charter.id] = goal.points
            for goal in charter.opposes:
                self.if_defeated[goal.law][charter.id] = goal.points
        self.moves = tuple(Moves(seat, pack) for seat in range(max(PLAYERS)))

    def commissioners(self, commission: Sequence[int]) -> FrozenMap[str, int]:
        """The seat that is responsible for each law. Before there is a Commission, none is."""
        involved = self.involved.items() if commission else ()
        return FrozenMap({law: commission[places[0]] for law, places in involved})
