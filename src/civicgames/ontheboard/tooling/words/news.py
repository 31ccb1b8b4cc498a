"""What mattered in a move. A law's fate comes with the count or the player that decided it."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import sentences
from civicgames.core.toolkit.minutes import Minutes
from civicgames.ontheboard import events
from civicgames.ontheboard.cards import Pack
from civicgames.ontheboard.tooling.words.sentences import sentence

_ROUTINE = (events.SetupFinished, events.VoteCast, events.LawDrawn, events.TurnSkipped)


def news(minutes: Minutes, pack: Pack, names: Sequence[str]) -> Iterator[str]:
    """One item for each institution's forming, and after that one for each move."""
    happened = [event for event in minutes.events if not isinstance(event, _ROUTINE)]
    if any(isinstance(event, events.ParliamentFormed) for event in happened):
        yield from (sentence(event, pack, names) for event in happened)
    elif happened:
        told = [*_earlier_count(happened, minutes), *happened]
        yield sentences(*(sentence(event, pack, names) for event in told))


def _earlier_count(happened: Sequence[events.Event], minutes: Minutes) -> list[events.Event]:
    """The Parliament's count, for a law that falls there only after the answer on Soft Power."""
    falls = any(
        isinstance(event, events.LawDefeated) and event.stage is events.Stage.PARLIAMENT
        for event in happened
    )
    count = next(minutes.latest(events.ParliamentVoted), None) if falls else None
    return [] if count is None or count in happened else [count]
