"""Values that follow from a pack or from the open table, cached so that play is fast.

No state or view leads to a cache, and whatever is cached for a pack is freed with it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from civicgames.core import votes
from civicgames.core.base.cache import cached, cached_fold, cached_per_owner
from civicgames.core.decks import Cards
from civicgames.core.scoring import Outcome
from civicgames.core.sealed import Sealed
from civicgames.core.votes import Choice
from civicgames.ontheboard import scoring
from civicgames.ontheboard.actions import (
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)
from civicgames.ontheboard.agenda import Proposal, describe_law
from civicgames.ontheboard.cards import Fate, Pack
from civicgames.ontheboard.options import COUNCIL_CHOICES, MEPS
from civicgames.ontheboard.state import POWERS, State

tally = cached(votes.tally, size=2048)
"""The count of a vote in the Council. Most that are kept are ties, with everyone's Hard Power."""


class SeatMoves:
    """One seat's moves for set-up and the Agenda. Those that name a card are found by its id."""

    def __init__(self, pack: Pack, seat: int) -> None:
        self.allocate = {
            party: tuple(AllocateMeps(seat, party, count) for count in range(MEPS + 1))
            for party in pack.ids("parties")
        }
        self.splits = tuple(SplitPower(seat, power.soft, power.hard) for power in POWERS)
        self.rank = {portfolio: Rank(seat, portfolio) for portfolio in pack.ids("portfolios")}
        self.submit = {law: Submit(seat, law) for law in pack.ids("laws")}
        self.trash = {law: Trash(seat, law) for law in pack.ids("laws")}
        self.pass_turn = Pass(seat)

    def rank_any_but(self, ranked: Cards) -> tuple[Rank, ...]:
        """A move to rank each portfolio that is not yet ranked, in the pack's order."""
        unranked = self.rank.copy()
        for portfolio in ranked:
            del unranked[portfolio]
        return tuple(unranked.values())


@cached_per_owner
def moves_of(pack: Pack, seat: int) -> SeatMoves:
    """A seat's moves, ready-made, so that listing the legal ones builds none."""
    return SeatMoves(pack, seat)


@cached
def soft_power_moves(seat: int) -> tuple[UseSoftPower, Pass]:
    """A seat's two answers to whether it will use its Soft Power."""
    return UseSoftPower(seat), Pass(seat)


@cached
def vote_moves(seat: int) -> tuple[Vote, ...]:
    """A seat's two votes in the Council."""
    return tuple(Vote(seat, choice) for choice in COUNCIL_CHOICES)


@cached
def empty_ballot(players: int) -> Sealed[Choice]:
    """The Council's sealed votes before any is cast."""
    return Sealed.among(range(players), players)


@cached_per_owner
def charter_points(pack: Pack, law: str, fate: Fate) -> Mapping[str, int]:
    """What each charter is paid if the law meets this fate. Most are paid 0."""
    points = dict.fromkeys(pack.ids("charters"), 0)
    for charter in pack.charters:
        for goal in charter.supports if fate is Fate.ENACTED else charter.opposes:
            if goal.law == law:
                points[charter.id] = goal.points
    return points


@cached_per_owner(size=256)
def responsible_seats(pack: Pack, commission: tuple[int, ...]) -> Mapping[str, int]:
    """For each law, the seat that holds its responsible portfolio in this Commission."""
    holders = dict(zip(pack.ids("portfolios"), commission, strict=True))
    return {law.id: holders[law.responsible] for law in pack.laws}


def involved_seats(pack: Pack, commission: tuple[int, ...], law: str) -> frozenset[int]:
    """The seats that hold the law's responsible portfolio or one of its supporting ones."""
    return frozenset([commission[place] for place in portfolios_on(pack, law)])


@cached_per_owner
def portfolios_on(pack: Pack, law: str) -> tuple[int, ...]:
    """The places, in the pack's order, of the portfolios on a law's card."""
    card = pack.law(law)
    return tuple(map(pack.ids("portfolios").index, (card.responsible, *card.supporting)))


def final_outcome(state: State) -> Outcome | None:
    """The outcome of a finished game, worked out once for all its views."""
    return cached_fold(state.setup, "outcome", state.history, lambda *_: scoring.outcome(state))


def proposals(state: State) -> tuple[Proposal, ...]:
    """The cards on the Agenda, as every view of this state shows them."""
    pack, parliament, commission = state.setup.pack, state.parliament, state.commission
    return _proposals(pack, parliament, commission, state.agenda, state.acquis, state.defeated)


class _DecidedLaws(NamedTuple):
    acquis: frozenset[str] = frozenset()
    defeated: frozenset[str] = frozenset()


_NONE_DECIDED = _DecidedLaws()


@cached_per_owner(size=256)
def _proposals(
    pack: Pack,
    parliament: tuple[int, ...],
    commission: tuple[int, ...],
    agenda: Cards,
    acquis: Cards,
    defeated: Cards,
) -> tuple[Proposal, ...]:
    # A card stays as it first was, until a law that its red box names is decided.
    at_first, red_boxes = _proposals_at_first(pack, parliament, commission), _red_boxes(pack)
    found = []
    for law in agenda:
        named = red_boxes.get(law)
        if named is None or named.isdisjoint(acquis + defeated):
            found.append(at_first[law])
        else:
            decided = _DecidedLaws(named.intersection(acquis), named.intersection(defeated))
            found.append(_proposal(pack, parliament, commission, law, decided))
    return tuple(found)


@cached_per_owner(size=64)
def _proposals_at_first(
    pack: Pack, parliament: tuple[int, ...], commission: tuple[int, ...]
) -> Mapping[str, Proposal]:
    responsible = responsible_seats(pack, commission) if commission else {}
    return {
        law.id: describe_law(pack, law, responsible.get(law.id), parliament, _NONE_DECIDED)
        for law in pack.laws
    }


@cached_per_owner(size=256)
def _proposal(
    pack: Pack,
    parliament: tuple[int, ...],
    commission: tuple[int, ...],
    law: str,
    decided: _DecidedLaws,
) -> Proposal:
    commissioner = responsible_seats(pack, commission)[law]
    return describe_law(pack, pack.law(law), commissioner, parliament, decided)


@cached_per_owner
def _red_boxes(pack: Pack) -> Mapping[str, frozenset[str]]:
    """For each law that has a red box, the laws that the box names."""
    boxed = [law for law in pack.laws if law.conditions]
    return {law.id: frozenset([each.law for each in law.conditions]) for law in boxed}
