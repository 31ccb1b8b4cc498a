"""What the table can agree on before a game."""

from typing import Annotated, Final

from attrs import frozen

from civicgames.core.base.annotations import Between, Distinct
from civicgames.core.base.errors import SetupError
from civicgames.core.bases import BaseRules
from civicgames.deckmocracy.cards import ObjectiveId

PLAYERS: Final = range(2, 7)

TEAM_LAYOUTS: Final = ((4, 2), (6, 2), (6, 3))
"""The numbers of players and teams that go together."""


@frozen(kw_only=True)
class Rules(BaseRules):
    """Deckmocracy's options.

    Attributes:
        teams: 2 for four players, 2 or 3 for six. Seat `s` is on team `s % teams`. With `None`
            everyone plays alone.
        secret_objectives: How many each side is dealt.
        open_objectives: How many lie face up and score for every side.
        chosen_objectives: Ids of open objectives that the table picked. The rest are dealt.
    """

    teams: Annotated[int, Between(2, 3)] | None = None
    secret_objectives: Annotated[int, Between(0, 1000)] = 3
    open_objectives: Annotated[int, Between(0, 1000)] = 2
    chosen_objectives: Annotated[tuple[ObjectiveId, ...], Distinct()] = ()

    def check(self) -> None:
        if len(self.chosen_objectives) > self.open_objectives:
            raise SetupError(
                f"{len(self.chosen_objectives)} objectives are chosen, "
                f"but open_objectives is {self.open_objectives}."
            )


def count_sides(players: int, teams: int | None) -> int:
    """How many sides compete, or `SetupError` if the players do not make such teams."""
    if teams is not None and (players, teams) not in TEAM_LAYOUTS:
        raise SetupError(
            f"{players} players cannot play as {teams} teams: four play as 2, and six as 2 or 3."
        )
    return teams or players
