"""What the cards say, and what they are worth to a seat."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.votes import Tally
from civicgames.ontheboard.cards import Condition, Effect, Fate, Law, Pack
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")


def red_box(condition: Condition, pack: Pack) -> str:
    """A condition as a sentence for its card."""
    party = condition.party and pack.party(condition.party).name
    return condition_text(condition, pack.law(condition.law).name, party)


def condition_text(condition: Condition, law: str, party: str | None) -> str:
    """A condition as a sentence, given the names of its law and of any party."""
    enacted = condition.fate is Fate.ENACTED
    if party is not None:
        return _change_of_sides(condition, law, party)
    if condition.effect is Effect.UNLOCKS:
        if enacted:
            return say("It cannot be submitted until {law} is enacted.", law=law)
        return say("It cannot be submitted until {law} is defeated.", law=law)
    if enacted:
        return say("If {law} is enacted, the Council agrees without a vote.", law=law)
    return say("If {law} is defeated, the Council agrees without a vote.", law=law)


def _change_of_sides(condition: Condition, law: str, party: str) -> str:
    enacted = condition.fate is Fate.ENACTED
    if condition.effect is Effect.PARTY_SUPPORTS:
        if enacted:
            return say("If {law} is enacted, the {party} support this law.", law=law, party=party)
        return say("If {law} is defeated, the {party} support this law.", law=law, party=party)
    if enacted:
        return say("If {law} is enacted, the {party} oppose this law.", law=law, party=party)
    return say("If {law} is defeated, the {party} oppose this law.", law=law, party=party)


def standing(tally: Tally) -> str:
    """A sentence on a count in the Parliament."""
    if tally.passed:
        return say("A majority: {yes} for, {no} against.", yes=tally.yes, no=tally.no)
    return say("No majority: {yes} for, {no} against.", yes=tally.yes, no=tally.no)


def in_favour(parties: Sequence[str], pack: Pack) -> str:
    """A sentence on the parties that vote for a law."""
    if not parties:
        return say("No party is in favour.")
    names = all_of(party.name for party in pack.parties if party.id in parties)
    return say("In favour: {parties}.", parties=names)


def goals(view: View, fate: Fate) -> Iterator[tuple[Law, int]]:
    """The laws for which the viewer's charter pays if they meet this fate, and how much."""
    if view.charter is not None:
        charter = view.pack.charter(view.charter)
        for goal in charter.supports if fate is Fate.ENACTED else charter.opposes:
            yield view.pack.law(goal.law), goal.points


def pays(fate: Fate, points: int) -> str:
    """A sentence on what a law's fate is worth to the reader."""
    if fate is Fate.ENACTED:
        return say.plural(
            "You get {count} point if it is enacted.",
            "You get {count} points if it is enacted.",
            points,
        )
    return say.plural(
        "You get {count} point if it is defeated.",
        "You get {count} points if it is defeated.",
        points,
    )


def stakes(view: View, law: Law) -> str:
    """What the viewer gets from either fate of a law. It is empty if that is nothing."""
    worths = {fate: worth(view, law, fate) for fate in Fate}
    return sentences(*(pays(fate, points) for fate, points in worths.items() if points))


def worth(view: View, law: Law, fate: Fate) -> int:
    """The points that the viewer gets if the law meets this fate, from charter and portfolios."""
    points = sum(points for goal, points in goals(view, fate) if goal.id == law.id)
    holders = dict(zip(view.pack.ids("portfolios"), view.commission, strict=False))
    involved = [holders[each] for each in (law.responsible, *law.supporting) if each in holders]
    return points + (fate is Fate.ENACTED and view.seat in involved)
