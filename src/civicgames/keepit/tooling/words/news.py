"""What mattered in a move, with the vote or the power that brought it about."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import sentences
from civicgames.core.toolkit.minutes import Minutes
from civicgames.keepit import events
from civicgames.keepit.business import Question
from civicgames.keepit.cards import Pack
from civicgames.keepit.events import Event, Fate
from civicgames.keepit.tooling.words.sentences import sentence

_ROUTINE = (
    events.ActionAllowed,
    events.CardHandedIn,
    events.CardsDrawn,
    events.CostPaid,
    events.Declined,
    events.HandInsDiscarded,
    events.VotersPicked,
)


def news(minutes: Minutes, pack: Pack, names: Sequence[str]) -> Iterator[str]:
    """One item for what the move did, and one for each term that then began."""
    item: list[Event] = []
    for event in filter(_matters, minutes.events):
        if isinstance(event, events.TermBegan) and item:
            yield sentences(*(sentence(each, pack, names) for each in item))
            item = []
        cause = _cause(event, minutes)
        item += [event] if cause is None or cause in item else [cause, event]
    if item:
        yield sentences(*(sentence(each, pack, names) for each in item))


def _matters(event: Event) -> bool:
    match event:
        case events.VoteCast():
            return event.choice is not None
        case events.VoteCalled():
            return event.motion.question is not Question.CARD
        case events.TermEnded():
            return event.law is not None
    return not isinstance(event, _ROUTINE)


def _cause(event: Event, minutes: Minutes) -> Event | None:
    """What decided a card's fate. It may have come some moves earlier."""
    match event:
        case events.LawPassed(decreed=False) | events.CardDiscarded(fate=Fate.REJECTED):
            return next(it for it in minutes.latest(events.VoteCounted) if _is_on(it, event.card))
        case events.CardDiscarded(fate=Fate.LAPSED):
            return None
        case events.LawPassed() | events.CardDiscarded() | events.LawSeized():
            return next(minutes.latest(events.PowerUsed), None)
    return None


def _is_on(count: events.VoteCounted, card: str) -> bool:
    return count.motion.card == card and count.motion.question in (Question.CARD, Question.OVERRIDE)
