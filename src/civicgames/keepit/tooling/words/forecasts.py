"""What a change to the laws in play would bring about, worked out from a view and put in words."""

from collections.abc import Sequence

from attrs import evolve

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.base.values import replaced
from civicgames.core.decks import without
from civicgames.keepit import lawbook
from civicgames.keepit.laws.statutes import Statute, Statutes, find, flipping, place_of
from civicgames.keepit.laws.wording import title
from civicgames.keepit.scoring import WINNING_POINTS, law_limit
from civicgames.keepit.view import View

say = Phrasebook("keepit")


def of_passing(
    view: View, names: Sequence[str], card: str, owner: int, reading: int, *, decreed: bool = False
) -> str:
    """What follows if a card becomes law now, under one of its readings."""
    new = Statute(card=card, owner=owner, reading=reading, faceup=True)
    rivals = lawbook.rivals(view.pack, new, view.laws)
    laws = (*flipping(view.laws, *rivals), new)
    earns_point = view.rules.variant and not decreed and view.hand_sizes[view.president] > 0
    return sentences(
        _conduct(view, new),
        _rules(view, laws, (new, *rivals)),
        turning_facedown(view, [rival.card for rival in rivals]),
        _standing(view, names, laws, passed=1, point_cards=int(earns_point)),
    )


def of_flipping(view: View, names: Sequence[str], card: str | None) -> str:
    """What follows if a law is turned over now."""
    law = find(card, view.laws)
    laws = flipping(view.laws, law)
    conduct = "" if law.faceup else _conduct(view, law)
    return sentences(conduct, _rules(view, laws, (law,)), _standing(view, names, laws))


def of_repealing(view: View, names: Sequence[str], card: str | None) -> str:
    """What follows if a law is discarded now."""
    law = find(card, view.laws)
    laws = without(view.laws, law)
    return sentences(_rules(view, laws, (law,)), _standing(view, names, laws))


def of_seizing(view: View, names: Sequence[str], card: str | None, seat: int) -> str:
    """What follows if a seat takes a law now."""
    laws = replaced(view.laws, place_of(card, view.laws), evolve(find(card, view.laws), owner=seat))
    return _standing(view, names, laws)


def of_a_point_card(view: View, names: Sequence[str]) -> str:
    """What follows if the President plays a point card now."""
    return _standing(view, names, view.laws, point_cards=1)


def turning_facedown(view: View, laws: Sequence[str]) -> str:
    """A sentence on the laws that a new one contradicts. It is empty if there are none."""
    titles = all_of(title(law, view.pack) for law in laws)
    return titles and say("It turns {laws} facedown.", laws=titles)


def _conduct(view: View, law: Statute) -> str:
    """What a table law asks for, which no clause can say."""
    card = view.pack.law(law.card)
    asks = "table_laws" in card.settings[law.reading] and not card.readings
    return card.text if asks else ""


def _rules(view: View, laws: Statutes, moved: Statutes) -> str:
    after = lawbook.constitution(view.pack, laws)
    clauses = lawbook.changed_clauses(view.pack, view.constitution, after, moved)
    rules = sentences(*(after.describe(clause, view.pack) for clause in clauses))
    return rules or say("No rule changes.")


def _standing(
    view: View, names: Sequence[str], laws: Statutes, *, passed: int = 0, point_cards: int = 0
) -> str:
    """The scores that change, and whether the game ends.

    That is with these laws in play, so many more `passed`, and the President's new `point_cards`.
    """
    after = lawbook.constitution(view.pack, laws)
    scores = list(view.point_cards)
    scores[view.president] += point_cards
    for law in laws:
        scores[law.owner] += law.faceup or after.facedown_scores
    if view.rules.variant:
        ends = max(scores) >= WINNING_POINTS
    else:
        ends = view.laws_passed + passed >= law_limit(view.players, after.extra_laws)
    changes = [
        say.plural(
            "{player} then has {count} point.",
            "{player} then has {count} points.",
            new,
            player=name,
        )
        for name, old, new in zip(names, view.scores, scores, strict=True)
        if new != old
    ]
    return sentences(*changes, say("That ends the game.") if ends else "")
