"""A whole game that fits one seat's memory: a deal that agrees with it, replayed.

All but the hidden cards and votes come out the same in every replay. So that much is cached as an
outline, and a sample fills it in and replays only the last moves.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from civicgames.core.base.cache import cached_fold
from civicgames.core.base.chance import pick, shuffled
from civicgames.core.bases import recall_of
from civicgames.core.deal import Deal
from civicgames.core.setup import Setup
from civicgames.core.turns import clockwise
from civicgames.keepit.actions import Action, Vote
from civicgames.keepit.cards import Pack
from civicgames.keepit.dealing import lay_out
from civicgames.keepit.events import CardPresented, CardsDrawn, HandDiscarded
from civicgames.keepit.knowledge.ballots import votes_behind
from civicgames.keepit.knowledge.outlines import Outline, filled_in, outline_of
from civicgames.keepit.knowledge.tracing import trace
from civicgames.keepit.options import Rules
from civicgames.keepit.play.flow import OPEN_MOVES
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

_NO_MOVES = (CardPresented, CardsDrawn, HandDiscarded, HandSeen)
"""The memories of what followed from a move."""


def sample_state(view: View, rng: Random) -> State:
    """A random state that the owner of a recall view cannot tell from the real one."""
    recall: Recall = recall_of(view, View)
    setup, hidden = _dealt(view, recall, rng)
    memories, cards = recall.memories, iter(hidden)
    places = reversed(range(len(memories)))
    last = next((place for place in places if type(memories[place]) in OPEN_MOVES), None)
    if last is None:
        state = lay_out(setup)
    else:
        outline = _outline(setup, view.seat, memories[:last], hidden)
        memories = memories[last:]
        state = filled_in(outline, setup, view.seat, cards, memories[0], rng)
    for item in _played(state, memories, view.seat, cards, rng):
        if type(item) is State:
            state = item

    known = {choice.seat: choice for choice in view.choices}
    for _ in view.committed:
        seat = next(seat for seat in state.waiting if seat in view.committed)
        state = apply(state, known.get(seat) or pick(state.moves[seat], rng))
    return state


def replay(view: View, rng: Random) -> Iterator[Memory | State]:
    """A game that fits a recall view: its first state, then each memory and the states after it."""
    recall: Recall = recall_of(view, View)
    setup, hidden = _dealt(view, recall, rng)
    state = lay_out(setup)
    yield state
    yield from _played(state, recall.memories, view.seat, iter(hidden), rng)


def _dealt(view: View, recall: Recall, rng: Random) -> tuple[Setup[Rules, Pack], list[str]]:
    """A setup that fits the recall, and the card behind each `CardUnseen` in it."""
    order, hidden = trace(view, recall.memories, rng)
    others = shuffled(clockwise(recall.first, view.players)[1:], rng)
    deal = Deal(laws=order, first=[recall.first, *others])
    return Setup(view.players, view.rules, view.pack, deal), hidden


def _outline(
    setup: Setup[Rules, Pack], viewer: int | None, memories: tuple[Memory, ...], hidden: list[str]
) -> Outline:
    """The outline after these memories. It goes on from the seat's last, if that came earlier."""

    def extend(earlier: Outline | None, added: Sequence[Any]) -> Outline:
        if earlier and not added:
            return earlier
        cards, rng = iter(hidden), Random(0)  # What this draws is no part of an outline.
        if earlier:
            start = filled_in(earlier, setup, viewer, cards, added[0], rng)
        else:
            start, added = lay_out(setup), added[1:]
        states = [it for it in _played(start, added, viewer, cards, rng) if type(it) is State]
        return outline_of(start, states, earlier)

    beginning = setup.players, setup.rules, setup.deal["first"][0]
    return cached_fold(setup.pack, viewer, (beginning, *memories), extend)


def _played(
    state: State, memories: Sequence[Memory], viewer: int | None, cards: Iterator[str], rng: Random
) -> Iterator[Memory | State]:
    """Each memory, and the states after the moves that could lie behind it."""
    ready: dict[int, Action] = {}
    for memory in memories:
        yield memory
        if isinstance(memory, _NO_MOVES):
            continue
        if isinstance(memory, CardUnseen):
            ready[memory.seat] = FACEDOWN_MOVES[memory.purpose](memory.seat, next(cards))
        elif not isinstance(memory, TotalsSeen):
            ready[memory.seat] = memory
        elif state.motion and memory.tally.yes + memory.tally.no + memory.tally.abstain:
            votes = votes_behind(memory, state.motion.weights, viewer, rng)
            ready |= {seat: Vote(seat, choice) for seat, choice in enumerate(votes) if choice}
        while state.waiting and state.waiting[0] in ready:  # A roll call has an order of its own.
            state = apply(state, ready.pop(state.waiting[0]))
            yield state
