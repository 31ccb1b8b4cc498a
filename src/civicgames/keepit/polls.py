"""The mechanics of one vote. Each depends on few values, so its answers are remembered."""

from typing import Final, TypeAlias

from civicgames.core.quick import maker
from civicgames.core.reuse import made, news, remembered
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.core.votes import MAJORITY, Choice, Tally, Threshold, tally
from civicgames.keepit.actions import Action, Vote
from civicgames.keepit.business import Motion
from civicgames.keepit.constitution import Ballot
from civicgames.keepit.events import VoteCalled, VoteCast

Seats: TypeAlias = tuple[int, ...]
Papers: TypeAlias = tuple[tuple[Action, ...], ...]
"""Each seat's ways to vote."""
Poll: TypeAlias = tuple[Motion, Sealed[Choice], Seats, Papers, tuple[VoteCalled]]
"""A motion, its empty box, who may vote first, their papers, and the announcement."""

_ROLL_CALL = Ballot.ROLL_CALL
_vote_called, vote_cast = maker(VoteCalled), news(VoteCast)


def poll(motion: Motion) -> Poll:
    """All that it takes to put a motion to those who have a vote."""
    aloud = motion.ballot is _ROLL_CALL
    box, papers = _booth(motion.weights, motion.mover if aloud else 0, motion.abstaining)
    waiting = box.waiting[:1] if aloud else box.waiting
    return motion, box, waiting, papers, (_vote_called(motion=motion),)


@remembered
def _booth(weights: tuple[int, ...], first: int, abstaining: bool) -> tuple[Sealed[Choice], Papers]:
    """An empty box for the voters, from `first` clockwise, and their papers."""
    seats = range(len(weights))
    voters = [seat for seat in clockwise(first, len(seats)) if weights[seat]]
    choices = [choice for choice in Choice if abstaining or choice is not Choice.ABSTAIN]
    papers = tuple(tuple(made(Vote, seat, choice) for choice in choices) for seat in seats)
    return Sealed.among(voters, len(seats)), papers


def cast(
    box: Sealed[Choice], ballot: Ballot, seat: int, choice: Choice
) -> tuple[Sealed[Choice], Seats, tuple[VoteCast]]:
    """The box with one more vote in it, who may vote next, and what the table learns."""
    box = box.commit(seat, choice)
    if ballot is _ROLL_CALL:
        return box, box.waiting[:1], vote_cast(seat, choice)
    return box, box.waiting, vote_cast(seat, None)


cast_again = remembered(cast)
FEW_SEATS: Final = 6
"""At a larger table the same box seldom comes again, and `cast_again` is slower than `cast`."""


@remembered
def result(
    votes: tuple[Choice | None, ...], weights: tuple[int, ...], threshold: Threshold | None
) -> Tally:
    """Count the votes. `None` is a simple majority, which is then quicker to look up."""
    return tally(votes, threshold or MAJORITY, weights=weights)
