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
CHOICES_BY_NAME: Final = {choice.value: choice for choice in COUNCIL_CHOICES}


@frozen(kw_only=True)
class Rules(BaseRules):
    """On The Board's options. The rulebook offers none; the Priority List is in the pack."""
