"""What is worked out once for a pack, so that a move need not."""

from collections import defaultdict
from collections.abc import Iterable

from civicgames.core.perpack import PerPack
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.options import PLAYERS


class Lookups(PerPack[Pack]):
    """A pack's cards by id, and each seat's play of each concept."""

    __slots__ = ("concepts", "objectives", "plays")

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.concepts = {each.id: each for each in pack.concepts}
        self.objectives = {each.id: each for each in pack.objectives}
        self.plays = [
            {card: Play(seat, card) for card in self.concepts} for seat in range(max(PLAYERS))
        ]

    def by_size(self, objectives: Iterable[str]) -> dict[int, list[str]]:
        """These objectives, in their order, under their numbers of concepts."""
        groups = defaultdict(list)
        for card in objectives:
            groups[len(self.objectives[card].concepts)].append(card)
        return groups
