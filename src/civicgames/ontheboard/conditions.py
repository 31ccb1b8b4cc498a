"""The red boxes: what the fate of one law does to another."""

from collections.abc import Container
from typing import Protocol

from civicgames.core.decks import Cards
from civicgames.ontheboard.cards import Condition, Effect, Fate, Law


class DecidedLaws(Protocol):
    """Anything that lists the laws enacted and defeated so far, such as a state or a view."""

    @property
    def acquis(self) -> Container[str]: ...

    @property
    def defeated(self) -> Container[str]: ...


def supporters(law: Law, decided: DecidedLaws) -> Cards:
    """The parties that would vote for the law now: those on its card, as its red box moves them."""
    parties = law.parties
    for condition in law.conditions:
        if condition.party is not None and _is_met(condition, decided):
            parties = tuple([party for party in parties if party != condition.party])
            if condition.effect is Effect.PARTY_SUPPORTS:
                parties += (condition.party,)
    return parties


def locked_by(law: Law, decided: DecidedLaws) -> Condition | None:
    """The unmet condition that keeps the law from being submitted, if there is one."""
    for condition in law.conditions:
        if condition.effect is Effect.UNLOCKS and not _is_met(condition, decided):
            return condition
    return None


def council_support(law: Law, decided: DecidedLaws) -> Condition | None:
    """The met condition that spares the law a vote in the Council, if there is one."""
    for condition in law.conditions:
        if condition.effect is Effect.COUNCIL_SUPPORTS and _is_met(condition, decided):
            return condition
    return None


def fate_of(law: str, decided: DecidedLaws) -> Fate | None:
    """What has become of a law, if it is decided."""
    if law in decided.acquis:
        return Fate.ENACTED
    return Fate.DEFEATED if law in decided.defeated else None


def _is_met(condition: Condition, decided: DecidedLaws) -> bool:
    return fate_of(condition.law, decided) is condition.fate
