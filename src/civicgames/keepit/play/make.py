"""Quicker ways to make the values that most moves need. Each does just what its namesake does."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, ParamSpec, TypeVar, cast

from civicgames.core import votes
from civicgames.core.speed import constructor
from civicgames.keepit import actions, business, events, recall

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def reused(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """Give the same frozen value again for the same arguments, among which there is no pack."""
    return cast(Callable[Arguments, T], lru_cache(maxsize=2048)(function))


Bill: Final = reused(business.Bill)
CardDiscarded: Final = reused(events.CardDiscarded)
CardPresented: Final = reused(events.CardPresented)
CardsDrawn: Final = reused(events.CardsDrawn)
Declined: Final = reused(events.Declined)
HandDiscarded: Final = reused(events.HandDiscarded)
LawFlipped: Final = reused(events.LawFlipped)
TermBegan: Final = reused(events.TermBegan)
TermEnded: Final = reused(events.TermEnded)
UsePower: Final = reused(actions.UsePower)
VoteCast: Final = reused(events.VoteCast)
tally: Final = reused(votes.tally)

ConstitutionChanged: Final = constructor(events.ConstitutionChanged)
HandShown: Final = constructor(recall.HandShown)
Motion: Final = constructor(business.Motion)
VoteCalled: Final = constructor(events.VoteCalled)
VoteCounted: Final = constructor(events.VoteCounted)
