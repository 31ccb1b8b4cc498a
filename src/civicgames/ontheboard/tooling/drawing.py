"""The table as a picture."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, joined
from civicgames.core.pictures.parts import (
    Bloc,
    Grid,
    Hemicycle,
    Line,
    Panel,
    Part,
    Tile,
    Tiles,
    who,
)
from civicgames.core.pictures.results import outcome_panel
from civicgames.core.votes import Choice
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.cards import Fate, Goal, Pack
from civicgames.ontheboard.conditions import fate_of, supporters
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import Phase
from civicgames.ontheboard.tooling.words.cards import red_box, stakes, standing
from civicgames.ontheboard.tooling.words.help import CAPTIONS
from civicgames.ontheboard.tooling.words.prompts import meps_left, prompt
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")


def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The question, the cards that bear on it, the three institutions and the laws decided."""
    charters = list(_charters(view, names))
    if view.outcome:
        titles = {law.id: law.name for law in view.pack.laws}
        first = [outcome_panel(view.outcome, names, titles, CAPTIONS), *charters]
    elif view.phase is Phase.AGENDA:
        first = [_question(view, names), *_agenda(view, names), *charters]
    else:
        first = [_question(view, names), *charters, *_agenda(view, names)]
    return [
        *first,
        Panel(say("Council of the European Union"), list(_council(view, names))),
        Panel(say("European Parliament"), list(_parliament(view, names))),
        Panel(say("European Commission"), [_commission(view, names)]),
        Panel(say("Laws decided"), list(_decided(view))),
        Panel(say("Key"), list(_key(view.pack))),
    ]


def _question(view: View, names: Sequence[str]) -> Panel:
    parts: list[Part] = [Line(prompt(view, names), strong=True)]
    if view.passed:
        parts.append(say("Passed: {players}.", players=all_of(names[each] for each in view.passed)))
    if debated := [each for each in view.agenda if _in_debate(view, each)]:
        parts.append(Tiles([_proposal(view, each, names) for each in debated]))
    return Panel(say("Your move") if view.seat in view.to_act else say("Now"), parts, wide=True)


def _agenda(view: View, names: Sequence[str]) -> Iterator[Panel]:
    """The viewer's own cards come first. The one in debate is shown with the question."""
    waiting = [each for each in view.agenda if not _in_debate(view, each)]
    if view.seat is not None:
        waiting.sort(key=lambda proposal: proposal.commissioner != view.seat)
    title = say.plural(
        "Agenda ({count} more law in the stack)",
        "Agenda ({count} more laws in the stack)",
        view.draw_pile,
    )
    if waiting:
        yield Panel(title, [Tiles([_proposal(view, each, names) for each in waiting])], wide=True)


def _in_debate(view: View, proposal: Proposal) -> bool:
    return view.debate is not None and view.debate.law == proposal.law


def _proposal(view: View, proposal: Proposal, names: Sequence[str]) -> Tile:
    pack, law = view.pack, view.pack.law(proposal.law)
    lines: list[Line | str] = [Line(law.text, faded=True)] if law.text else []
    if for_viewer := stakes(view, law):
        lines.append(Line(for_viewer, strong=True))
    responsible = pack.portfolio(law.responsible).name
    if proposal.commissioner is not None:
        holder = who(proposal.commissioner, view.seat, names, ()).text
        responsible = joined(" · ", [responsible, holder])
    lines.append(say("Responsible: {portfolio}", portfolio=responsible))
    if law.supporting:
        supporting = joined(", ", (_short(pack, each) for each in law.supporting))
        lines.append(say("Supporting: {portfolios}", portfolios=supporting))
    lines.append(say("Parties in favour:") if proposal.parties else say("No party is in favour."))
    lines += [Line(each.name, each.colour) for each in pack.parties if each.id in proposal.parties]
    debate = view.debate if _in_debate(view, proposal) else None
    if debate:
        lines += [say("The vote in the Parliament:"), standing(debate.parliament)]
    elif proposal.parliament:
        lines.append(standing(proposal.parliament))
    lines += [joined(" ", ["⚑", red_box(condition, pack)]) for condition in law.conditions]
    if proposal.council_supports:
        lines.append(Line(say("The Council's support is certain."), strong=True))
    if proposal.submitter != proposal.commissioner:
        return Tile(law.name, lines, say("locked"), faded=True)
    return Tile(law.name, lines, say("in debate") if debate else "")


def _parliament(view: View, names: Sequence[str]) -> Iterator[Part]:
    parties = view.pack.parties
    if not view.parliament:
        yield Line(say("It meets once everyone has chosen."), faded=True)
        if view.seat is not None:
            own = view.meps[view.seat]
            for party, count in zip(parties, own, strict=False):
                yield Line(joined(" ", [party.name, str(count)]), party.colour)
            if sum(own) < MEPS:
                yield meps_left(MEPS - sum(own))
        return
    sizes = zip(parties, view.parliament, strict=True)
    yield Hemicycle([Bloc(party.name, party.colour, size) for party, size in sizes])
    rows = [[name, *meps] for name, meps in zip(names, view.meps, strict=True)]
    yield Grid([say("MEPs from"), *(party.colour.shape for party in parties)], rows)


def _commission(view: View, names: Sequence[str]) -> Grid:
    own = () if view.seat is None else view.priorities[view.seat]
    bids = dict(zip(own, view.pack.priority_values, strict=False))
    rows: list[list[object]] = []
    for place, portfolio in enumerate(view.pack.portfolios):
        if view.commission:
            holder = view.commission[place]
            rows.append([portfolio.name, Line(names[holder], strong=holder == view.seat)])
        else:
            rows.append([portfolio.name, bids.get(portfolio.id, "")])
    bidding = not view.commission and view.seat is not None
    return Grid([say("Portfolio"), say("Your bid") if bidding else say("Held by")], rows)


def _council(view: View, names: Sequence[str]) -> Iterator[Part]:
    rows = []
    for seat, power in enumerate(view.powers):
        powers = (power.soft, power.hard) if power else ("?", "?")
        name = who(seat, view.seat, names, view.to_act)
        rows.append([name, view.scores[seat], *powers, _status(view, seat)])
    headings = {Phase.SETUP: say("Set-up"), Phase.COUNCIL: say("Vote")}
    status = headings.get(view.phase, say("Last vote"))
    yield Grid([say("State"), say("Points"), say("Soft"), say("Hard"), status], rows)
    if view.last_vote and view.phase is not Phase.COUNCIL:
        yield say("The last vote was on {law}.", law=view.pack.law(view.last_vote.law).name)
    if view.seat is not None and view.powers[view.seat] and view.seat not in view.revealed_powers:
        yield Line(say("Only you know your split."), faded=True)


def _status(view: View, seat: int) -> str:
    if view.phase is Phase.SETUP:
        return say("choosing") if seat in view.to_act else say("ready")
    if view.phase is not Phase.COUNCIL:
        return _yes_or_no(view.last_vote.votes[seat]) if view.last_vote else ""
    if seat not in view.committed:
        return say("choosing")
    return _yes_or_no(view.vote) if seat == view.seat else say("sealed")


def _yes_or_no(vote: Choice | None) -> str:
    return say("yes") if vote is Choice.YES else say("no")


def _charters(view: View, names: Sequence[str]) -> Iterator[Panel]:
    if view.charter:
        name = view.pack.charter(view.charter).name
        yield _charter(view, view.charter, say("Your charter: {charter}", charter=name))
    for seat, card in enumerate(view.revealed_charters or ()):
        if seat != view.seat:
            name = view.pack.charter(card).name
            title = say("Charter of {player}: {charter}", player=names[seat], charter=name)
            yield _charter(view, card, title)


def _charter(view: View, card: str, title: str) -> Panel:
    charter, parts = view.pack.charter(card), list[Part]()
    for heading, goals, fate in [
        (say("If enacted"), charter.supports, Fate.ENACTED),
        (say("If defeated"), charter.opposes, Fate.DEFEATED),
    ]:
        if goals:
            headers = [heading, say("Points"), say("Portfolio"), say("In favour")]
            parts.append(Grid(headers, [_goal(view, goal, fate) for goal in goals]))
    return Panel(title, parts)


def _goal(view: View, goal: Goal, wanted: Fate) -> list[object]:
    law = view.pack.law(goal.law)
    decided = fate_of(law.id, view)
    if decided is None:
        name = Line(law.name)
    elif decided is wanted:
        name = Line(joined(" ", [law.name, "✓"]), strong=True)
    else:
        name = Line(joined(" ", [law.name, "✗"]), faded=True)
    parties = law.parties if decided else supporters(law, view)
    shapes = "".join(each.colour.shape for each in view.pack.parties if each.id in parties)
    return [name, goal.points, _short(view.pack, law.responsible), shapes]


def _decided(view: View) -> Iterator[Part]:
    for title, cards in [
        (say("Enacted: the Acquis Communautaire ({total})", total=len(view.acquis)), view.acquis),
        (say("Defeated ({total})", total=len(view.defeated)), view.defeated),
    ]:
        yield Line(title, strong=True)
        names = joined(" · ", (view.pack.law(card).name for card in cards))
        yield names or Line(say("None yet."), faded=True)


def _key(pack: Pack) -> Iterator[Part]:
    yield from (Line(party.name, party.colour) for party in pack.parties)
    for portfolio in pack.portfolios:
        if portfolio.abbreviation:
            yield joined(": ", [portfolio.abbreviation, portfolio.name])
    yield say("MEP: Member of the European Parliament")
    yield say("Soft, Hard: Soft Power and Hard Power (? while secret)")
    yield say("⚑ red box: a special rule that depends on another law")
    yield say("✓ goal met, ✗ goal missed")
    yield say("▸ has to move")


def _short(pack: Pack, card: str) -> str:
    portfolio = pack.portfolio(card)
    return portfolio.abbreviation or portfolio.name
