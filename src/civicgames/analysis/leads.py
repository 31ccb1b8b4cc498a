"""Who was ahead when, and which move changed the scores most."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from civicgames.analysis.facts import LargestSwing, LastingLead, PassingLead, SharedWin
from civicgames.analysis.findings import Scoreboard
from civicgames.analysis.reading import Reading
from civicgames.core.scoring import leaders


class _Lead(NamedTuple):
    """A contender went ahead alone at a step, with a score."""

    step: int
    contender: int
    score: int


def lasting_lead(reading: Reading) -> LastingLead | None:
    """The move from which the winner led alone to the end."""
    leads = _leads(reading)
    if not leads or _sole_leader(reading, reading.played_scores[-1]) is None:
        return None
    last = leads[-1]
    if reading.seats_of([last.contender])[0] not in reading.seen.outcome.winners:
        return None  # The count at a stop put another ahead.
    return LastingLead(
        step=last.step,
        seats=reading.seats_of([last.contender]),
        with_the_last_move=last.step == reading.last_step,
        stopped=reading.seen.stopped,
    )


def shared_win(reading: Reading) -> SharedWin | None:
    """A tie between winners who are known to be rivals. Several winners could also be a team."""
    winners = reading.seen.outcome.winners
    are_rivals = reading.own.contenders or reading.own.has_no_teams

    def is_theirs(board: Scoreboard) -> bool:
        return leaders(board.scores, range(len(board.scores))) == winners

    level = list(takewhile(is_theirs, reversed(reading.played_scores)))
    if (
        are_rivals
        and level
        and not reading.seen.stopped
        and len(reading.contenders_of(winners)) > 1
    ):
        return SharedWin(step=level[-1].step, seats=winners)
    return None


def is_a_head_start(reading: Reading, lead: LastingLead | SharedWin) -> bool:
    """Whether a lead was there from the start, or came from scoring first and with little."""
    opening = reading.played_scores[:2][-1]
    is_little = not _is_much(reading, max(opening.scores))
    return lead.step == 0 or (lead.step == opening.step and is_little)


def passing_leads(reading: Reading) -> Iterator[PassingLead]:
    """The leads that changed hands late in the game and were lost again, the latest first."""
    is_held = _sole_leader(reading, reading.played_scores[-1]) is not None
    leads = _leads(reading)[: -1 if is_held else None]
    for before, lead in reversed(list(pairwise(leads))):
        if lead.contender != before.contender and _is_much(reading, lead.score):
            yield PassingLead(step=lead.step, seats=reading.seats_of([lead.contender]))


def largest_swing(reading: Reading) -> Iterator[LargestSwing]:
    """The one move that changed the scores most, unless it changed them all alike."""
    swings = {
        after.step: [
            new - old
            for old, new in zip(_scores(reading, before), _scores(reading, after), strict=True)
        ]
        for before, after in pairwise(reading.played_scores)
    }
    sizes = {step: sum(map(abs, changes)) for step, changes in swings.items()}
    most = max(sizes.values(), default=0)
    largest = [step for step, size in sizes.items() if size == most]
    if reading.keeps_score and most > 1 and len(largest) == 1:
        changes = swings[largest[0]]
        if len(set(changes)) > 1:
            seats = reading.seats_of(number for number, change in enumerate(changes) if change)
            yield LargestSwing(step=largest[0], seats=seats, points=most)


def _leads(reading: Reading) -> list[_Lead]:
    """There are none unless the game keeps score, and the highest score is what wins it."""
    outcome = reading.seen.outcome
    winning_scores = {outcome.scores[seat] for seat in outcome.winners}
    if not reading.keeps_score or winning_scores != {max(outcome.scores)}:
        return []
    leads, before = [], None
    for board in reading.played_scores:
        leader = _sole_leader(reading, board)
        if leader is not None and leader != before:
            leads.append(_Lead(board.step, leader, max(board.scores)))
        before = leader
    return leads


def _is_much(reading: Reading, score: int) -> bool:
    """Whether a score is more than half of the winning one."""
    return 2 * score > max(reading.seen.outcome.scores)


def _scores(reading: Reading, board: Scoreboard) -> list[int]:
    return [board.scores[each.seats[0]] for each in reading.sides]


def _sole_leader(reading: Reading, board: Scoreboard) -> int | None:
    scores = _scores(reading, board)
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
