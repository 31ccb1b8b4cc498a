"""The table as a picture."""

from collections.abc import Iterator, Sequence

from civicgames.core.bases import picture
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles
from civicgames.core.text import listing
from civicgames.core.words.results import outcome_panel
from civicgames.eupg.cards import Pack
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.stances import by_target
from civicgames.eupg.state import Phase
from civicgames.eupg.tooling.words import prospect
from civicgames.eupg.view import View, seats_of


@picture.register
def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The parties, the amendments with support and opposition, the hand and the scenario."""
    pack, panels = view.pack, [Panel("Parties", list(_parties(view, names)))]
    if view.outcome:
        titles = {amendment.id: amendment.name for amendment in pack.amendments}
        panels.insert(0, outcome_panel(view.outcome, names, titles))
    if view.party:
        party = pack.party(view.party)
        heading = Line(party.name, party.colour, strong=True)
        panels.append(Panel("Your party", [heading, *party.manifesto.splitlines()]))
    if view.standings:
        tiles = [_standing(view, standing) for standing in view.standings]
        panels.append(Panel("Amendments", [Tiles(tiles)], wide=True))
    if view.amendments:
        tiles = [_amendment(view, card) for card in view.amendments]
        panels.append(Panel("Your amendments", [Tiles(tiles)], wide=True))
    if view.party and not view.outcome:
        hand = Tiles([_opinion(view, card) for card in view.hand], empty="None left.")
        panels.append(Panel("Your opinions", [hand], wide=True))
    return [*panels, _scenario(pack)]


def _parties(view: View, names: Sequence[str]) -> Iterator[Part]:
    rows, members = [], seats_of(view)
    for card, seats in members.items():
        party, lead = view.pack.party(card), seats[0]
        players = listing(
            f"{names[seat]} (you)" if seat == view.seat else names[seat] for seat in sorted(seats)
        )
        status = _status(view, card, acting=lead in view.to_act)
        rows.append([Line(party.name, party.colour), players, view.scores[lead], status])
    yield Grid(["Party", "Players", "Points", "Now"], rows)
    yield f"An amendment passes with support from {view.needed} of the {len(members)} parties."


def _status(view: View, party: str, acting: bool) -> Line:
    if view.phase is Phase.SELECTION:
        return Line("▸ selecting", strong=True) if acting else Line("ready")
    if party in view.parties_passed:
        return Line("passed")
    return Line("▸ may act", strong=True) if acting else Line("nothing to place")


def _standing(view: View, standing: Standing) -> Tile:
    pack, amendment = view.pack, view.pack.amendment(standing.amendment)
    result = "Failed" if standing.missing else "Passed"
    lines: list[Line | str] = [
        Line(result if view.outcome else prospect(standing.missing).capitalize(), strong=True),
        Line(f"{pack.party(standing.proposer).name}: {amendment.stance}", faded=True),
        *amendment.text.splitlines(),
    ]
    for title, placements in ("Support", standing.support), ("Opposition", standing.opposition):
        if placements:
            lines += [Line(title, strong=True), *(_placed(pack, each) for each in placements)]
    corner, colour = f"{len(standing.support)}/{view.needed}", pack.party(standing.proposer).colour
    return Tile(
        amendment.name, lines, corner, colour, faded=bool(view.outcome and standing.missing)
    )


def _placed(pack: Pack, placement: Placement) -> Line:
    party = pack.party(placement.party)
    return Line(f"{party.name}: {pack.opinion(placement.opinion).name}", party.colour)


def _amendment(view: View, card: str) -> Tile:
    amendment = view.pack.amendment(card)
    party, chosen = view.pack.party(amendment.party), view.selection and view.selection.amendment
    lines: list[Line | str] = [Line(str(amendment.stance), strong=True)]
    lines += amendment.text.splitlines()
    corner = "✓ selected" if card == chosen else party.abbreviation
    return Tile(amendment.name, lines, corner, party.colour, faded=chosen not in (None, card))


def _opinion(view: View, card: str) -> Tile:
    opinion = view.pack.opinion(card)
    party, chosen = view.pack.party(opinion.party), view.selection and view.selection.opinion
    lines: list[Line | str] = [Line(text, strong=True) for text in by_target(opinion.stances)]
    if opinion.speaker:
        lines.append(Line(opinion.speaker, faded=True))
    lines += opinion.summary.splitlines()
    lines += [Line(paragraph, faded=True) for paragraph in opinion.back.splitlines()]
    corner = "✓ selected" if card == chosen else party.abbreviation
    return Tile(opinion.name, lines, corner, party.colour)


def _scenario(pack: Pack) -> Panel:
    scenario = pack.scenario
    tiles = [
        Tile(f"#{number} {plan.name}", plan.text.splitlines())
        for number, plan in enumerate(scenario.plans, 1)
    ]
    if scenario.budget:
        tiles.append(Tile("Budget", scenario.budget.splitlines()))
    parts: list[Part] = [*scenario.text.splitlines(), Tiles(tiles)]
    return Panel(f"Scenario: {scenario.name}", parts, wide=True)
