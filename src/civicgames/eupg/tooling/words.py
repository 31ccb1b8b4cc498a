"""Moves and events in words."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.text import counted, listing
from civicgames.core.turns import clockwise
from civicgames.eupg.actions import Action, Pass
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


def label(action: Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    if isinstance(action, Pass):
        return "Pass"
    amendment = _title(pack, "amendments", action.amendment)
    return f"{type(action).__name__} {amendment} with {_title(pack, 'opinions', action.opinion)}"


def sentence(event: Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened."""

    def team(party: str, seats: Sequence[int]) -> str:
        return f"{pack.party(party).name} ({listing(names[seat] for seat in seats)})"

    match event:
        case PartiesDrawn(first=first, parties=parties, absent=absent):
            seats = clockwise(first, len(parties))
            teams = listing(
                team(party, [seat for seat in sorted(seats) if parties[seat] == party])
                for party in dict.fromkeys(parties[seat] for seat in seats)
            )
            out = f"; {pack.party(absent).name} stays out" if absent else ""
            return f'{teams} meet to debate "{pack.scenario.name}"{out}.'
        case SelectionSealed():
            return f"{team(event.party, event.seats)} selects an amendment, face down."
        case AmendmentProposed():
            return (
                f"{team(event.party, event.seats)} proposes "
                f"{_title(pack, 'amendments', event.amendment)}, backed by "
                f"{_title(pack, 'opinions', event.opinion)}."
            )
        case OpinionPlaced():
            cards = (
                f"{_title(pack, 'amendments', event.amendment)} with "
                f"{_title(pack, 'opinions', event.opinion)}"
            )
            if event.side is Side.OPPOSITION:
                return f"{team(event.party, event.seats)} opposes {cards}."
            return (
                f"{team(event.party, event.seats)} supports {cards}; it {prospect(event.missing)}."
            )
        case PartyPassed():
            return f"{team(event.party, event.seats)} passes."
        case AmendmentDecided():
            party = pack.party(pack.amendment(event.amendment).party).name
            return (
                f"The {party} amendment {_title(pack, 'amendments', event.amendment)} "
                f"{'passes' if event.passed else 'fails'}, with {event.support} for and "
                f"{event.opposition} against."
            )
        case _:
            assert_never(event)


def prospect(needs: int) -> str:
    """How far an amendment is from passing."""
    return f"needs {counted(needs, 'more supporter')}" if needs else "has enough support to pass"


def _title(pack: Pack, cards: str, card: str) -> str:
    return f'"{pack.title(cards, card)}"'
