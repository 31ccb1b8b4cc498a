"""What a seat has still to choose in set-up, described as one form."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.base.values import FrozenMap
from civicgames.core.words.forms import Form, Item, Note, OneOf, Ordering, Shares
from civicgames.ontheboard.actions import Action
from civicgames.ontheboard.cards import Fate, Law, Pack
from civicgames.ontheboard.forming import commissioner_cap
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import POWERS, Phase, PowerSplit
from civicgames.ontheboard.tooling.forms import setup_actions
from civicgames.ontheboard.tooling.words.cards import goals, in_favour, pays, red_box
from civicgames.ontheboard.tooling.words.explanations import (
    about_party,
    about_portfolio,
    about_split,
)
from civicgames.ontheboard.tooling.words.help import NEVER_A_TIE
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")

_SPLITS: Final = {f"soft-{power.soft}": power for power in POWERS}


def form(view: View) -> Form | None:
    """The viewer's MEPs, powers and priorities, without the steps that it has taken."""
    seat = view.seat
    if view.phase is not Phase.SETUP or seat is None or seat not in view.to_act:
        return None
    fields: list[Shares | OneOf | Ordering] = []
    if len(view.meps[seat]) < len(view.pack.parties):
        fields.append(_meps(view, view.meps[seat]))
    if view.powers[seat] is None:
        fields.append(_powers(view))
    fields.append(_priorities(view, view.priorities[seat]))
    notes = (_charter(view), _agenda(view), Note(say("Already chosen"), tuple(_chosen(view, seat))))
    return Form(
        title=say("Set up your member state"),
        help=say(
            "Choose what helps the goals on your charter. Nobody sees your choices until all "
            "have chosen, and you cannot change them later."
        ),
        notes=tuple(note for note in notes if note.items),
        fields=tuple(fields),
        button=say("Confirm my choices"),
    )


def form_actions(view: View, values: Mapping[str, Any]) -> tuple[Action, ...]:
    """The steps that are left, for values that fit the viewer's form."""
    seat = view.seat
    assert seat is not None
    placed = dict(zip(view.pack.ids("parties"), view.meps[seat], strict=False))
    power = view.powers[seat] or _SPLITS[values["powers"]]
    return setup_actions(
        view,
        meps={**placed, **values.get("meps", {})},
        soft=power.soft,
        hard=power.hard,
        priorities=view.priorities[seat] + values["priorities"],
    )


# The fields


def _meps(view: View, placed: tuple[int, ...]) -> Shares:
    """They start spread evenly."""
    parties, left = view.pack.ids("parties")[len(placed) :], MEPS - sum(placed)
    each, extra = divmod(left, len(parties))
    return Shares(
        id="meps",
        label=say("Your MEPs"),
        help=say(
            "Share your Members of the European Parliament among the parties. They always vote "
            "with their party, so strengthen those that back what you want enacted."
        ),
        items=tuple(
            Item(party, view.pack.title("parties", party), about_party(view, party))
            for party in parties
        ),
        total=left,
        value=FrozenMap({party: each + (place < extra) for place, party in enumerate(parties)}),
    )


def _powers(view: View) -> OneOf:
    """They start nearly even, or with all that can go on Soft Power where there is never a tie."""
    can_tie = view.players % 2 == 0
    return OneOf(
        id="powers",
        label=say("Your powers"),
        help=sentences(
            say("Soft Power can save your laws in the Parliament."),
            say("Hard Power settles ties in the Council.") if can_tie else NEVER_A_TIE,
            say("Your split stays secret until it is used."),
        ),
        items=tuple(
            Item(key, _split(power), about_split(view, power)) for key, power in _SPLITS.items()
        ),
        value="soft-2" if can_tie else "soft-4",
    )


def _priorities(view: View, ranked: tuple[str, ...]) -> Ordering:
    """They start with the portfolio that is responsible for the most points on the charter."""
    at_stake: Counter[str] = Counter()
    for fate in Fate:
        for law, points in goals(view, fate):
            at_stake[law.responsible] += points
    left = [each for each in view.pack.ids("portfolios") if each not in ranked]
    left.sort(key=lambda portfolio: -at_stake[portfolio])
    return Ordering(
        id="priorities",
        label=say("Your Priority List"),
        help=say(
            "Put the portfolios that you want most at the top. Each goes to whoever ranks it "
            "highest, and you get at most {most}. Only its holder may submit or trash its laws.",
            most=commissioner_cap(view.players),
        ),
        items=tuple(
            Item(each, view.pack.title("portfolios", each), about_portfolio(view, each))
            for each in left
        ),
        value=tuple(left),
    )


def _split(power: PowerSplit) -> str:
    return say("Soft Power {soft}, Hard Power {hard}", soft=power.soft, hard=power.hard)


# What goes beside them


def _charter(view: View) -> Note:
    assert view.charter is not None
    items = [
        _law(law, view.pack, pays(fate, points))
        for fate in Fate
        for law, points in goals(view, fate)
    ]
    name = view.pack.charter(view.charter).name
    return Note(say("Your charter: {charter}", charter=name), tuple(items))


def _agenda(view: View) -> Note:
    laws = [view.pack.law(proposal.law) for proposal in view.agenda]
    return Note(say("On the Agenda"), tuple(_law(law, view.pack, law.text) for law in laws))


def _law(law: Law, pack: Pack, opening: str) -> Item:
    responsible = say("Responsible: {portfolio}.", portfolio=pack.portfolio(law.responsible).name)
    boxes = (red_box(condition, pack) for condition in law.conditions)
    about = sentences(opening, responsible, in_favour(law.parties, pack), *boxes)
    return Item(law.id, pack.title("laws", law.id), about)


def _chosen(view: View, seat: int) -> Iterator[Item]:
    if placed := view.meps[seat]:
        by_party = zip(view.pack.parties, placed, strict=False)
        shares = (joined(" ", [party.name, str(count)]) for party, count in by_party)
        yield Item("meps", say("Your MEPs"), joined(", ", shares))
    if power := view.powers[seat]:
        yield Item("powers", say("Your powers"), _split(power))
    if ranked := view.priorities[seat]:
        names = joined(" · ", (view.pack.portfolio(each).name for each in ranked))
        yield Item("priorities", say("Your Priority List"), names)
