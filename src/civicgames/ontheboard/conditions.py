"""The red boxes: what the fate of one law does to another."""

from typing import Protocol

from civicgames.core.decks import Cards
from civicgames.ontheboard.cards import Condition, Effect, Fate, Law


class Decided(Protocol):
    """The laws decided so far, as a state and a view both have them."""

    @property
    def acquis(self) -> Cards: ...

    @property
    def defeated(self) -> Cards: ...


def supporters(law: Law, laws: Decided) -> Cards:
    """The parties that would vote for the law now."""
    parties = law.parties
    for condition in law.conditions:
        if condition.party is not None and _is_met(condition, laws):
            parties = tuple([party for party in parties if party != condition.party])
            if condition.effect is Effect.PARTY_SUPPORTS:
                parties += (condition.party,)
    return parties


def lock(law: Law, laws: Decided) -> Condition | None:
    """A condition that has to be met before the law can be submitted, and is not."""
    for condition in law.conditions:
        if condition.effect is Effect.UNLOCKS and not _is_met(condition, laws):
            return condition
    return None


def council_support(law: Law, laws: Decided) -> Condition | None:
    """A condition that is met and spares the law a vote in the Council."""
    for condition in law.conditions:
        if condition.effect is Effect.COUNCIL_SUPPORTS and _is_met(condition, laws):
            return condition
    return None


def fate_of(law: str, laws: Decided) -> Fate | None:
    """What has become of a law, if it is decided."""
    if law in laws.acquis:
        return Fate.ENACTED
    return Fate.DEFEATED if law in laws.defeated else None


def _is_met(condition: Condition, laws: Decided) -> bool:
    return fate_of(condition.law, laws) is condition.fate
