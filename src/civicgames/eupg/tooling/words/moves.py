"""Moves and events in words."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.turns import clockwise
from civicgames.eupg.actions import Action, Pass, Propose, Support
from civicgames.eupg.cards import Pack
from civicgames.eupg.events import (
    AmendmentDecided,
    AmendmentProposed,
    Event,
    OpinionPlaced,
    PartiesDrawn,
    PartyPassed,
    SelectionSealed,
)
from civicgames.eupg.stances import Side

say = Phrasebook("eupg")


def label(action: Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    if isinstance(action, Pass):
        return say("Pass")
    cards = titles(pack, action.amendment, action.opinion)
    if isinstance(action, Propose):
        return say("Propose {amendment} with {opinion}", **cards)
    if isinstance(action, Support):
        return say("Support {amendment} with {opinion}", **cards)
    return say("Oppose {amendment} with {opinion}", **cards)


def sentence(event: Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""
    if isinstance(event, PartiesDrawn):
        return _drawn(event, pack, names)
    if isinstance(event, AmendmentDecided):
        return _decided(event, pack)
    party = team(pack, event.party, event.seats, names)
    match event:
        case SelectionSealed():
            return say("{party} selects an amendment, face down.", party=party)
        case AmendmentProposed():
            cards = titles(pack, event.amendment, event.opinion)
            return say("{party} proposes {amendment}, backed by {opinion}.", party=party, **cards)
        case OpinionPlaced():
            cards = titles(pack, event.amendment, event.opinion)
            if event.side is Side.OPPOSITION:
                return say("{party} opposes {amendment} with {opinion}.", party=party, **cards)
            placed = say("{party} supports {amendment} with {opinion}.", party=party, **cards)
            return sentences(placed, prospect(event.missing))
        case PartyPassed():
            return say("{party} passes.", party=party)
        case _:
            assert_never(event)


def importance(event: Event) -> int:
    """An amendment that passes matters most, then one that fails, then one that is revealed."""
    if isinstance(event, AmendmentDecided):
        return 3 if event.passed else 2
    return 1 if isinstance(event, AmendmentProposed) else 0


def headline(events: Sequence[Event], pack: Pack, names: Sequence[str]) -> str:
    """A sentence on amendments that are revealed together, pass together or all fail."""
    if revealed := [it.amendment for it in events if isinstance(it, AmendmentProposed)]:
        return say("The amendments are revealed: {amendments}.", amendments=_listed(pack, revealed))
    decided = [it for it in events if isinstance(it, AmendmentDecided)]
    if passed := [it.amendment for it in decided if it.passed]:
        return say("These amendments pass: {amendments}.", amendments=_listed(pack, passed))
    return say("No amendment passes.") if decided else ""


def prospect(missing: int) -> str:
    """How far an amendment is from passing."""
    if not missing:
        return say("The amendment has enough support to pass.")
    return say.plural(
        "The amendment needs {count} more supporter.",
        "The amendment needs {count} more supporters.",
        missing,
    )


def team(pack: Pack, party: str, seats: Iterable[int], names: Sequence[str]) -> str:
    """A party with its members."""
    members = all_of(names[seat] for seat in sorted(seats))
    return say("{party} ({players})", party=pack.party(party).name, players=members)


def title(pack: Pack, amendment: str) -> str:
    """An amendment's name in quotes."""
    return say('"{name}"', name=pack.title("amendments", amendment))


def titles(pack: Pack, amendment: str, opinion: str) -> dict[str, str]:
    """The fields of a message that names both cards."""
    return {
        "amendment": title(pack, amendment),
        "opinion": say('"{name}"', name=pack.title("opinions", opinion)),
    }


def _listed(pack: Pack, amendments: Iterable[str]) -> str:
    return all_of(
        say(
            "{amendment} ({party})",
            amendment=title(pack, each),
            party=pack.party(pack.amendment(each).party).name,
        )
        for each in amendments
    )


def _drawn(event: PartiesDrawn, pack: Pack, names: Sequence[str]) -> str:
    seats = clockwise(event.first, len(event.parties))
    teams = all_of(
        team(pack, party, [seat for seat in seats if event.parties[seat] == party], names)
        for party in dict.fromkeys(event.parties[seat] for seat in seats)
    )
    return sentences(
        say('{parties} meet to debate "{scenario}".', parties=teams, scenario=pack.scenario.name),
        say("{party} stays out.", party=pack.party(event.absent).name) if event.absent else "",
    )


def _decided(event: AmendmentDecided, pack: Pack) -> str:
    fields = {
        "party": pack.party(pack.amendment(event.amendment).party).name,
        "amendment": title(pack, event.amendment),
        "yes": event.support,
        "no": event.opposition,
    }
    if event.passed:
        return say(
            "The {party} amendment {amendment} passes, with {yes} for and {no} against.", **fields
        )
    return say(
        "The {party} amendment {amendment} fails, with {yes} for and {no} against.", **fields
    )
