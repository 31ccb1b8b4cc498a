"""What a card would change, asked before the vote."""

from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value, as_int
from civicgames.keepit import lawbook
from civicgames.keepit.laws.constitution import Constitution, LawId
from civicgames.keepit.laws.statutes import Statute, flipping
from civicgames.keepit.view import View


@frozen(kw_only=True)
class Preview(Value):
    """What passing a card would do.

    Attributes:
        clauses: The clauses that would have new values.
        facedown: The laws that it would turn facedown.
        constitution: The rules that would then be in force.
    """

    clauses: tuple[str, ...]
    facedown: tuple[LawId, ...]
    constitution: Constitution


def preview(view: View, card: str, reading: int = 0) -> Preview:
    """What any card of the pack would change if it passed now, under one of its readings."""
    if not isinstance(view, View):
        raise SetupError(f"preview takes a view of this game, not {quoted(view)}.")
    law, index = view.pack.law(card), as_int(reading)
    if index is None or not 0 <= index < len(law.settings):
        raise SetupError(f'"{law.name}" has no reading {quoted(reading)}.')
    new = Statute(card=law.id, owner=view.president, reading=index, faceup=True)
    others = tuple([each for each in view.laws if each.card != law.id])
    rivals = lawbook.rivals(view.pack, new, others)
    after = lawbook.constitution(view.pack, (*flipping(others, *rivals), new))
    return Preview(
        clauses=lawbook.changed_clauses(view.pack, view.constitution, after, (new, *view.laws)),
        facedown=tuple([each.card for each in rivals]),
        constitution=after,
    )
