"""Quicker ways to make the values that most moves need. Each does just what its namesake does."""

from collections.abc import Callable
from typing import Final, ParamSpec, TypeVar

from civicgames.core import votes
from civicgames.core.base.cache import cached
from civicgames.core.base.speed import constructor
from civicgames.keepit import business, events, recall

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def reused(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """Give the same frozen value again for the same arguments, among which there is no pack."""
    return cached(function, size=2048)


Declined: Final = reused(events.Declined)
TermEnded: Final = reused(events.TermEnded)
VoteCast: Final = reused(events.VoteCast)
tally: Final = reused(votes.tally)

Bill: Final = constructor(business.Bill)
CardDiscarded: Final = constructor(events.CardDiscarded)
CardPresented: Final = constructor(events.CardPresented)
CardsDrawn: Final = constructor(events.CardsDrawn)
ConstitutionChanged: Final = constructor(events.ConstitutionChanged)
HandDiscarded: Final = constructor(events.HandDiscarded)
HandShown: Final = constructor(recall.HandShown)
LawFlipped: Final = constructor(events.LawFlipped)
Motion: Final = constructor(business.Motion)
TermBegan: Final = constructor(events.TermBegan)
VoteCalled: Final = constructor(events.VoteCalled)
VoteCounted: Final = constructor(events.VoteCounted)
