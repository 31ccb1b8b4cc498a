"""What a move would do, worked out from the view alone."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.votes import MAJORITY, Choice, Tally
from civicgames.ontheboard import actions
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.cards import Fate, Law
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import PowerSplit
from civicgames.ontheboard.tooling.words.cards import goals, stakes, worth
from civicgames.ontheboard.tooling.words.help import NEVER_A_TIE
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")


def explain(view: View, action: actions.Action, names: Sequence[str]) -> str:
    """What one of the viewer's legal moves would do, and what is in it for the viewer."""
    seat = action.seat
    match action:
        case actions.AllocateMeps(party=party, count=count):
            left = MEPS - sum(view.meps[seat]) - count
            kept = say.plural(
                "You would have {count} MEP left.", "You would have {count} MEPs left.", left
            )
            return sentences(kept, about_party(view, party))
        case actions.SplitPower(soft=soft, hard=hard):
            return about_split(view, PowerSplit(soft=soft, hard=hard))
        case actions.Rank(portfolio=portfolio):
            return _ranking(view, seat, portfolio)
        case actions.Submit(law=law):
            return _submitting(view, seat, law)
        case actions.Trash(law=law):
            return _defeating(view, view.pack.law(law))
        case actions.UseSoftPower():
            return _using_soft_power(view, seat)
        case actions.Pass() if view.debate:
            return _defeating(view, view.pack.law(view.debate.law))
        case actions.Pass():
            return say(
                "The Agenda would stay as it is. If everyone who can act passes, the first who "
                "passed must pick a law."
            )
        case actions.Vote(choice=choice):
            return _voting(view, seat, choice)
        case _:
            assert_never(action)


# Set-up


def _ranking(view: View, seat: int, portfolio: str) -> str:
    if portfolio in view.priorities[seat]:
        return _not_now()
    bid = view.pack.priority_values[len(view.priorities[seat])]
    return sentences(say("You would bid {bid} for it.", bid=bid), about_portfolio(view, portfolio))


def about_party(view: View, party: str) -> str:
    """How a party stands, at the start, to the laws on the viewer's charter."""
    wanted, unwanted = (
        sum(points for law, points in goals(view, fate) if party in law.parties)
        for fate in (Fate.ENACTED, Fate.DEFEATED)
    )
    return say(
        "Your charter's points on laws that this party backs: {wanted} if they are enacted, "
        "{unwanted} if they are defeated.",
        wanted=wanted,
        unwanted=unwanted,
    )


def about_split(view: View, power: PowerSplit) -> str:
    """What a split does in the Parliament and in the Council."""
    soft = (
        say("Soft Power 1 adds nothing in the Parliament.")
        if power.soft == 1
        else say("For a law that you submit, your MEPs can count {soft} times.", soft=power.soft)
    )
    return sentences(soft, _in_a_tie(view, power) or NEVER_A_TIE)


def about_portfolio(view: View, portfolio: str) -> str:
    """The laws on the viewer's charter that a portfolio's holder may submit or trash."""
    laws = [
        say.plural("{law} ({count} point)", "{law} ({count} points)", points, law=law.name)
        for fate in Fate
        for law, points in goals(view, fate)
        if law.responsible == portfolio
    ]
    if not laws:
        return say("It is responsible for no law on your charter.")
    return say("On your charter, it is responsible for {laws}.", laws=all_of(laws))


# The legislative process


def _submitting(view: View, seat: int, law: str) -> str:
    proposal = _on_agenda(view, law)
    if proposal is None or proposal.parliament is None:
        return _not_now()
    count, lifted = proposal.parliament, _with_soft_power(view, seat, proposal)
    if count.passed:
        passes = say("The Parliament would pass it, {yes} to {no}.", yes=count.yes, no=count.no)
        course = sentences(passes, _after_parliament(proposal))
    elif lifted.passed:
        course = say(
            "It would have no majority at {yes} to {no}, but your Soft Power could make it "
            "{lifted} to {no}.",
            yes=count.yes,
            no=count.no,
            lifted=lifted.yes,
        )
    else:
        course = say(
            "It would fall in the Parliament, {yes} to {no}. Your Soft Power cannot save it.",
            yes=count.yes,
            no=count.no,
        )
    return sentences(course, _stakes(view, law))


def _using_soft_power(view: View, seat: int) -> str:
    proposal = _on_agenda(view, view.debate.law) if view.debate else None
    power = view.powers[seat]
    if proposal is None or power is None:
        return _not_now()
    count = _with_soft_power(view, seat, proposal)
    numbers = {"soft": power.soft, "yes": count.yes, "no": count.no}
    if count.passed:
        carried = say("Soft Power {soft} would carry it, {yes} to {no}.", **numbers)
        course = sentences(carried, _after_parliament(proposal))
    else:
        course = say("Soft Power {soft} would leave it at {yes} to {no}, so it falls.", **numbers)
    shown = "" if seat in view.revealed_powers else say("Everyone would see your split.")
    return sentences(course, shown, _stakes(view, proposal.law))


def _defeating(view: View, law: Law) -> str:
    points = worth(view, law, Fate.DEFEATED)
    paid = say.plural("You would get {count} point.", "You would get {count} points.", points)
    return sentences(
        say("{law} would be defeated for good.", law=law.name),
        paid if points else say("You would get no points."),
    )


def _voting(view: View, seat: int, choice: Choice) -> str:
    power = view.powers[seat]
    if view.debate is None or power is None:
        return _not_now()
    majority = view.players // 2 + 1
    if choice == Choice.YES:
        needed = say(
            "With {needed} of the {players} votes it is enacted. "
            "Yours is secret until all have voted.",
            needed=majority,
            players=view.players,
        )
    else:
        needed = say(
            "With {needed} of the {players} votes against, it is defeated. "
            "Yours is secret until all have voted.",
            needed=majority,
            players=view.players,
        )
    return sentences(needed, _in_a_tie(view, power), _stakes(view, view.debate.law))


def _in_a_tie(view: View, power: PowerSplit) -> str:
    """What Hard Power does, or nothing where the Council cannot tie."""
    if view.players % 2:
        return ""
    return say("In a tie in the Council, your vote counts {weight} times.", weight=1 + power.hard)


def _after_parliament(proposal: Proposal) -> str:
    if proposal.council_supports:
        return say("Its red box would then enact it without a vote in the Council.")
    return say("The Council would then vote on it.")


def _stakes(view: View, law: str) -> str:
    return stakes(view, view.pack.law(law)) or say("You get no points from it either way.")


def _not_now() -> str:
    return say("You cannot make this move now.")


def _on_agenda(view: View, law: str) -> Proposal | None:
    return next((proposal for proposal in view.agenda if proposal.law == law), None)


def _with_soft_power(view: View, seat: int, proposal: Proposal) -> Tally:
    count, power = proposal.parliament, view.powers[seat]
    assert count is not None
    assert power is not None
    by_party = zip(view.pack.ids("parties"), view.meps[seat], strict=True)
    own = sum(meps for party, meps in by_party if party in proposal.parties)
    return MAJORITY.decide(yes=count.yes - own + own * power.soft, no=count.no)
