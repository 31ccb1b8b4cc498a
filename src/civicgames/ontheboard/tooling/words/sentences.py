"""What happened, in sentences."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook, all_of, joined, sentences
from civicgames.core.votes import Choice
from civicgames.ontheboard import events
from civicgames.ontheboard.cards import Fate, Pack
from civicgames.ontheboard.tooling.words.cards import standing

say = Phrasebook("ontheboard")


def importance(event: events.Event) -> int:
    """A law's fate matters most, above all in the Council; what follows from a move, least."""
    match event:
        case events.LawEnacted() | events.LawDefeated(stage=events.Stage.COUNCIL):
            return 4
        case events.LawDefeated() | events.ParliamentFormed():
            return 3
        case events.VoteCast() | events.SetupFinished():
            return 1
        case events.LawDrawn() | events.TurnSkipped():
            return 0
        case _:
            return 2


def sentence(event: events.Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""
    match event:
        case events.SetupFinished(seat=seat):
            return say("{player} has chosen MEPs, powers and priorities.", player=names[seat])
        case events.ParliamentFormed(meps=meps):
            sizes = [sum(sent) for sent in zip(*meps, strict=True)]
            parties = all_of(_pairs([party.name for party in pack.parties], sizes))
            return say("The Parliament meets: {parties}.", parties=parties)
        case events.CommissionerAppointed():
            return _appointment(event, pack, names)
        case events.FirstPlayerChosen(seat=seat):
            return say("{player} wins the roll to go first.", player=names[seat])
        case events.TurnSkipped(seat=seat):
            return say(
                "{player} is responsible for nothing on the Agenda, and is skipped.",
                player=names[seat],
            )
        case events.TurnPassed(seat=seat):
            return say("{player} passes, and leaves the Agenda as it is.", player=names[seat])
        case events.VoteCast(seat=seat):
            return say("{player} has voted.", player=names[seat])
        case events.CouncilVoted():
            return _council(event, pack, names)
        case events.CouncilSupported(because=because, fate=fate):
            law = pack.law(because).name
            if fate is Fate.ENACTED:
                return say("The Council agrees without a vote, as {law} was enacted.", law=law)
            return say("The Council agrees without a vote, as {law} was defeated.", law=law)
        case events.LawSubmitted(seat=seat, law=law):
            return say(
                "{player} submits {law} to the Parliament.",
                player=names[seat],
                law=pack.law(law).name,
            )
        case events.LawTrashed(seat=seat, law=law):
            return say("{player} trashes {law}.", player=names[seat], law=pack.law(law).name)
        case events.ParliamentVoted(law=law, tally=tally):
            voted = say("The Parliament votes on {law}.", law=pack.law(law).name)
            return sentences(voted, standing(tally))
        case events.SoftPowerUsed():
            return _soft_power(event, pack, names)
        case events.SoftPowerDeclined(seat=seat):
            return say("{player} does not use Soft Power.", player=names[seat])
        case events.LawEnacted():
            return _enacted(event, pack, names)
        case events.LawDefeated(law=law, stage=stage, charter_points=points):
            return sentences(_fell(pack.law(law).name, stage), _from_charters(points, names))
        case events.LawDrawn(law=law):
            return say("{law} comes onto the Agenda.", law=pack.law(law).name)
        case _:
            assert_never(event)


def _appointment(event: events.CommissionerAppointed, pack: Pack, names: Sequence[str]) -> str:
    bid = event.bids[event.seat]
    said = [
        say(
            "{player} takes {portfolio} with a bid of {bid}.",
            player=names[event.seat],
            portfolio=pack.portfolio(event.portfolio).name,
            bid=bid,
        )
    ]
    if tied := [names[seat] for seat in event.roll_off]:
        said.append(say("The dice settled a tie between {players}.", players=all_of(tied)))
    if barred := [name for name, other in zip(names, event.bids, strict=True) if other > bid]:
        said.append(
            say("{players} bid more, but may take no more portfolios.", players=all_of(barred))
        )
    return sentences(*said)


def _soft_power(event: events.SoftPowerUsed, pack: Pack, names: Sequence[str]) -> str:
    used = say.plural(
        "{player} uses Soft Power {soft} on {count} MEP for {law}.",
        "{player} uses Soft Power {soft} on {count} MEPs for {law}.",
        event.meps,
        player=names[event.seat],
        soft=event.soft,
        law=pack.law(event.law).name,
    )
    return sentences(used, standing(event.tally))


def _council(event: events.CouncilVoted, pack: Pack, names: Sequence[str]) -> str:
    def side(choice: Choice) -> list[str]:
        return [name for name, vote in zip(names, event.votes, strict=True) if vote is choice]

    yes, no, law = side(Choice.YES), side(Choice.NO), pack.law(event.law).name
    said = [say("The Council votes {yes} to {no} on {law}.", yes=len(yes), no=len(no), law=law)]
    if yes:
        said.append(say("For: {players}.", players=all_of(yes)))
    if no:
        said.append(say("Against: {players}.", players=all_of(no)))
    if event.hard and (second := event.tally.tie_break):
        said.append(
            say(
                "Hard Power ({powers}) makes it {yes} to {no}.",
                powers=joined(", ", _pairs(names, event.hard)),
                yes=second.yes,
                no=second.no,
            )
        )
    return sentences(*said)


def _enacted(event: events.LawEnacted, pack: Pack, names: Sequence[str]) -> str:
    return sentences(
        say("{law} is enacted.", law=pack.law(event.law).name),
        _from_charters(event.charter_points, names),
        say("Points for portfolios: {paid}.", paid=_paid(event.commissioner_points, names)),
    )


def _fell(law: str, stage: events.Stage) -> str:
    if stage is events.Stage.AGENDA:
        return say("{law} is defeated without a vote.", law=law)
    if stage is events.Stage.PARLIAMENT:
        return say("{law} is defeated in the Parliament.", law=law)
    return say("{law} is defeated in the Council.", law=law)


def _from_charters(points: Sequence[int], names: Sequence[str]) -> str:
    return say("Points from charters: {paid}.", paid=_paid(points, names)) if any(points) else ""


def _paid(points: Sequence[int], names: Sequence[str]) -> str:
    by_name = zip(names, points, strict=True)
    return joined(", ", (joined(" ", [name, f"+{each}"]) for name, each in by_name if each))


def _pairs(names: Iterable[str], numbers: Iterable[int]) -> list[str]:
    return [joined(" ", [name, str(each)]) for name, each in zip(names, numbers, strict=True)]
