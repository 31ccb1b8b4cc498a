"""How a vote is called, cast and counted.

On a card the clauses combine in one order: the franchise, then the weights, then the threshold.
The veto comes after that. All are read when the vote is called, and hold until it is counted.
"""

from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.core.votes import Choice, Threshold
from civicgames.keepit.actions import Vote
from civicgames.keepit.business import Motion, Question
from civicgames.keepit.laws.constitution import Ballot, laws_behind
from civicgames.keepit.play import franchise, make
from civicgames.keepit.recall import SecretVotes
from civicgames.keepit.state import Draft, Moves, Phase, SealedMove


def call_on_card(draft: Draft, override: Threshold | None = None) -> None:
    """Call the vote on the presented card or, given its threshold, the vote to override a veto."""
    constitution, bill = draft.constitution, draft.bill
    assert bill is not None
    influences = franchise.influences(draft, bill)
    terms = ("override" if override else "threshold", "ballot", "abstaining")
    motion = make.Motion(
        question=Question.OVERRIDE if override else Question.CARD,
        mover=draft.president,
        card=bill.card,
        weights=franchise.weights(influences, draft.setup.players),
        threshold=override or constitution.threshold,
        ballot=constitution.ballot,
        abstaining=constitution.abstaining,
        influences=influences,
        laws=laws_behind(constitution, terms),
    )
    call(draft, motion)


def one_each(draft: Draft) -> tuple[int, ...]:
    """The weights of a vote that is not on a card."""
    return (1,) * draft.setup.players


def call(draft: Draft, motion: Motion) -> None:
    """Put a motion to those who have a vote: all at once, or in turn in a roll call."""
    players, aloud = draft.setup.players, motion.ballot is Ballot.ROLL_CALL
    box = _empty_box(motion.weights, motion.mover if aloud else 0)
    draft.motion = motion
    draft.tell(make.VoteCalled(motion=motion))
    draft.ask_sealed(Phase.VOTE, box, _ways_to_vote(players, motion.abstaining))
    if aloud:
        draft.waiting = draft.waiting[:1]
    draft.then("count")


@make.reused
def _empty_box(weights: tuple[int, ...], first: int) -> Sealed[SealedMove]:
    """A box for those who have a vote, clockwise from `first`."""
    voters = [seat for seat in clockwise(first, len(weights)) if weights[seat]]
    return Sealed.among(voters, len(weights))


@make.reused
def _ways_to_vote(players: int, abstaining: bool) -> tuple[Moves, ...]:
    choices = [choice for choice in Choice if abstaining or choice is not Choice.ABSTAIN]
    return tuple(tuple(Vote(seat, choice) for choice in choices) for seat in range(players))


def vote(draft: Draft, action: Vote) -> None:
    """Cast a vote: sealed, or aloud in a roll call."""
    assert draft.motion is not None
    aloud = draft.motion.ballot is Ballot.ROLL_CALL
    draft.seal(action)
    draft.tell(make.VoteCast(seat=action.seat, choice=action.choice if aloud else None))
    if aloud:
        draft.waiting = draft.waiting[:1]


def count(draft: Draft) -> tuple[Motion, bool]:
    """Reveal the votes, or only their totals. Gives the motion and whether it carried."""
    motion, draft.motion = draft.motion, None
    assert motion is not None
    cast = draft.reveal()
    votes = tuple([each.choice if isinstance(each, Vote) else None for each in cast])
    result = make.tally(votes, motion.threshold, weights=motion.weights)
    if motion.ballot is Ballot.SECRET:
        draft.note(SecretVotes(votes=votes, tally=result))
        draft.tell(make.VoteCounted(motion=motion, tally=result, votes=None))
    else:
        draft.note(cast)
        draft.tell(make.VoteCounted(motion=motion, tally=result, votes=votes))
    return motion, result.passed
