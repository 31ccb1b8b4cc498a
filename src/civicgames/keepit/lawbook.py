"""What the laws in play mean together, given the pack that they come from."""

from collections.abc import Iterable

from civicgames.keepit import derived
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.constitution import Constitution
from civicgames.keepit.laws.statutes import Statute, Statutes


def constitution(pack: Pack, laws: Statutes) -> Constitution:
    """The rules in force. Only faceup laws count, each as the table has read it."""
    faceup = [(law.card, law.reading) for law in laws if law.faceup]
    return derived.constitution(pack, tuple(faceup))


def rivals(pack: Pack, law: Statute, laws: Statutes) -> list[Statute]:
    """The faceup laws that contradict this one."""
    meanings = derived.meanings(pack)
    contradicts = meanings[law.card][law.reading].contradicts
    return [each for each in laws if each.faceup and contradicts(meanings[each.card][each.reading])]


def changed_clauses(
    pack: Pack, old: Constitution, new: Constitution, moved: Iterable[Statute]
) -> tuple[str, ...]:
    """The clauses that have new values, once the `moved` laws have come into force or left it."""
    meanings, clauses = derived.meanings(pack), []
    for law in moved:
        for provision in meanings[law.card][law.reading].provisions:
            clause = provision.clause
            if clause not in clauses and getattr(old, clause) != getattr(new, clause):
                clauses.append(clause)
    return tuple(clauses)
