"""How a vote is called, cast and counted.

On a card the clauses combine in one order: the franchise, then the weights, then the threshold.
The veto comes after that. All are read when the vote is called, and hold until it is counted.
"""

from civicgames.core.votes import Threshold
from civicgames.keepit import agenda, derived
from civicgames.keepit.actions import Vote
from civicgames.keepit.business import Motion, Question
from civicgames.keepit.laws.clause_values import Ballot
from civicgames.keepit.laws.constitution import laws_behind
from civicgames.keepit.play import franchise, make
from civicgames.keepit.recall import SecretVotes
from civicgames.keepit.state import NextState, Phase


def call_on_card(state: NextState, override: Threshold | None = None) -> None:
    """Call the vote on the presented card or, given its threshold, the vote to override a veto."""
    constitution, bill = state.constitution, state.bill
    assert bill is not None
    influences = franchise.influences(state, bill)
    terms = ("override" if override else "threshold", "ballot", "abstaining")
    motion = make.Motion(
        question=Question.OVERRIDE if override else Question.CARD,
        mover=state.president,
        card=bill.card,
        weights=franchise.weights(influences, state.setup.players),
        threshold=override or constitution.threshold,
        ballot=constitution.ballot,
        abstaining=constitution.abstaining,
        influences=influences,
        laws=laws_behind(constitution, terms),
    )
    call(state, motion)


def one_each(state: NextState) -> tuple[int, ...]:
    """The weights of a vote that is not on a card."""
    return (1,) * state.setup.players


def call(state: NextState, motion: Motion) -> None:
    """Put a motion to those who have a vote: all at once, or in turn in a roll call."""
    players, aloud = state.setup.players, motion.ballot is Ballot.ROLL_CALL
    box = derived.ballot_box(motion.weights, motion.mover if aloud else 0)
    state.motion = motion
    state.announce(make.VoteCalled(motion=motion))
    state.ask_sealed(Phase.VOTE, box, derived.ways_to_vote(players, motion.abstaining))
    if aloud:
        state.waiting = state.waiting[:1]
    state.schedule(agenda.AFTER_CALLING_A_VOTE)


def vote(state: NextState, action: Vote) -> None:
    """Cast a vote: sealed, or aloud in a roll call."""
    assert state.motion is not None
    aloud = state.motion.ballot is Ballot.ROLL_CALL
    state.seal(action)
    state.announce(make.VoteCast(seat=action.seat, choice=action.choice if aloud else None))
    if aloud:
        state.waiting = state.waiting[:1]


def count(state: NextState) -> tuple[Motion, bool]:
    """Reveal the votes, or only their totals. Gives the motion and whether it carried."""
    motion, state.motion = state.motion, None
    assert motion is not None
    cast = state.reveal()
    votes = tuple([each.choice if isinstance(each, Vote) else None for each in cast])
    result = derived.tally(votes, motion.threshold, weights=motion.weights)
    if motion.ballot is Ballot.SECRET:
        state.record(SecretVotes(votes=votes, tally=result))
        state.announce(make.VoteCounted(motion=motion, tally=result, votes=None))
    else:
        state.record(cast)
        state.announce(make.VoteCounted(motion=motion, tally=result, votes=votes))
    return motion, result.passed
