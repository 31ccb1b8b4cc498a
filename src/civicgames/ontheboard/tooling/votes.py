"""The Council's votes as data."""

from collections.abc import Iterator

from civicgames.core.minutes import ON_A_CARD, Minutes, VoteRecord, one_seat_each
from civicgames.ontheboard.events import CouncilVoted, LawSubmitted


def votes_counted(minutes: Minutes) -> Iterator[VoteRecord]:
    """The Council's vote, if the last move ended one. Hard Power is in its tally's tie-break."""
    for event in minutes.events:
        if isinstance(event, CouncilVoted):
            yield VoteRecord(
                step=minutes.step,
                question=ON_A_CARD,
                card=event.law,
                proposers=(next(minutes.latest(LawSubmitted)).seat,),
                voters=one_seat_each(len(event.votes)),
                choices=event.votes,
                weights=(1,) * len(event.votes),
                tally=event.tally,
                passed=event.tally.passed,
            )
