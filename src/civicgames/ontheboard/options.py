"""The numbers that the rulebook fixes, and what the table can agree on before a game."""

from typing import Final

from attrs import frozen

from civicgames.core.bases import BaseRules
from civicgames.core.votes import Choice

PLAYERS: Final = range(3, 7)
MEPS: Final = 10
MARKERS: Final = 5
AGENDA_SIZE: Final = 5
COUNCIL_CHOICES: Final = (Choice.YES, Choice.NO)


@frozen(kw_only=True)
class Rules(BaseRules):
    """On The Board's options. The Priority List's values are in the pack.

    Attributes:
        may_pass: Whether a player may pass instead of submitting or trashing a law. Once all who
            could act have passed in a row, the first of them must act.
    """

    may_pass: bool = False
