"""Quick constructors for the values that most moves make. Each does just what its class does."""

from typing import Final

from civicgames.core.base.speed import constructor
from civicgames.keepit import business, events, recall

Bill: Final = constructor(business.Bill)
CardDiscarded: Final = constructor(events.CardDiscarded)
CardPresented: Final = constructor(events.CardPresented)
CardsDrawn: Final = constructor(events.CardsDrawn)
ConstitutionChanged: Final = constructor(events.ConstitutionChanged)
Declined: Final = constructor(events.Declined)
HandDiscarded: Final = constructor(events.HandDiscarded)
HandShown: Final = constructor(recall.HandShown)
LawFlipped: Final = constructor(events.LawFlipped)
Motion: Final = constructor(business.Motion)
TermBegan: Final = constructor(events.TermBegan)
TermEnded: Final = constructor(events.TermEnded)
VoteCalled: Final = constructor(events.VoteCalled)
VoteCast: Final = constructor(events.VoteCast)
VoteCounted: Final = constructor(events.VoteCounted)
