"""A whole game that fits one seat's memory: a deal that agrees with it, replayed."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.bases import recall_of
from civicgames.core.deal import Deal
from civicgames.core.setup import Setup
from civicgames.core.turns import clockwise
from civicgames.core.votes import Choice
from civicgames.keepit.actions import Action, Vote
from civicgames.keepit.dealing import lay_out
from civicgames.keepit.events import CardPresented, CardsDrawn, HandDiscarded
from civicgames.keepit.knowledge.tracing import trace
from civicgames.keepit.recall import (
    FACEDOWN_MOVES,
    CardUnseen,
    HandSeen,
    Memory,
    Recall,
    TotalsSeen,
)
from civicgames.keepit.rules import apply
from civicgames.keepit.state import State
from civicgames.keepit.view import View


def sample_state(view: View, rng: Random) -> State:
    """A random state that the owner of a recall view cannot tell from the real one."""
    (state,) = deque((it for it in replay(view, rng) if isinstance(it, State)), maxlen=1)
    known = {choice.seat: choice for choice in view.choices}
    for _ in view.committed:
        seat = next(seat for seat in state.waiting if seat in view.committed)
        state = apply(state, known.get(seat) or pick(state.moves[seat], rng))
    return state


def replay(view: View, rng: Random) -> Iterator[Memory | State]:
    """A game that fits a recall view: its first state, then each memory and the states after it."""
    recall: Recall = recall_of(view, View)
    order, hidden = trace(view, recall.memories, rng)
    others = shuffled(clockwise(recall.first, view.players)[1:], rng)
    deal = Deal(laws=order, first=[recall.first, *others])
    state = lay_out(Setup(view.players, view.rules, view.pack, deal))
    yield state

    cards, ready = iter(hidden), dict[int, Action]()
    for memory in recall.memories:
        yield memory
        for move in _moves(memory, state, view.seat, cards, rng):
            ready[move.seat] = move
        while state.waiting and state.waiting[0] in ready:  # A roll call has an order of its own.
            state = apply(state, ready.pop(state.waiting[0]))
            yield state


def _moves(
    memory: Memory, state: State, viewer: int | None, cards: Iterator[str], rng: Random
) -> Sequence[Action]:
    """The moves that could lie behind a memory."""
    if isinstance(memory, CardPresented | CardsDrawn | HandDiscarded | HandSeen):
        return ()
    if isinstance(memory, CardUnseen):
        return [FACEDOWN_MOVES[memory.purpose](memory.seat, next(cards))]
    if not isinstance(memory, TotalsSeen):
        return [memory]
    tally = memory.tally
    totals = {Choice.YES: tally.yes, Choice.NO: tally.no, Choice.ABSTAIN: tally.abstain}
    if state.motion is None or not any(totals.values()):  # Nobody had a vote.
        return ()
    weights, votes = state.motion.weights, []
    if viewer is not None and memory.own is not None:
        totals[memory.own] -= weights[viewer]
        votes.append(Vote(viewer, memory.own))
    voters = [(seat, weights[seat]) for seat in shuffled(state.waiting, rng) if seat != viewer]
    return votes + (_votes_for(totals, voters, rng) or [])


def _votes_for(
    totals: dict[Choice, int], voters: Sequence[tuple[int, int]], rng: Random
) -> list[Vote] | None:
    """Votes by these seats, of these weights, that add up to the totals."""
    if not voters:
        return []
    seat, weight = voters[0]
    for choice in shuffled([each for each in totals if totals[each] >= weight], rng):
        rest = _votes_for(totals | {choice: totals[choice] - weight}, voters[1:], rng)
        if rest is not None:
            return [Vote(seat, choice), *rest]
    return None
