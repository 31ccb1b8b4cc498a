"""Cached answers to the questions that moves and views ask again and again.

No rule is decided here.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from civicgames.core.base.cache import cached, cached_fold, cached_lookup, cached_per_owner
from civicgames.core.decks import Cards
from civicgames.core.scoring import Outcome
from civicgames.deckmocracy import scoring
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.cards import Concept, Pack
from civicgames.deckmocracy.events import CardPlayed, CardsDrawn, TrickWon
from civicgames.deckmocracy.options import PLAYERS
from civicgames.deckmocracy.pile import Hands, deal_cards, draw_cards
from civicgames.deckmocracy.state import State

_PLAY_BY_SEAT = [cached_lookup(partial(Play, seat), size=256) for seat in range(max(PLAYERS))]

_Tracker: TypeAlias = tuple[frozenset[str], Callable[[frozenset[str]], scoring.Progress]]
"""An objective's concepts, and a function from those of them that are won to its progress."""


def plays(state: State, seat: int) -> tuple[Play, ...]:
    """A `Play` of each card in the seat's hand."""
    return tuple(map(_PLAY_BY_SEAT[seat], state.hands[seat]))


def _played(seat: int, card: str) -> CardPlayed:
    return CardPlayed(seat=seat, card=card)


card_played = [cached_lookup(partial(_played, seat), size=256) for seat in range(max(PLAYERS))]
"""For each seat, gives the event of its playing a card."""


@cached
def cards_drawn(first: int) -> CardsDrawn:
    """The event of everyone's drawing a card."""
    return CardsDrawn(first=first)


@cached_per_owner
def concepts_by_id(pack: Pack) -> Mapping[str, Concept]:
    """The pack's concepts, under their ids."""
    return {each.id: each for each in pack.concepts}


@cached_per_owner(size=64)
def concepts_wanted(pack: Pack, objectives: Cards) -> Cards:
    """The concepts on these objectives, each as many times as it would score."""
    return tuple([card for each in objectives for card in pack.objective(each).concepts])


@cached_per_owner(size=64)
def progress(pack: Pack, objectives: Cards, won: Cards) -> tuple[scoring.Progress, ...]:
    """How far a side that has won these cards has come with each of its objectives."""
    cards = set(won)
    return tuple([track(concepts & cards) for concepts, track in _trackers(pack, objectives)])


@cached_per_owner(size=64)
def _trackers(pack: Pack, objectives: Cards) -> tuple[_Tracker, ...]:
    return tuple([_tracker(pack, each) for each in objectives])


@cached_per_owner(size=256)
def _tracker(pack: Pack, card: str) -> _Tracker:
    objective = pack.objective(card)
    track = cached_lookup(partial(scoring.progress, objective), size=64)
    return frozenset(objective.concepts), track


def by_size(pack: Pack, objectives: Iterable[str]) -> dict[int, list[str]]:
    """These objectives, in their order, grouped by their numbers of concepts."""
    sizes, groups = _sizes(pack), defaultdict(list)
    for card in objectives:
        groups[sizes[card]].append(card)
    return groups


@cached_per_owner
def _sizes(pack: Pack) -> Mapping[str, int]:
    return {each.id: len(each.concepts) for each in pack.objectives}


def cards_received(state: State) -> Hands:
    """Every card that each seat has been dealt or has drawn, in the order that they came."""
    setup = state.setup

    def extend(so_far: tuple[Hands, Cards] | None, new: Sequence[TrickWon]) -> tuple[Hands, Cards]:
        received, pile = so_far or deal_cards(setup.deal["concepts"], setup.players)
        for trick in new:
            received, pile = draw_cards(received, pile, trick.seat)
        return received, pile

    return cached_fold(setup, "received", state.tricks, extend)[0]


def final_outcome(state: State) -> Outcome | None:
    """The outcome of a finished game, worked out once for all its views."""
    return cached_fold(state.setup, "outcome", state.tricks, lambda *_: scoring.outcome(state))
