"""The laws in play: which contradict which, and the constitution that they make."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs import frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import InvariantError
from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Value, replaced
from civicgames.core.decks import Cards
from civicgames.keepit.cards import Law, Pack
from civicgames.keepit.laws.constitution import LISTS, Constitution, LawId, Power, Provision

_new_constitution = constructor(Constitution)
_POWERS = {power.clause: power for power in Power}


@frozen
class Statute(Value):
    """A law in play, in front of its `owner`. `reading` is 0 for a card that has only one."""

    card: LawId
    owner: int
    reading: int
    faceup: bool

    def flipped(self) -> "Statute":
        """The same law, the other way up."""
        return _new_statute(
            card=self.card, owner=self.owner, reading=self.reading, faceup=not self.faceup
        )


_new_statute = constructor(Statute)
Statutes: TypeAlias = tuple[Statute, ...]


class Meaning:
    """What a card does under one of its readings.

    Attributes:
        values: What it gives to clauses.
        lists: The clauses that only list it, as an entrenched law or a table law.
        powers: The powers that it grants.
        provisions: One for each clause of either kind.
    """

    def __init__(self, law: Law, reading: int) -> None:
        settings = law.settings[reading]
        self.card, self.names = law.id, frozenset(law.contradicts)
        self.values = {clause: settings[clause] for clause in settings if clause not in LISTS}
        self.lists = [clause for clause in settings if clause in LISTS]
        self.powers = [_POWERS[each] for each in settings if each in _POWERS and settings[each]]
        self.provisions = [Provision(clause, law.id) for clause in settings]

    def contradicts(self, other: "Meaning") -> bool:
        """Two laws contradict if they set a clause differently, or if either names the other."""
        for clause, value in self.values.items():
            if clause in other.values and other.values[clause] != value:
                return True
        return other.card in self.names or self.card in other.names


class Lawbook:
    """What one pack's laws mean together."""

    def __init__(self, pack: Pack) -> None:
        self._meanings = {
            law.id: [Meaning(law, reading) for reading in range(len(law.settings))]
            for law in pack.laws
        }
        self._fold = cached(_fold, size=256)

    def meaning(self, law: Statute) -> Meaning:
        """What a law does, as the table has read it."""
        return self._meanings[law.card][law.reading]

    def constitution(self, laws: Statutes) -> Constitution:
        """The base rules, amended by each faceup law in turn."""
        return self._fold(self._faceup(laws))

    def _faceup(self, laws: Statutes) -> tuple[Meaning, ...]:
        return tuple([self._meanings[law.card][law.reading] for law in laws if law.faceup])

    def rivals(self, law: Statute, laws: Statutes) -> list[Statute]:
        """The faceup laws that contradict this one."""
        meaning = self.meaning(law)
        return [each for each in laws if each.faceup and meaning.contradicts(self.meaning(each))]

    def flippable(self, laws: Statutes, constitution: Constitution) -> Cards:
        """The faceup laws that are not entrenched, and the facedown ones that have no rival."""
        cards, faceup = [], self._faceup(laws)
        for law in laws:
            if law.faceup:
                held = entrenched_by(law, constitution) is not None
            else:
                held = any(map(self.meaning(law).contradicts, faceup))
            if not held:
                cards.append(law.card)
        return tuple(cards)

    def changes(
        self, old: Constitution, new: Constitution, moved: Iterable[Statute]
    ) -> tuple[str, ...]:
        """The clauses that have new values, once these laws have come into force or left it."""
        clauses = []
        for law in moved:
            for provision in self.meaning(law).provisions:
                clause = provision.clause
                if clause not in clauses and getattr(old, clause) != getattr(new, clause):
                    clauses.append(clause)
        return tuple(clauses)


def _fold(faceup: tuple[Meaning, ...]) -> Constitution:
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


def flipping(laws: Statutes, *turned: Statute) -> Statutes:
    """The laws, with these the other way up."""
    for law in turned:
        laws = replaced(laws, place_of(law.card, laws), law.flipped())
    return laws


def place_of(card: str | None, laws: Statutes) -> int:
    """Where a card that is in play lies among the laws."""
    for place, law in enumerate(laws):
        if law.card == card:
            return place
    raise InvariantError(f"{card} is not in play.")


def find(card: str | None, laws: Statutes) -> Statute:
    """The law that a card in play has become."""
    return laws[place_of(card, laws)]


def entrenched_by(law: Statute, constitution: Constitution) -> str | None:
    """The law that keeps this one from being flipped or repealed, if any does."""
    if law.card in constitution.entrenched:
        return law.card
    if law.faceup and constitution.all_entrenched:
        return constitution.source("all_entrenched")
    return None
