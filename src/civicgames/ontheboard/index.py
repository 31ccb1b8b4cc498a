"""What is worked out once for a pack: its cards by id, and every move."""

from collections.abc import Iterable

from civicgames.core.speed import PerPack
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
from civicgames.ontheboard.cards import Fate, Goal, Pack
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
        self.use_soft_power = UseSoftPower(seat)
        self.decline = Pass(seat)
        self.votes = tuple(Vote(seat, choice) for choice in COUNCIL_CHOICES)


class Index(PerPack[Pack]):
    """A pack's cards, ready to look up.

    Attributes:
        responsible: For each law, the place of its responsible portfolio in the Commission.
        involved: For each law, the places of its responsible and supporting portfolios.
        moves: By seat.
    """

    __slots__ = ("_goals", "involved", "laws", "moves", "parties", "portfolios", "responsible")

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.parties, self.portfolios = pack.ids("parties"), pack.ids("portfolios")
        self.laws = {law.id: law for law in pack.laws}
        place = self.portfolios.index
        self.responsible = {law.id: place(law.responsible) for law in pack.laws}
        self.involved = {
            law.id: tuple(map(place, (law.responsible, *law.supporting))) for law in pack.laws
        }
        self.moves = tuple(Moves(seat, pack) for seat in range(max(PLAYERS)))
        self._goals = {
            Fate.ENACTED: {each.id: _by_law(each.supports) for each in pack.charters},
            Fate.DEFEATED: {each.id: _by_law(each.opposes) for each in pack.charters},
        }

    def charter_points(self, charters: Iterable[str], law: str, fate: Fate) -> tuple[int, ...]:
        """What each of the charters is paid when the law meets this fate."""
        goals = self._goals[fate]
        return tuple([goals[charter].get(law, 0) for charter in charters])


def _by_law(goals: Iterable[Goal]) -> dict[str, int]:
    return {goal.law: goal.points for goal in goals}
