"""The table as a picture."""

from collections.abc import Iterable, Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, joined
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles, who
from civicgames.core.pictures.results import outcome_panel
from civicgames.core.pictures.sheet import faded
from civicgames.eupg.cards import Pack, Party
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.stances import ABBREVIATIONS, Direction, Side, Stance, by_target
from civicgames.eupg.state import Phase
from civicgames.eupg.tooling.words.help import CAPTIONS, majority
from civicgames.eupg.tooling.words.moves import prospect, title
from civicgames.eupg.tooling.words.prompts import prompt
from civicgames.eupg.view import View, seats_of

say = Phrasebook("eupg")


def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The scenario comes first, until there are amendments to argue over, or a result."""
    pack, background = view.pack, [_scenario(view.pack), *_own_party(view)]
    has_read_it = view.outcome or view.standings
    if view.outcome:
        titles = {amendment.id: amendment.name for amendment in pack.amendments}
        now = outcome_panel(view.outcome, names, titles, CAPTIONS)
    else:
        stage = say("Selection") if view.phase is Phase.SELECTION else say("Debate")
        now = Panel(stage, [Line(prompt(view, names), strong=True), majority(view)])
    panels = [now] if has_read_it else [background[0], now, *background[1:]]
    if view.standings:
        tiles = [_standing(view, standing) for standing in view.standings]
        panels.append(Panel(say("Amendments"), [Tiles(tiles)], wide=True))
    if view.amendments:
        tiles = [_amendment(view, card) for card in view.amendments]
        panels.append(Panel(say("Your amendments"), [Tiles(tiles)], wide=True))
    if view.party and not view.outcome:
        hand = Tiles([_held(view, card) for card in view.hand], empty=say("None left."))
        panels.append(Panel(say("Your opinions"), [hand], wide=True))
    if has_read_it:
        panels += background
    panels += [Panel(say("Parties"), [_parties(view, names)]), _key(view)]
    if played := [_played(pack, it) for each in view.standings for it in _placements(each)]:
        panels.append(Panel(say("Opinions on the table"), [Tiles(played)], wide=True))
    return panels


def _own_party(view: View) -> Iterator[Panel]:
    if view.party:
        party = view.pack.party(view.party)
        heading = Line(party.name, party.colour, strong=True)
        yield Panel(say("Your party"), [heading, *party.manifesto.splitlines()])


def _scenario(pack: Pack) -> Panel:
    scenario = pack.scenario
    tiles = [
        Tile(
            say("Action Plan #{number}: {plan}", number=number, plan=plan.name),
            plan.text.splitlines(),
        )
        for number, plan in enumerate(scenario.plans, 1)
    ]
    if scenario.budget:
        tiles.append(Tile(say("Budget"), scenario.budget.splitlines()))
    key = say(
        'On a card, "{support}" means for and "{against}" means against. The number is that of an '
        "Action Plan. An opinion with several options is used for just one of them.",
        support=ABBREVIATIONS[Direction.SUPPORT],
        against=ABBREVIATIONS[Direction.AGAINST],
    )
    parts: list[Part] = [*scenario.text.splitlines(), Tiles(tiles), key]
    return Panel(say("Scenario: {scenario}", scenario=scenario.name), parts, wide=True)


def _parties(view: View, names: Sequence[str]) -> Grid:
    rows = []
    for card, seats in seats_of(view).items():
        party, lead = view.pack.party(card), seats[0]
        players = all_of(who(seat, view.seat, names, ()).text for seat in sorted(seats))
        status = _status(view, card, acting=lead in view.to_act)
        rows.append([Line(party.name, party.colour), players, view.scores[lead], status])
    return Grid([say("Party"), say("Players"), say("Points"), say("Now")], rows)


def _status(view: View, party: str, acting: bool) -> Line:
    if view.phase is Phase.SELECTION:
        return Line(say("▸ selecting"), strong=True) if acting else Line(say("ready"))
    if party in view.parties_passed:
        return Line(say("passed"))
    return Line(say("▸ may act"), strong=True) if acting else Line(say("nothing to place"))


def _standing(view: View, standing: Standing) -> Tile:
    pack, amendment = view.pack, view.pack.amendment(standing.amendment)
    result = say("Failed") if standing.missing else say("Passed")
    lines: list[Line | str] = [
        Line(result if view.outcome else prospect(standing.missing), strong=True),
        *_stances(pack, [amendment.stance]),
        *amendment.text.splitlines(),
    ]
    sides = (say("Support"), standing.support), (say("Opposition"), standing.opposition)
    for heading, placements in sides:
        if placements:
            lines += [Line(heading, strong=True), *(_placed(pack, each) for each in placements)]
    party = pack.party(standing.proposer)
    corner = joined(" ", [party.abbreviation, f"{len(standing.support)}/{view.needed}"])
    failed = bool(view.outcome and standing.missing)
    return Tile(amendment.name, lines, corner, party.colour, faded=failed)


def _placements(standing: Standing) -> tuple[Placement, ...]:
    return standing.support + standing.opposition


def _placed(pack: Pack, placement: Placement) -> Line:
    party = pack.party(placement.party)
    return Line(joined(": ", [party.name, pack.opinion(placement.opinion).name]), party.colour)


def _amendment(view: View, card: str) -> Tile:
    amendment = view.pack.amendment(card)
    party, chosen = view.pack.party(amendment.party), view.selection and view.selection.amendment
    lines = [*_stances(view.pack, [amendment.stance]), *amendment.text.splitlines()]
    corner = _corner(party, selected=card == chosen)
    return Tile(amendment.name, lines, corner, party.colour, faded=chosen not in (None, card))


def _held(view: View, card: str) -> Tile:
    selected = view.selection is not None and view.selection.opinion == card
    return _opinion(view.pack, card, _stances(view.pack, view.pack.opinion(card).stances), selected)


def _played(pack: Pack, placement: Placement) -> Tile:
    amendment = title(pack, placement.amendment)
    use = (
        say("Supports {amendment}", amendment=amendment)
        if placement.side is Side.SUPPORT
        else say("Opposes {amendment}", amendment=amendment)
    )
    return _opinion(pack, placement.opinion, [Line(use, strong=True)])


def _opinion(pack: Pack, card: str, top: Iterable[Line | str], selected: bool = False) -> Tile:
    opinion = pack.opinion(card)
    party = pack.party(opinion.party)
    lines = [*top, *faded(opinion.speaker), *opinion.summary.splitlines(), *faded(opinion.back)]
    return Tile(opinion.name, lines, _corner(party, selected=selected), party.colour)


def _corner(party: Party, *, selected: bool) -> str:
    return say("✓ selected") if selected else party.abbreviation


def _stances(pack: Pack, stances: Iterable[Stance]) -> Iterator[Line | str]:
    """The printed text for each target, with the name of the plan that it means."""
    for plan, text in by_target(stances).items():
        name = "" if plan is None else pack.scenario.plans[plan - 1].name
        yield Line(joined(" ", [text, name]), strong=True)


def _key(view: View) -> Panel:
    lines: list[Part] = [
        Line(joined(" = ", [party.abbreviation, party.name]), party.colour)
        for party in map(view.pack.party, seats_of(view))
    ]
    if view.standings:
        lines.append(say("1/3 on an amendment means that it has 1 supporter and needs 3."))
    if not view.outcome:
        lines.append(say("▸ marks a party that can move. Points are as if the game ended now."))
    return Panel(say("Key"), lines)
