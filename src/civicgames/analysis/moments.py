"""The few moves that mattered most, and why."""

from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse, islice, zip_longest
from typing import Final

from civicgames.analysis import leads
from civicgames.analysis.estimates import Decision, Estimates, TurningPoint, WhatIf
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
        yield moment(reading, step, facts)


def moment(reading: Reading, step: int, facts: Sequence[Fact]) -> Moment:
    """The moment of some facts about one step. It says so if they tell of a stand-in's move.

    A contender's chances are given once, since two estimates of them would differ a little.
    """
    told = [each.affected for each in facts if isinstance(each, WhatIf)]
    told += [each.seats for each in facts if isinstance(each, Decision)]
    facts = [each for each in facts if not (isinstance(each, TurningPoint) and each.seats in told)]
    if step in reading.seen.stand_ins and not any(isinstance(each, WhatIf) for each in facts):
        facts = [*facts, StandIn(step=step, seats=reading.seen.stand_ins[step])]
    return Moment(
        step=step,
        when=reading.when(step),
        what=reading.headline(step),
        why=reading.voice(sentences(*map(reading.reason, facts))),
        facts=tuple(facts),
    )


def _of_the_review(review: Estimates) -> Iterator[Fact]:
    """Its weightiest decision, turning point and what-if; then the next of each, and so on."""
    ranked: list[Sequence[Fact]] = [
        sorted((it for it in review.moves if it.verdict), key=lambda it: -abs(it.loss)),
        sorted(review.turning_points, key=lambda it: it.before - it.after),
        sorted(review.what_ifs, key=lambda it: -abs(it.otherwise - it.chance)),
    ]
    return filter(None, chain.from_iterable(zip_longest(*ranked)))


def _candidates(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Fact]:
    """The weightiest first. A review's chances take the place of lesser changes in the scores."""
    reviewed = list(_of_the_review(reading.seen.review)) if reading.seen.review else []
    yield from reviewed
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
    if reviewed:
        return
    explained = {each.step for each in turning_points}
    yield from (each for each in leads.largest_swing(reading) if each.step not in explained)
    yield from islice(leads.passing_leads(reading), 2)
