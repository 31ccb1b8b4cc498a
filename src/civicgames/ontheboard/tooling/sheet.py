"""The cards, to read or to print."""

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.pictures.parts import Line, Panel, Tile
from civicgames.core.pictures.sheet import cards, colour_name, cover, faded
from civicgames.ontheboard.cards import Charter, Goal, Law, Pack, Party
from civicgames.ontheboard.tooling.words.cards import red_box

say = Phrasebook("sheets")


def draw(pack: Pack) -> list[Panel]:
    """The parties, portfolios, laws and charters, and what the Priority List bids."""
    portfolios = (Tile(each.name, corner=each.abbreviation) for each in pack.portfolios)
    values = say("From the top down: {values}.", values=", ".join(map(str, pack.priority_values)))
    return [
        cover(pack, "On The Board"),
        Panel(say("Priority List"), [values], wide=True),
        cards(say("Parties, from left to right"), map(_party, pack.parties)),
        cards(say("Portfolios"), portfolios),
        cards(say("Law Proposals"), (_law(law, pack) for law in pack.laws)),
        cards(say("State Goals Charters"), (_charter(each, pack) for each in pack.charters)),
    ]


def _party(party: Party) -> Tile:
    return Tile(party.name, [colour_name(party.colour)], colour=party.colour)


def _law(law: Law, pack: Pack) -> Tile:
    responsible = pack.portfolio(law.responsible).name
    lines: list[Line | str] = [*faded(law.text)]
    lines.append(say("Responsible: {portfolio}", portfolio=responsible))
    if law.supporting:
        supporting = joined(" · ", (pack.portfolio(each).name for each in law.supporting))
        lines.append(say("Supporting: {portfolios}", portfolios=supporting))
    lines.append(say("Parties in favour:") if law.parties else say("No party is in favour."))
    lines += [Line(each.name, each.colour) for each in pack.parties if each.id in law.parties]
    lines += [Line(joined(" ", ["⚑", red_box(each, pack)]), strong=True) for each in law.conditions]
    return Tile(law.name, lines)


def _charter(charter: Charter, pack: Pack) -> Tile:
    lines: list[Line | str] = []
    for caption, goals in [
        (say("If enacted:"), charter.supports),
        (say("If defeated:"), charter.opposes),
    ]:
        if goals:
            lines += [Line(caption, strong=True), *(_goal(goal, pack) for goal in goals)]
    return Tile(charter.name, lines)


def _goal(goal: Goal, pack: Pack) -> str:
    law = pack.title("laws", goal.law)
    return say.plural("{law}: {count} point", "{law}: {count} points", goal.points, law=law)
