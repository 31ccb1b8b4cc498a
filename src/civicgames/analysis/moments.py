"""The few moves that mattered most, and why."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from typing import Final

from civicgames.analysis import leads
from civicgames.analysis.facts import BrokenPromise, LastMove, OwnSentence, StandIn
from civicgames.analysis.findings import Moment
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import sentences
from civicgames.core.toolkit.story import Fact

MOST_MOMENTS: Final = 5


def moments(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Moment]:
    """In the order of play. A move that mattered in several ways has each reason."""
    by_step: dict[int, list[Fact]] = {}
    for fact in _candidates(reading, broken):
        if fact.step in by_step or len(by_step) < MOST_MOMENTS:
            by_step.setdefault(fact.step, []).append(fact)
    if not by_step and not reading.seen.stopped:
        by_step[reading.last_step] = [LastMove(step=reading.last_step)]
    for step, facts in sorted(by_step.items()):
        if step in reading.seen.stand_ins:
            facts.append(StandIn(step=step, seats=reading.seen.stand_ins[step]))
        yield Moment(
            step=step,
            when=reading.when(step),
            what=reading.headline(step),
            why=reading.voice(sentences(*map(reading.reason, facts))),
            facts=tuple(facts),
        )


def _candidates(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Fact]:
    """The weightiest first."""
    lasting = leads.lasting_lead(reading) or leads.shared_win(reading)
    if lasting and reading.keeps_score and not leads.is_a_head_start(reading, lasting):
        yield lasting
    offered = (
        own if isinstance(own, Fact) else OwnSentence(step=own[0], text=reading.voice(own[1]))
        for own in reading.own.turning_points(reading.story)
    )
    turning_points = list(islice(filterfalse(reading.was_made_for, offered), 2))
    yield from turning_points
    yield from [each for each in broken if each.decisive][-1:]
    explained = {each.step for each in turning_points}
    yield from (each for each in leads.largest_swing(reading) if each.step not in explained)
    yield from islice(leads.passing_leads(reading), 2)
