"""The laws in play, each faceup or facedown in front of its owner."""

from typing import TypeAlias

from attrs import frozen

from civicgames.core.base.errors import InvariantError
from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Value, replaced
from civicgames.keepit.laws.constitution import Constitution, LawId


@frozen(cache_hash=True)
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
