"""Which member of a party moves for it in an experiment."""

from collections.abc import Sequence
from typing import Any

from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit


def parties_in(game: Game, state: Any) -> list[Sequence[int]] | None:
    """For each seat, the seats that may make its moves; `None` if everyone plays alone."""
    view, members = game.view(state, None), Toolkit.of(game).party_members
    parties = [members(view, seat) for seat in range(state.setup.players)]
    return parties if sum(map(len, parties)) > len(parties) else None


class Rota:
    """The members of each party take turns. Who begins moves on by one with each deal."""

    def __init__(self, parties: Sequence[Sequence[int]], deal: int) -> None:
        self._parties = [sorted(party) for party in parties]
        self._turns = dict.fromkeys(map(min, parties), deal)

    def next_mover(self, waiting: Sequence[int]) -> int:
        """The seat that now moves for the first party that the game is waiting for."""
        party = self._parties[waiting[0]]
        able, turn = [seat for seat in party if seat in waiting], self._turns[party[0]]
        self._turns[party[0]] += 1
        return able[turn % len(able)]
