"""Every vote but an election, as data."""

from collections.abc import Iterator

from civicgames.core.toolkit.minutes import Minutes, VoteRecord, one_seat_each
from civicgames.keepit.business import Motion, Question
from civicgames.keepit.events import CardPresented, VoteCounted


def votes_counted(minutes: Minutes) -> Iterator[VoteRecord]:
    """The votes that the last move ended. A `question` is the value of a `Question`."""
    for event in minutes.events:
        if isinstance(event, VoteCounted):
            motion = event.motion
            choices = event.votes or (None,) * len(motion.weights)
            yield VoteRecord(
                step=minutes.step,
                question=motion.question.value,
                card=motion.card,
                proposers=(_proposer(motion, minutes),),
                voters=one_seat_each(len(choices)),
                choices=choices,
                weights=tuple(
                    None if choice is None else weight
                    for choice, weight in zip(choices, motion.weights, strict=True)
                ),
                tally=event.tally,
                passed=event.tally.passed,
            )


def _proposer(motion: Motion, minutes: Minutes) -> int:
    """The owner of a presented card, who in the variant is not the President; else the mover."""
    if motion.question not in (Question.CARD, Question.OVERRIDE):
        return motion.mover
    return next(it.owner for it in minutes.latest(CardPresented) if it.card == motion.card)
