"""What a negotiator says: its answers to pacts, and its own offers."""

from collections.abc import Iterator
from random import Random
from typing import Final

from civicgames.bots.gist import Gist
from civicgames.bots.ledger import Ledger
from civicgames.core.base.chance import shuffled
from civicgames.core.toolkit.trading import Stake
from civicgames.talk import Accept, Conversation, Decline, Pact, Pledge, ProposedPact, Remark

_PATIENCE: Final = 4
"""After so many offers in a row with no word in return, a seat gets no more until it speaks."""


def answers(ledger: Ledger, heard: Conversation) -> Iterator[Remark]:
    """Answer each pact, the best first. Then back out of open ones that have turned bad."""
    seat = ledger.seat
    ours = [pact for pact in heard.open_pacts if seat in pact.parties]
    asked = [pact for pact in ours if seat in pact.waiting]
    for pact in sorted(asked, key=lambda pact: -ledger.gain(pact.pledges, seat)):
        yield Accept(seat, pact.id) if _accepts(ledger, pact) else Decline(seat, pact.id)
    for pact in ours:
        if pact not in asked and not _accepts(ledger, pact):
            yield Decline(seat, pact.id)


def offers(ledger: Ledger, gist: Gist, rng: Random) -> Iterator[Pact]:
    """Each trade that both sides could keep and would gain by, unless it was offered before."""
    for partner in _partners(ledger, gist, rng):
        for pact in _trades(ledger, partner):
            is_new = pact.pledges not in gist.offered and not ledger.repeats(pact)
            if is_new and ledger.suits(pact.pledges, ledger.seat, partner):
                ledger.enter(pact.pledges)
                yield pact


def _accepts(ledger: Ledger, pact: ProposedPact) -> bool:
    if ledger.cheats.intersection(pact.parties) or not ledger.suits(pact.pledges, ledger.seat):
        return False
    ledger.accept(pact)
    return True


def _partners(ledger: Ledger, gist: Gist, rng: Random) -> list[int]:
    """One seat of each team that the bot will bargain with, the most promising first."""
    proposers = {seat for stake in ledger.debated for seat in ledger.team[stake.proposer]}

    def reluctance(seat: int) -> tuple[bool, ...]:
        return gist.unanswered[seat] > 0, seat not in proposers, seat not in gist.spoken

    excluded, by_team = ledger.cheats.union(ledger.team[ledger.seat]), dict[tuple[int, ...], int]()
    for seat in sorted(shuffled(range(len(ledger.team)), rng), key=reluctance):
        if seat not in excluded and gist.unanswered[seat] < _PATIENCE:
            by_team.setdefault(ledger.team[seat], seat)
    return list(by_team.values())


def _trades(ledger: Ledger, partner: int) -> Iterator[Pact]:
    """The pacts to offer: a public yes for a yes, or a whispered joint no to another's card."""
    seat = ledger.seat
    ours, theirs = ledger.next_card(seat), ledger.next_card(partner)
    if ours and theirs and (ours.card or theirs.card):
        yield Pact(seat, (_yes(partner, ours), _yes(seat, theirs)))
    both = ledger.team[seat] + ledger.team[partner]
    for stake in ledger.debated:
        if stake.proposer not in both:
            pledges = tuple(Pledge(each, "no", card=stake.card) for each in (partner, seat))
            yield Pact(seat, pledges, to=tuple(sorted(set(both) - {seat})))


def _yes(seat: int, stake: Stake) -> Pledge:
    return Pledge(seat, "yes", card=stake.card, proposer=None if stake.card else stake.proposer)
