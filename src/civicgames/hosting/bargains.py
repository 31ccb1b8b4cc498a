"""The open pacts and promises on a seat's screen, and the pledges that it may offer."""

from collections.abc import Collection, Iterator
from typing import Literal, TypeAlias

from civicgames.core.toolkit.kit import Toolkit
from civicgames.hosting.reader import Reader
from civicgames.hosting.screens import PactLine, PledgeLine, PromiseLine
from civicgames.matches.reading import heard_by, pledge_check
from civicgames.talk import Pledge, debated
from civicgames.talk.pledging import spelt_out, takes_pledges

Subject: TypeAlias = tuple[Literal["debated", "next", "later"], str | None, int | None]
"""A group of pledges, and the card or the proposer that they are about."""


def pact_lines(reader: Reader) -> tuple[PactLine, ...]:
    """The open pacts that a seat has heard."""
    return tuple(
        PactLine(
            text=reader.narrator.sentence(pact),
            pact=pact,
            can_accept=reader.seat in pact.waiting,
            can_decline=reader.seat in pact.parties,
        )
        for pact in reader.match.conversation(reader.seat).open_pacts
    )


def promise_lines(reader: Reader, party: Collection[int]) -> tuple[PromiseLine, ...]:
    """The open promises that a seat has heard, those that are due first."""
    game, view = reader.match.game, reader.match.view(None)
    cards = debated(game, view)
    lines = (
        PromiseLine(
            text=reader.narrator.sentence(promise),
            promise=promise,
            due=promise.pledge.seat in party
            and spelt_out(game, view, promise.pledge).card in cards,
        )
        for promise in heard_by(reader.match, reader.seat).open_promises
    )
    return tuple(sorted(lines, key=lambda line: not line.due))


def pledge_lines(
    reader: Reader, voters: Collection[int], *, later_cards: bool
) -> tuple[PledgeLine, ...]:
    """The pledges of these voters that a seat could put to the whole table in a pact."""
    match, seat = reader.match, reader.seat
    if seat is None or not match.to_act or not takes_pledges(match.game):
        return ()
    may_offer = pledge_check(match, seat)
    return tuple(
        PledgeLine(text=reader.narrator.sentence(pledge), pledge=pledge, group=group)
        for group, card, proposer in _subjects(reader, later_cards)
        for voter in sorted(voters, key=lambda voter: voter != seat)
        for pledge in (Pledge(voter, "yes", card, proposer), Pledge(voter, "no", card, proposer))
        if may_offer(pledge)
    )


def _subjects(reader: Reader, later_cards: bool) -> Iterator[Subject]:
    game, view = reader.match.game, reader.match.view(None)
    now, pledging = debated(game, view), Toolkit.of(game).pledges
    yield from (("debated", card, None) for card in now)
    for proposer in range(len(reader.given_names)):
        if spelt_out(game, view, Pledge(proposer, "yes", proposer=proposer)).card is None:
            yield "next", None, proposer
    if later_cards and pledging:
        cards = view.pack.ids(pledging.cards)
        yield from (("later", card, None) for card in cards if card not in now)
