"""Who kept their word. A pledge is its team's, since any member may cast the team's vote."""

from collections import Counter
from collections.abc import Iterator, Sequence

from civicgames.analysis.facts import BrokenPromise
from civicgames.analysis.findings import CloseVote, PromiseCount
from civicgames.analysis.reading import Reading
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.pledges import is_about
from civicgames.talk import Promise, PromiseStatus, debated


def counts(reading: Reading) -> Iterator[PromiseCount]:
    """What became of each contender's promises; nothing if none was heard."""
    if not reading.seen.promises:
        return
    for number, contender in enumerate(reading.contenders):
        made = [each for each in reading.seen.promises if each.pledge.seat in contender.seats]
        ended = Counter(each.status for each in made)
        yield PromiseCount(
            contender=number,
            made=len(made),
            kept=ended[PromiseStatus.KEPT],
            broken=ended[PromiseStatus.BROKEN],
            void=ended[PromiseStatus.VOID],
            unknown=ended[PromiseStatus.UNKNOWN],
            whispered=sum(each.pact in reading.seen.whispered for each in made),
        )


def broken(reading: Reading, close: Sequence[CloseVote]) -> list[BrokenPromise]:
    """The broken promises, in the order in which they were broken. Like ones are told once."""
    promises = (each for each in reading.seen.promises if each.status is PromiseStatus.BROKEN)
    facts = dict.fromkeys(_breach(reading, each, close) for each in promises)
    return sorted(facts, key=lambda each: each.step)


def _breach(reading: Reading, promise: Promise, close: Sequence[CloseVote]) -> BrokenPromise:
    assert promise.settled is not None
    pledge, vote = promise.pledge, _vote_concerned(reading, promise, promise.settled)
    (breaker,) = reading.contenders_of([pledge.seat])
    could_turn = any(each.vote == vote and breaker in each.deciders for each in close)
    decisive = vote is not None and could_turn and vote.passed != (pledge.choice == "yes")
    return BrokenPromise(
        step=min(promise.settled, vote.step) if vote and decisive else promise.settled,
        seats=reading.seats_of([breaker]),
        choice=pledge.choice,
        card=vote.card if vote and vote.card else pledge.card,
        proposer=pledge.proposer,
        whispered=promise.pact in reading.seen.whispered,
        decisive=decisive,
    )


def _vote_concerned(reading: Reading, promise: Promise, settled: int) -> VoteRecord | None:
    """The pledged vote, which may be counted before or after the move that settled the promise."""
    views = reading.seen.views[settled - 1 : settled + 1]
    on_the_table = {card for view in views for card in debated(reading.seen.game, view)}
    for vote in reading.card_votes:
        is_due = vote.step > promise.step and (vote.step == settled or vote.card in on_the_table)
        if is_due and is_about(promise.pledge, vote.card, vote.proposers):
            return vote
    return None
