"""What a law means, when two laws contradict, and the constitution that several laws make."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from civicgames.core.base.speed import constructor
from civicgames.core.base.values import FrozenMap
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.constitution import LISTS, Constitution, Provision
from civicgames.keepit.laws.settings import Settings

_new_constitution = constructor(Constitution)
_POWERS = {power.clause: power for power in Power}


class Meaning(NamedTuple):
    """What a card does under one of its readings.

    Attributes:
        card: Its id.
        named_rivals: The laws that the card says it contradicts.
        values: The value that it gives to each clause.
        lists: The clauses that only list it, as an entrenched law or a table law.
        powers: The powers that it grants.
        provisions: One for each clause of either kind.
    """

    card: str
    named_rivals: tuple[str, ...]
    values: FrozenMap[str, object]
    lists: tuple[str, ...]
    powers: tuple[Power, ...]
    provisions: tuple[Provision, ...]

    def contradicts(self, other: "Meaning") -> bool:
        """Two laws contradict if they set a clause differently, or if either names the other."""
        for clause, value in self.values.items():
            if clause in other.values and other.values[clause] != value:
                return True
        return other.card in self.named_rivals or self.card in other.named_rivals


def meaning_of(card: str, settings: Settings, named_rivals: tuple[str, ...]) -> Meaning:
    """Sort the settings of a card by what they do."""
    return Meaning(
        card=card,
        named_rivals=named_rivals,
        values=FrozenMap({each: settings[each] for each in settings if each not in LISTS}),
        lists=tuple(each for each in settings if each in LISTS),
        powers=tuple(_POWERS[each] for each in settings if each in _POWERS and settings[each]),
        provisions=tuple(Provision(each, card) for each in settings),
    )


def amended_by(faceup: Iterable[Meaning]) -> Constitution:
    """The base rules, amended by each of these laws in turn."""
    clauses: dict[str, Any] = {}
    powers: list[Power] = []
    provisions: list[Provision] = []
    for law in faceup:
        clauses |= law.values
        for clause in law.lists:
            clauses[clause] = (*clauses.get(clause, ()), law.card)
        powers += law.powers
        provisions += law.provisions
    return _new_constitution(
        **clauses, powers=tuple(dict.fromkeys(powers)), provisions=tuple(provisions)
    )
