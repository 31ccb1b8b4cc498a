"""The one move in Deckmocracy."""

from typing import TypeAlias

from attrs import frozen

from civicgames.core.bases import BaseAction
from civicgames.deckmocracy.cards import ConceptId


@frozen
class Play(BaseAction):
    """Play a concept from the hand to the trick."""

    card: ConceptId


Action: TypeAlias = Play
