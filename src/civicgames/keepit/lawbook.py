"""What a pack's laws mean together: which contradict which, and the constitution they make."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from sys import intern
from typing import Any, TypeAlias

from civicgames.core.quick import maker
from civicgames.core.reuse import remembered
from civicgames.keepit.cards import Pack
from civicgames.keepit.constitution import ROLLS, Constitution, Power, Provision
from civicgames.keepit.effects import Settings

_POWERS = {power.clause: power for power in Power}
_constitution = maker(Constitution)


class Meaning:
    """A card under one of its readings.

    Attributes:
        settings: The values that it gives to clauses, but for the `rolls` that list it.
        rivals: The laws that contradict it.
    """

    __slots__ = ("card", "powers", "provisions", "rivals", "rolls", "settings")
    rivals: frozenset["Meaning"]

    def __init__(self, card: str, settings: Settings) -> None:
        self.card = card
        # Interned names are matched to keyword parameters and attributes more quickly.
        self.settings = {intern(key): value for key, value in settings.items() if key not in ROLLS}
        self.rolls = [clause for clause in settings if clause in ROLLS]
        self.powers = [_POWERS[key] for key, value in settings.items() if value and key in _POWERS]
        self.provisions = tuple([Provision(intern(clause), card) for clause in settings])


Lawbook: TypeAlias = Mapping[str, tuple[Meaning, ...]]
"""The meanings of one pack's laws: by card, and then by reading."""


def lawbook(pack: Pack) -> Lawbook:
    """Two laws contradict if they set a clause differently, or if either names the other."""
    book = {law.id: tuple([Meaning(law.id, each) for each in law.settings]) for law in pack.laws}
    meanings = list(chain(*book.values()))
    named: dict[str, list[Meaning]] = {card: [] for card in book}
    for law in pack.laws:
        for other in law.contradicts:
            named[law.id] += book[other]
            named[other] += book[law.id]

    @cache
    def differing(*settings: tuple[str, object]) -> frozenset[Meaning]:
        return frozenset(
            other
            for clause, value in settings
            for other in meanings
            if clause in other.settings and other.settings[clause] != value
        )

    for each in meanings:
        rivals = differing(*each.settings.items())
        each.rivals = rivals.union(named[each.card]) if named[each.card] else rivals
    return book


def _fold(faceup: tuple[Meaning, ...]) -> Constitution:
    """The base rules, amended by each of these laws in turn."""
    clauses: dict[str, Any] = {}
    powers: tuple[Power, ...] = ()
    provisions: tuple[Provision, ...] = ()
    for law in faceup:
        clauses |= law.settings
        provisions += law.provisions
        for roll in law.rolls:
            clauses[roll] = (*clauses.get(roll, ()), law.card)
        for power in law.powers:
            if power not in powers:
                powers += (power,)
    clauses["powers"], clauses["provisions"] = powers, provisions
    return _constitution(**clauses)


fold = remembered(_fold, 1 << 8)
