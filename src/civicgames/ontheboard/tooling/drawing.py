"""The table as a picture."""

from collections.abc import Iterator, Sequence

from civicgames.core.bases import picture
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
from civicgames.core.text import counted, listing
from civicgames.core.words.results import outcome_panel
from civicgames.ontheboard.cards import Fate, Goal, Pack
from civicgames.ontheboard.conditions import fate_of, supporters
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import Phase
from civicgames.ontheboard.tooling.words import red_box, standing
from civicgames.ontheboard.view import Proposal, View


@picture.register
def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The Agenda, the three institutions, the viewer's charter and the laws decided."""
    if view.outcome:
        top = outcome_panel(view.outcome, names, {law.id: law.name for law in view.pack.laws})
    else:
        tiles = [_proposal(view, proposal, names) for proposal in view.agenda]
        title = f"Agenda ({counted(view.draw_pile, 'more law')} in the stack)"
        top = Panel(title, [*_turn(view, names), Tiles(tiles)], wide=True)
    return [
        top,
        Panel("European Parliament", list(_parliament(view, names))),
        Panel("European Commission", [_commission(view, names)]),
        Panel("Council of the European Union", list(_council(view, names))),
        *_charters(view, names),
        Panel("Laws decided", list(_decided(view))),
    ]


def _turn(view: View, names: Sequence[str]) -> Iterator[str]:
    if view.phase is not Phase.AGENDA:
        return
    if view.passed:
        yield f"Passed: {listing(names[seat] for seat in view.passed)}."
    (seat,) = view.to_act
    if seat in view.passed:
        yield f"{names[seat]} was the first to pass, and must submit or trash a law."
    elif view.rules.may_pass:
        yield f"{names[seat]} is to submit or trash a law, or to pass."
    else:
        yield f"{names[seat]} is to submit or trash a law."


def _proposal(view: View, proposal: Proposal, names: Sequence[str]) -> Tile:
    pack, law = view.pack, view.pack.law(proposal.law)
    holder = "" if proposal.commissioner is None else f" ({names[proposal.commissioner]})"
    lines: list[Line | str] = [Line(law.text, faded=True)] if law.text else []
    lines.append(f"Responsible: {_short(pack, law.responsible)}{holder}")
    if law.supporting:
        lines.append(f"Supporting: {', '.join(_short(pack, each) for each in law.supporting)}")
    lines += [Line(each.name, each.colour) for each in pack.parties if each.id in proposal.parties]
    debate = view.debate if view.debate and view.debate.law == law.id else None
    if count := debate.parliament if debate else proposal.parliament:
        lines.append(Line(standing(count), strong=count.passed))
    lines += [f"⚑ {red_box(condition, pack)}" for condition in law.conditions]
    if proposal.council_supports:
        lines.append(Line("The Council's support is certain.", strong=True))
    if proposal.submitter != proposal.commissioner:
        return Tile(law.name, lines, "locked", faded=True)
    return Tile(law.name, lines, "in debate" if debate else "")


def _parliament(view: View, names: Sequence[str]) -> Iterator[Part]:
    parties = view.pack.parties
    if view.phase is Phase.SETUP:
        yield Line("It meets once everyone has chosen.", faded=True)
        if view.seat is not None:
            own = view.meps[view.seat]
            yield f"You have placed {sum(own)} of your {MEPS} MEPs."
            for party, count in zip(parties, own, strict=False):
                yield Line(f"{party.name} {count}", party.colour)
        return
    sizes = zip(parties, view.parliament, strict=True)
    yield Hemicycle([Bloc(party.name, party.colour, size) for party, size in sizes])
    rows = [[name, *meps] for name, meps in zip(names, view.meps, strict=True)]
    yield Grid(["MEPs from", *(party.colour.shape for party in parties)], rows)
    if debate := view.debate:
        law = view.pack.law(debate.law).name
        yield Line(f"On {law}, {standing(debate.parliament)}.", strong=True)
        if view.phase is Phase.PARLIAMENT:
            yield f"{names[debate.proposer]} may use Soft Power."


def _commission(view: View, names: Sequence[str]) -> Grid:
    own = () if view.seat is None else view.priorities[view.seat]
    bids = dict(zip(own, view.pack.priority_values, strict=False))
    rows = []
    for place, portfolio in enumerate(view.pack.portfolios):
        title = portfolio.name
        if portfolio.abbreviation:
            title += f" ({portfolio.abbreviation})"
        if view.commission:
            holder = view.commission[place]
            rows.append([title, Line(names[holder], strong=holder == view.seat)])
        else:
            rows.append([title, bids.get(portfolio.id, "")])
    bidding = not view.commission and view.seat is not None
    return Grid(["Portfolio", "Your bid" if bidding else "Held by"], rows)


def _council(view: View, names: Sequence[str]) -> Iterator[Part]:
    last, rows = view.last_vote, []
    for seat, power in enumerate(view.powers):
        if view.phase is Phase.SETUP:
            status = "choosing" if seat in view.to_act else "ready"
        elif view.phase is Phase.COUNCIL:
            sealed = str(view.vote) if seat == view.seat else "sealed"
            status = sealed if seat in view.committed else "to vote"
        else:
            status = str(last.votes[seat]) if last else ""
        powers = (power.soft, power.hard) if power else ("?", "?")
        rows.append([who(seat, view.seat, names, view.to_act), view.scores[seat], *powers, status])
    heading = {Phase.SETUP: "Set-up", Phase.COUNCIL: "Vote"}.get(view.phase, "Last vote")
    yield Grid(["Member state", "Points", "Soft", "Hard", heading], rows)
    if view.phase is Phase.COUNCIL and view.debate:
        yield Line(f"Voting on {view.pack.law(view.debate.law).name}.", strong=True)
    elif last:
        yield f"On {view.pack.law(last.law).name}: {last.tally}."
    if view.seat is not None and view.powers[view.seat] and view.seat not in view.revealed_powers:
        yield Line("Only you know your split.", faded=True)


def _charters(view: View, names: Sequence[str]) -> Iterator[Panel]:
    shown = [("Your charter", view.charter)] if view.charter else []
    for seat, card in enumerate(view.revealed_charters or ()):
        if seat != view.seat:
            shown.append((f"Charter of {names[seat]}", card))
    for title, card in shown:
        charter = view.pack.charter(card)
        rows = [_goal(view, goal, Fate.ENACTED) for goal in charter.supports]
        rows += [_goal(view, goal, Fate.DEFEATED) for goal in charter.opposes]
        yield Panel(f"{title}: {charter.name}", [Grid(["Law", "Goal", "By", "Parties"], rows)])


def _goal(view: View, goal: Goal, wanted: Fate) -> list[Line | str]:
    law = view.pack.law(goal.law)
    decided = fate_of(law.id, view)
    if decided is None:
        name = Line(law.name)
    elif decided is wanted:
        name = Line(f"{law.name} ✓", strong=True)
    else:
        name = Line(f"{law.name} ✗", faded=True)
    stance = "for" if wanted is Fate.ENACTED else "against"
    parties = law.parties if decided else supporters(law, view)
    shapes = "".join(each.colour.shape for each in view.pack.parties if each.id in parties)
    worth = f"{stance}\N{NO-BREAK SPACE}{goal.points}"
    return [name, worth, _short(view.pack, law.responsible), shapes]


def _decided(view: View) -> Iterator[Part]:
    for title, cards in (("Acquis Communautaire", view.acquis), ("Defeated", view.defeated)):
        yield Line(f"{title} ({len(cards)})", strong=True)
        yield " · ".join(view.pack.law(card).name for card in cards) or Line("None.", faded=True)


def _short(pack: Pack, card: str) -> str:
    portfolio = pack.portfolio(card)
    return portfolio.abbreviation or portfolio.name
