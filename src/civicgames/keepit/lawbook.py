"""What a pack's laws mean together: which contradict which, and the constitution they make."""

from collections.abc import Mapping
from functools import cached_property
from sys import intern
from typing import Any, TypeAlias

from civicgames.core.quick import maker
from civicgames.core.reuse import remembered
from civicgames.keepit.cards import Law, Pack
from civicgames.keepit.constitution import ROLLS, Constitution, Power, Provision

_POWERS = {power.clause: power for power in Power}
_constitution = maker(Constitution)


class Meaning:
    """A card under one of its readings, as one of the meanings in a `book`."""

    def __init__(self, law: Law, reading: int, book: "Lawbook") -> None:
        settings = law.settings[reading]
        self.card, self._named, self._book = law.id, law.contradicts, book
        self.settings = {intern(key): value for key, value in settings.items() if key not in ROLLS}
        self.rolls = [clause for clause in settings if clause in ROLLS]
        self.powers = [_POWERS[key] for key, value in settings.items() if value and key in _POWERS]
        self.provisions = tuple([Provision(intern(clause), law.id) for clause in settings])

    @cached_property
    def rivals(self) -> frozenset["Meaning"]:
        """The laws that contradict this one."""
        others = (other for readings in self._book.values() for other in readings)
        return frozenset(filter(self._contradicts, others))

    def _contradicts(self, other: "Meaning") -> bool:
        """Whether two laws set a clause differently, or either names the other."""
        for clause, value in self.settings.items():
            if clause in other.settings and value != other.settings[clause]:
                return True
        return other.card in self._named or self.card in other._named


Lawbook: TypeAlias = Mapping[str, tuple[Meaning, ...]]
"""The meanings of one pack's laws: by card, and then by reading."""


def lawbook(pack: Pack) -> Lawbook:
    """Read a pack's laws."""
    book: dict[str, tuple[Meaning, ...]] = {}
    for law in pack.laws:
        book[law.id] = tuple([Meaning(law, reading, book) for reading in range(len(law.settings))])
    return book


def _fold(faceup: tuple[Meaning, ...]) -> Constitution:
    """The base rules, amended by each of these laws in turn."""
    clauses: dict[str, Any] = {"powers": (), "provisions": ()}
    for law in faceup:
        clauses |= law.settings
        clauses["provisions"] += law.provisions
        for roll in law.rolls:
            clauses[roll] = (*clauses.get(roll, ()), law.card)
        for power in law.powers:
            if power not in clauses["powers"]:
                clauses["powers"] += (power,)
    return _constitution(**clauses)


fold = remembered(_fold, 1 << 8)
