"""Cached answers to the questions that moves and views ask again and again.

No rule is decided here. A pack can be large, so only the most recent answers are kept.
"""

from typing import TypeAlias

from civicgames.core.base.cache import cached, cached_fold, cached_items, cached_per_owner
from civicgames.core.decks import Cards
from civicgames.core.scoring import Outcome
from civicgames.core.sealed import Sealed
from civicgames.eupg import connections, majority, scoring
from civicgames.eupg.actions import Oppose, Pass, Propose, Support
from civicgames.eupg.cards import Pack
from civicgames.eupg.connections import Moves
from civicgames.eupg.events import (
    AmendmentDecided,
    AmendmentProposed,
    OpinionPlaced,
    PartyPassed,
    SelectionSealed,
)
from civicgames.eupg.placements import Placement
from civicgames.eupg.seating import seat_parties
from civicgames.eupg.stances import Side
from civicgames.eupg.state import State

Seats: TypeAlias = tuple[int, ...]

fitting = cached_per_owner(connections.fitting, size=128)
seating = cached_per_owner(seat_parties, size=256)
vote = cached(majority.vote, size=64)
votes_missing = cached(majority.votes_missing, size=64)


@cached_per_owner(size=4096)
def fitting_moves(pack: Pack, seat: int, party: str, amendments: Cards, hand: Cards) -> Moves:
    """A seat's moves that put an opinion from the party's hand beside one of the amendments."""
    held = set(hand)
    moves = (move for card in amendments for move in moves_on(pack, seat, party, card))
    return tuple(move for move in moves if move.opinion in held)


@cached_per_owner(size=512)
def moves_on(pack: Pack, seat: int, party: str, amendment: str) -> Moves:
    """A seat's moves on one amendment, if the party still holds all its opinions."""
    return tuple(connections.move_for(pack, seat, each) for each in fitting(pack, party, amendment))


@cached_per_owner(size=256)
def in_pack_order(pack: Pack, amendments: frozenset[str]) -> Cards:
    """The amendments in the pack's order, in which moves are listed."""
    return tuple([card for card in pack.ids("amendments") if card in amendments])


@cached(size=1024)
def seats_among(order: Seats, seats: Seats) -> Seats:
    """The seats, in the given order."""
    return tuple([seat for seat in order if seat in seats])


@cached(size=1024)
def seats_except(seats: Seats, leaving: Seats) -> Seats:
    """The seats, without those that are leaving."""
    return tuple([seat for seat in seats if seat not in leaving])


@cached
def no_selections(parties: int) -> Sealed[Placement]:
    """The selections before any party has made one."""
    return Sealed.among(range(parties), parties)


@cached
def passing(seat: int) -> tuple[Pass]:
    """The seat's one way to pass."""
    return (Pass(seat),)


def debate_so_far(state: State) -> tuple[OpinionPlaced | PartyPassed, ...]:
    """Every placement and pass, in order."""
    return cached_items(state.setup, state.debate)


def final_outcome(state: State) -> Outcome | None:
    """The outcome of a finished game, worked out once for all its views."""
    play = state.selections, state.debate
    return cached_fold(state.setup, "outcome", play, lambda *_: scoring.outcome(state))


# Equal placements and events are made once and shared, which is quicker than making them anew.


def placement_of(party: str, move: Propose | Support | Oppose) -> Placement:
    """The opinion that a party's move puts beside an amendment."""
    return _placement(party, move.amendment, move.opinion, type(move) is Oppose)


@cached(size=1024)
def _placement(party: str, amendment: str, opinion: str, opposing: bool) -> Placement:
    return Placement(party, amendment, opinion, Side.OPPOSITION if opposing else Side.SUPPORT)


@cached(size=256)
def selection_sealed(party: str, seats: Seats) -> SelectionSealed:
    return SelectionSealed(party=party, seats=seats)


@cached(size=1024)
def amendment_proposed(party: str, seats: Seats, amendment: str, opinion: str) -> AmendmentProposed:
    return AmendmentProposed(party=party, seats=seats, amendment=amendment, opinion=opinion)


@cached(size=256)
def party_passed(party: str, seats: Seats) -> PartyPassed:
    return PartyPassed(party=party, seats=seats)


@cached(size=256)
def amendment_decided(card: str, support: int, opposition: int, passed: bool) -> AmendmentDecided:
    return AmendmentDecided(amendment=card, support=support, opposition=opposition, passed=passed)
