"""Who kept their word. A pledge is its team's, since any member may cast the team's vote."""

from collections import Counter
from collections.abc import Iterator

from civicgames.analysis.ballots import could_turn
from civicgames.analysis.facts import BrokenPromise
from civicgames.analysis.findings import PromiseCount
from civicgames.analysis.reading import Reading
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.pledges import is_about
from civicgames.talk import Pledge, Promise, PromiseStatus, debated


def counts(reading: Reading) -> Iterator[PromiseCount]:
    """What became of each contender's promises; nothing if none was heard."""
    if not reading.seen.promises:
        return
    for number in range(len(reading.contenders)):
        made = [each for each in reading.seen.promises if _maker(reading, each) == number]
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


def broken(reading: Reading) -> list[BrokenPromise]:
    """The broken promises, in the order in which they were broken. Like ones are told once."""
    promises = (each for each in reading.seen.promises if each.status is PromiseStatus.BROKEN)
    facts = dict.fromkeys(_breach(reading, each) for each in promises)
    return sorted(facts, key=lambda each: each.step)


def _maker(reading: Reading, promise: Promise) -> int:
    return reading.holder(promise.pledge.seat, reading.seen.made_in[promise.pact])


def _breach(reading: Reading, promise: Promise) -> BrokenPromise:
    assert promise.settled is not None
    pledge, vote = promise.pledge, _vote_concerned(reading, promise, promise.settled)
    decisive = vote is not None and _turned(reading, vote, pledge)
    return BrokenPromise(
        step=min(promise.settled, vote.step) if vote and decisive else promise.settled,
        seats=reading.seats_of([_maker(reading, promise)]),
        choice=pledge.choice,
        card=vote.card if vote and vote.card else pledge.card,
        proposer=pledge.proposer,
        whispered=promise.pact in reading.seen.whispered,
        decisive=decisive,
    )


def _turned(reading: Reading, vote: VoteRecord, pledge: Pledge) -> bool:
    """Whether a vote would have gone the other way, had a pledge been kept."""
    return vote.passed != (pledge.choice == "yes") and any(
        pledge.seat in seats and vote.choices[voter] and could_turn(reading, vote, voter)
        for voter, seats in enumerate(vote.voters)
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
