"""The few moves that mattered most, and why."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from civicgames.analysis import leads
from civicgames.analysis.facts import BrokenPromise, LastMove, OwnSentence
from civicgames.analysis.findings import Moment
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import sentences
from civicgames.core.toolkit.story import Fact

MOST_MOMENTS: Final = 5


def moments(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Moment]:
    """In the order of play. A move that mattered in several ways has each reason."""
    by_step: dict[int, list[Fact]] = {}
    for fact in list(_candidates(reading, broken)) or [LastMove(step=reading.last_step)]:
        if fact.step in by_step or len(by_step) < MOST_MOMENTS:
            by_step.setdefault(fact.step, []).append(fact)
    for step, facts in sorted(by_step.items()):
        yield Moment(
            step=step,
            when=reading.when(step),
            what=reading.narrator.headline(reading.seen.views[step].events),
            why=reading.voice(sentences(*(fact.reason(reading) for fact in facts))),
            facts=tuple(facts),
        )


def _candidates(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Fact]:
    """The weightiest first."""
    lasting = leads.lasting_lead(reading) or leads.shared_win(reading)
    if lasting and reading.keeps_score and not leads.is_a_head_start(reading, lasting):
        yield lasting
    turning_points = [
        own if isinstance(own, Fact) else OwnSentence(step=own[0], text=reading.voice(own[1]))
        for own in islice(reading.own.turning_points(reading.story), 2)
    ]
    yield from turning_points
    yield from [each for each in broken if each.decisive][-1:]
    explained = {each.step for each in turning_points}
    yield from (each for each in leads.largest_swing(reading) if each.step not in explained)
    yield from islice(leads.passing_leads(reading), 2)
