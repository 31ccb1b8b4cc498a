"""The laws in play."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import frozen

from civicgames.core.decks import Cards
from civicgames.core.errors import InvariantError
from civicgames.core.quick import quick
from civicgames.core.reuse import made
from civicgames.core.values import Value, replaced
from civicgames.keepit.constitution import Constitution, LawId
from civicgames.keepit.lawbook import Lawbook, Meaning, fold


@quick
@frozen
class Statute(Value):
    """A law in play, in front of its `owner`. `reading` is 0 for a card that has only one."""

    card: LawId
    owner: int
    reading: int
    faceup: bool

    def flipped(self) -> "Statute":
        """The same law, the other way up."""
        return made(Statute, self.card, self.owner, self.reading, not self.faceup)


Statutes: TypeAlias = tuple[Statute, ...]


def in_force(laws: Statutes, book: Lawbook) -> tuple[Constitution, Cards]:
    """The faceup laws, folded over the base rules, and the laws that can then be flipped."""
    raised: tuple[Meaning, ...] = ()
    for law in laws:
        if law.faceup:
            raised += (book[law.card][law.reading],)
    rules = fold(raised)
    flippable: Cards = ()
    for law in laws:
        if law.faceup:
            free = not rules.all_entrenched and law.card not in rules.entrenched
        else:
            free = book[law.card][law.reading].rivals.isdisjoint(raised)
        if free:
            flippable += (law.card,)
    return rules, flippable


def changes(
    old: Constitution, new: Constitution, moved: Iterable[Statute], book: Lawbook
) -> tuple[str, ...]:
    """The clauses that have new values, once these laws have come into force or left it."""
    found: tuple[str, ...] = ()
    for law in moved:
        for provision in book[law.card][law.reading].provisions:
            clause = provision.clause
            if clause not in found and getattr(old, clause) != getattr(new, clause):
                found += (clause,)
    return found


def contradicted(law: Statute, laws: Statutes, book: Lawbook) -> list[Statute]:
    """The faceup laws that cannot be faceup with this one."""
    rivals = book[law.card][law.reading].rivals
    return [each for each in laws if each.faceup and book[each.card][each.reading] in rivals]


def enacted(law: Statute, laws: Statutes, book: Lawbook) -> tuple[Statutes, list[Statute]]:
    """The laws once a new one has passed, and those that it turned facedown."""
    beaten = contradicted(law, laws, book)
    for other in beaten:
        laws = replaced(laws, place_of(other.card, laws), other.flipped())
    return (*laws, law), beaten


def place_of(card: str | None, laws: Statutes) -> int:
    """Where a card that is in play lies among the laws."""
    for place, law in enumerate(laws):
        if law.card == card:
            return place
    raise InvariantError(f"{card} is not in play.")


def entrenched_by(law: Statute, constitution: Constitution) -> str | None:
    """The law that keeps this one from being flipped or repealed, if any does."""
    if law.card in constitution.entrenched:
        return law.card
    if law.faceup and constitution.all_entrenched:
        return constitution.source("all_entrenched")
    return None
