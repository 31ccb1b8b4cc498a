"""The cards, to read or to print."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.pictures.parts import Line, Panel, Tile, Tiles
from civicgames.core.pictures.sheet import cards, colour_name, cover, faded
from civicgames.eupg.cards import Amendment, Opinion, Pack, Party, Scenario
from civicgames.eupg.stances import Direction, Stance

say = Phrasebook("sheets")


def draw(pack: Pack) -> list[Panel]:
    """The scenario, the parties, the amendments and the opinions."""
    return [
        cover(pack, "EUPG"),
        _scenario(pack.scenario),
        cards(say("Party Policy Cards"), map(_party, pack.parties)),
        cards(say("Amendments"), (_amendment(each, pack) for each in pack.amendments)),
        cards(say("People Opinion Cards"), (_opinion(each, pack) for each in pack.opinions)),
    ]


def _scenario(scenario: Scenario) -> Panel:
    tiles = [
        Tile(
            say("Action Plan #{number}: {plan}", number=number, plan=plan.name),
            plan.text.splitlines(),
        )
        for number, plan in enumerate(scenario.plans, 1)
    ]
    tiles.append(Tile(say("Budget"), scenario.budget.splitlines()))
    title = say("Scenario: {scenario}", scenario=scenario.name)
    return Panel(title, [*scenario.text.splitlines(), Tiles(tiles)], wide=True)


def _party(party: Party) -> Tile:
    lines: list[Line | str] = [Line(colour_name(party.colour), faded=True)]
    return Tile(
        party.name, [*lines, *party.manifesto.splitlines()], party.abbreviation, party.colour
    )


def _amendment(amendment: Amendment, pack: Pack) -> Tile:
    party = pack.party(amendment.party)
    lines: list[Line | str] = [say("Party: {party}", party=party.name)]
    lines += [Line(_stance(amendment.stance), strong=True), *amendment.text.splitlines()]
    return Tile(amendment.name, lines, colour=party.colour)


def _opinion(opinion: Opinion, pack: Pack) -> Tile:
    party = pack.party(opinion.party)
    lines: list[Line | str] = [say("Party: {party}", party=party.name)]
    if len(opinion.stances) > 1:
        lines.append(say("Use it for one of these:"))
    lines += [Line(_stance(stance), strong=True) for stance in opinion.stances]
    lines += [*faded(opinion.speaker), *opinion.summary.splitlines(), *faded(opinion.back)]
    return Tile(opinion.name, lines, colour=party.colour)


def _stance(stance: Stance) -> str:
    supports = stance.direction is Direction.SUPPORT
    if stance.plan is None:
        return say("For the Budget") if supports else say("Against the Budget")
    if supports:
        return say("For Action Plan #{number}", number=stance.plan)
    return say("Against Action Plan #{number}", number=stance.plan)
