"""A whole game that fits one seat's memory: what it saw, with the rest drawn at random."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from attrs import evolve

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.base.errors import SetupError
from civicgames.core.base.log import Log
from civicgames.core.bases import recall_of
from civicgames.core.deal import Deal
from civicgames.core.decks import Cards, unseen
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.core.votes import Choice
from civicgames.ontheboard.cards import PORTFOLIOS, Fate
from civicgames.ontheboard.dealing import lay_out, roll_off
from civicgames.ontheboard.derived import charter_points
from civicgames.ontheboard.events import (
    CommissionerAppointed,
    Event,
    FirstPlayerChosen,
    LawDefeated,
    LawEnacted,
)
from civicgames.ontheboard.options import COUNCIL_CHOICES, MEPS
from civicgames.ontheboard.state import POWERS, Phase, PowerSplit, State
from civicgames.ontheboard.view import Recall, View


def sample_state(view: View, rng: Random) -> State:
    """A random state that the owner of a recall view cannot tell from the real one."""
    recall: Recall = recall_of(view, View)
    dice = dict(_roll_offs(view, recall.history, rng))
    stack = tuple(shuffled(unseen(view.pack.ids("laws"), recall.laws), rng))
    deal = Deal(dice, laws=recall.laws + stack, charters=_charters(view, recall.history, rng))
    cards = [_member_state_card(view, seat, rng) for seat in range(view.players)]
    meps, powers, priorities = zip(*cards, strict=True)
    return evolve(
        lay_out(Setup(players=view.players, rules=view.rules, pack=view.pack, deal=deal)),
        phase=view.phase,
        waiting=view.to_act,
        meps=meps,
        powers=powers,
        priorities=priorities,
        stack=stack,
        agenda=tuple([proposal.law for proposal in view.agenda]),
        scores=view.scores,
        history=Log.of(recall.history),
        parliament=view.parliament,
        commission=view.commission,
        revealed_powers=view.revealed_powers,
        passed=view.passed,
        debate=view.debate,
        ballot=_ballot(view, rng) if view.phase is Phase.COUNCIL else None,
        last_vote=view.last_vote,
        acquis=view.acquis,
        defeated=view.defeated,
        events=view.events,
    )


def _charters(view: View, history: Sequence[Event], rng: Random) -> list[str]:
    """Match seats to charters, so that each would have been paid exactly what it was.

    A charter fits a seat if the two have the same payments, law by law, zeros included. So the
    charters fall into classes that no seat shares, and dealing each class in a random order gives
    every consistent assignment the same chance.
    """
    known = dict(enumerate(view.revealed_charters or ()))
    if view.seat is not None and view.charter is not None:
        known[view.seat] = view.charter
    decided = [event for event in history if isinstance(event, LawEnacted | LawDefeated)]
    free = unseen(view.pack.ids("charters"), known.values())
    fates = [Fate.ENACTED if isinstance(it, LawEnacted) else Fate.DEFEATED for it in decided]
    worths = [
        charter_points(view.pack, event.law, fate)
        for event, fate in zip(decided, fates, strict=True)
    ]
    classes: dict[tuple[int, ...], list[str]] = {}
    for charter in shuffled(free, rng):
        classes.setdefault(tuple([worth[charter] for worth in worths]), []).append(charter)

    dealt = []
    for seat in range(view.players):
        paid = tuple([event.charter_points[seat] for event in decided])
        fitting = [known[seat]] if seat in known else classes.get(paid)
        if not fitting:
            raise SetupError(f"No charter in the pack pays what seat {seat} was paid.")
        dealt.append(fitting.pop())
    return dealt + shuffled(unseen(free, dealt), rng)


def _roll_offs(
    view: View, history: Sequence[Event], rng: Random
) -> Iterator[tuple[str, list[int]]]:
    """Any order of the seats for each roll-off, with a known winner ahead of those it beat."""
    seats = range(view.players)
    results: dict[str, tuple[int, Sequence[int]]] = {}
    for event in history:
        if isinstance(event, CommissionerAppointed) and event.roll_off:
            results[roll_off(event.portfolio)] = event.seat, event.roll_off
        elif isinstance(event, FirstPlayerChosen):
            results["first"] = event.seat, seats
            break
    for name in ("first", *map(roll_off, view.pack.ids("portfolios"))):
        order = shuffled(seats, rng)
        if name in results:
            winner, rivals = results[name]
            best, own = min(map(order.index, rivals)), order.index(winner)
            order[best], order[own] = winner, order[best]
        yield name, order


def _member_state_card(
    view: View, seat: int, rng: Random
) -> tuple[tuple[int, ...], PowerSplit | None, Cards]:
    """A seat's MEPs, power split and priorities: what is known, and random choices for the rest."""
    meps, power, priorities = view.meps[seat], view.powers[seat], view.priorities[seat]
    if seat == view.seat:
        return meps, power, priorities
    if view.phase is not Phase.SETUP:
        return meps, power or pick(POWERS, rng), priorities
    parties = len(view.pack.parties)
    all_steps = parties + 1 + PORTFOLIOS
    taken = pick(range(all_steps), rng) if seat in view.to_act else all_steps
    # Random dividers in the row of MEPs make every way to share them equally likely.
    places = MEPS + parties - 1
    dividers = [-1, *sorted(shuffled(range(places), rng)[: parties - 1]), places]
    meps = tuple([right - left - 1 for left, right in pairwise(dividers)])
    if taken <= parties:
        return meps[:taken], None, ()
    ranked = shuffled(view.pack.ids("portfolios"), rng)[: taken - parties - 1]
    return meps, pick(POWERS, rng), tuple(ranked)


def _ballot(view: View, rng: Random) -> Sealed[Choice]:
    def choose(seat: int) -> Choice:
        return view.vote if view.vote and seat == view.seat else pick(COUNCIL_CHOICES, rng)

    empty: Sealed[Choice] = Sealed.among(range(view.players), view.players)
    return empty.filled(view.committed, choose)
