"""The few moves that mattered most, and why."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Final

from civicgames.analysis.findings import CloseVote, Moment, Scoreboard
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.toolkit.pledges import is_about
from civicgames.talk import Promise, PromiseStatus

say = Phrasebook("debrief")

MOST_MOMENTS: Final = 5


def moments(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Moment]:
    """In the order of play. A move that mattered in several ways has each reason."""
    reasons: dict[int, list[str]] = {}
    for step, why in _candidates(reading, close):
        if step in reasons or len(reasons) < MOST_MOMENTS:
            reasons.setdefault(step, []).append(why)
    for step, whys in sorted(reasons.items()) or [(reading.last_step, [say("It ended the game.")])]:
        yield Moment(
            step=step,
            when=reading.when(step),
            what=reading.narrator.headline(reading.seen.views[step].events),
            why=reading.voice(sentences(*dict.fromkeys(whys))),
        )


def lasting_lead(reading: Reading) -> tuple[int, int] | None:
    """The step from which one contender led alone to the end, and that contender."""
    if not reading.keeps_score or _sole_leader(reading, reading.scoreboards[-1]) is None:
        return None
    return _lead_changes(reading)[-1]


def _candidates(reading: Reading, close: Sequence[CloseVote]) -> Iterator[tuple[int, str]]:
    """Steps with a reason, the weightiest first."""
    lasting = lasting_lead(reading)
    if lasting:
        step, leader = lasting[0], reading.named([lasting[1]])
        if step == reading.last_step:
            yield step, say("{player} takes the lead at the very end.", player=leader)
        else:
            yield step, say("From here, {player} leads to the end.", player=leader)
    yield from islice(reading.own.turning_points(reading.story), 2)
    for promise in islice(_decisive_betrayals(reading, close), 1):
        assert promise.settled is not None
        breaker = reading.voice.names[promise.pledge.seat]
        why = say("{player} breaks a promise, and that decides the vote.", player=breaker)
        yield promise.settled, why
    if not reading.keeps_score:
        return
    yield from _largest_swing(reading)
    for step, contender in reversed(_lead_changes(reading)[: -1 if lasting else None]):
        yield step, say("{player} takes the lead.", player=reading.named([contender]))


def _sole_leader(reading: Reading, board: Scoreboard) -> int | None:
    scores = [board.scores[each.seats[0]] for each in reading.contenders]
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def _lead_changes(reading: Reading) -> list[tuple[int, int]]:
    """Each step at which a contender went ahead alone."""
    leaders = [(board.step, _sole_leader(reading, board)) for board in reading.scoreboards]
    return [
        (step, leader)
        for (_, before), (step, leader) in pairwise([(0, None), *leaders])
        if leader is not None and leader != before
    ]


def _largest_swing(reading: Reading) -> Iterator[tuple[int, str]]:
    """The move that changed the scores most, if any stands out."""
    swings = {
        after.step: [
            after.scores[it.seats[0]] - before.scores[it.seats[0]] for it in reading.contenders
        ]
        for before, after in pairwise(reading.scoreboards)
    }
    sizes = {step: sum(map(abs, changes)) for step, changes in swings.items()}
    if sizes and max(sizes.values()) > 1:
        step = max(reversed(sizes), key=sizes.__getitem__)
        changes = zip(reading.contenders, swings[step], strict=True)
        listed = joined(", ", (f"{each.name} {change:+}" for each, change in changes if change))
        yield step, say("No move changes the scores more: {changes}.", changes=listed)


def _decisive_betrayals(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Promise]:
    """Broken promises that would have turned a vote if they had been kept, the latest first."""
    for promise in reversed(reading.seen.promises):
        if promise.status is PromiseStatus.BROKEN:
            pledge, (breaker,) = promise.pledge, reading.contenders_of([promise.pledge.seat])
            if any(
                each.vote.step == promise.settled
                and is_about(pledge, each.vote.card, each.vote.proposers)
                and breaker in each.deciders
                and each.vote.passed != (pledge.choice == "yes")
                for each in close
            ):
                yield promise
