"""Moves, events and red boxes in words."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from civicgames.core.text import counted, listing
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard import actions, events
from civicgames.ontheboard.cards import Condition, Effect, Pack

_FALLS = {
    events.Stage.AGENDA: "is defeated without a vote",
    events.Stage.PARLIAMENT: "falls in the Parliament",
    events.Stage.COUNCIL: "falls in the Council",
}


def label(action: actions.Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    match action:
        case actions.AllocateMeps(party=party, count=count):
            return f"Give {counted(count, 'MEP')} to the {pack.party(party).name}"
        case actions.SplitPower(soft=soft, hard=hard):
            return f"Take Soft Power {soft} and Hard Power {hard}"
        case actions.Rank(portfolio=portfolio):
            return f"Rank {pack.title('portfolios', portfolio)} next"
        case actions.Submit(law=law):
            return f"Submit {pack.title('laws', law)}"
        case actions.Trash(law=law):
            return f"Trash {pack.title('laws', law)}"
        case actions.UseSoftPower():
            return "Use Soft Power"
        case actions.Pass():
            return "Pass"
        case actions.Vote(choice=choice):
            return f"Vote {choice}"
        case _:
            assert_never(action)


def sentence(event: events.Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""
    match event:
        case events.SetupFinished(seat=seat):
            return f"{names[seat]} has chosen MEPs, powers and priorities."
        case events.ParliamentFormed(meps=meps):
            by_party = zip(pack.parties, *meps, strict=True)
            sizes = listing(f"{party.name} {sum(sent)}" for party, *sent in by_party)
            return f"The Parliament meets: {sizes}."
        case events.CommissionerAppointed():
            return _appointment(event, pack, names)
        case events.FirstPlayerChosen(seat=seat):
            return f"{names[seat]} wins the roll to go first."
        case events.TurnSkipped(seat=seat):
            return f"{names[seat]} is responsible for nothing on the Agenda, and is skipped."
        case events.TurnPassed(seat=seat):
            return f"{names[seat]} passes, and leaves the Agenda as it is."
        case events.LawSubmitted(seat=seat, law=law):
            return f"{names[seat]} submits {pack.law(law).name} to the Parliament."
        case events.LawTrashed(seat=seat, law=law):
            return f"{names[seat]} trashes {pack.law(law).name}."
        case events.ParliamentVoted(tally=tally):
            return f"The Parliament votes {standing(tally)}."
        case events.SoftPowerUsed(seat=seat, meps=meps_used, soft=soft, tally=tally):
            used = f"Soft Power {soft} on {counted(meps_used, 'MEP')}"
            return f"{names[seat]} uses {used}, which makes it {standing(tally)}."
        case events.SoftPowerDeclined(seat=seat):
            return f"{names[seat]} does not use Soft Power."
        case events.VoteCast(seat=seat):
            return f"{names[seat]} has voted."
        case events.CouncilVoted():
            return _council(event, names)
        case events.CouncilSupported(because=because, fate=fate):
            return f"The Council agrees without a vote, as {pack.law(because).name} was {fate}."
        case events.LawEnacted(law=law, charter_points=goals, commissioner_points=offices):
            paid = [*_paid("Charter", goals, names), *_paid("Commissioner", offices, names)]
            return " ".join([f"{pack.law(law).name} is enacted and joins the Acquis.", *paid])
        case events.LawDefeated(law=law, stage=stage, charter_points=goals):
            fell = f"{pack.law(law).name} {_FALLS[stage]}."
            return " ".join([fell, *_paid("Charter", goals, names)])
        case events.LawDrawn(law=law):
            return f"{pack.law(law).name} comes onto the Agenda."
        case _:
            assert_never(event)


def red_box(condition: Condition, pack: Pack) -> str:
    """A condition as a sentence for its card."""
    event = f"{pack.law(condition.law).name} is {condition.fate}"
    if condition.party is not None:
        stance = "support" if condition.effect is Effect.PARTY_SUPPORTS else "oppose"
        return f"If {event}, the {pack.party(condition.party).name} {stance} this law."
    if condition.effect is Effect.UNLOCKS:
        return f"It cannot be submitted until {event}."
    return f"If {event}, the Council agrees without a vote."


def standing(tally: Tally) -> str:
    """A count in the Parliament."""
    result = "a majority" if tally.passed else "no majority"
    return f"{tally.yes} for, {tally.no} against: {result}"


def _appointment(event: events.CommissionerAppointed, pack: Pack, names: Sequence[str]) -> str:
    bid = event.bids[event.seat]
    words = f"{names[event.seat]} takes {pack.portfolio(event.portfolio).name} with a bid of {bid}"
    if beaten := [names[seat] for seat in event.roll_off if seat != event.seat]:
        words += f", after a roll-off against {listing(beaten)}"
    if barred := [name for name, other in zip(names, event.bids, strict=True) if other > bid]:
        words += f"; {listing(barred)} bid more but may take no more portfolios"
    return f"{words}."


def _council(event: events.CouncilVoted, names: Sequence[str]) -> str:
    def side(choice: Choice) -> str:
        voters = [name for name, vote in zip(names, event.votes, strict=True) if vote is choice]
        return f"{len(voters)} ({listing(voters)})" if voters else "0"

    words = f"The Council votes {side(Choice.YES)} for, {side(Choice.NO)} against."
    if event.hard and (second := event.tally.tie_break):
        shown = ", ".join(f"{name} {hard}" for name, hard in zip(names, event.hard, strict=True))
        words += f" Hard Power ({shown}) makes it {second.yes} to {second.no}."
    return words


def _paid(kind: str, points: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    if paid := [f"{name} +{each}" for name, each in zip(names, points, strict=True) if each]:
        yield f"{kind} points: {', '.join(paid)}."
