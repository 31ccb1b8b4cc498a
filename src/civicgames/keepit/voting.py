"""How a vote is called, cast and counted.

On a card the clauses combine in one order: the franchise, then the weights, then the threshold.
The veto comes after that. All are read when the vote is called, and hold until it is counted.
"""

from civicgames.core.quick import maker
from civicgames.core.reuse import made, remembered
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.core.values import replaced
from civicgames.core.votes import MAJORITY, Choice, Tally, Threshold, tally
from civicgames.keepit import franchise, steps
from civicgames.keepit.actions import Action, Vote
from civicgames.keepit.business import Bill, Motion, Question
from civicgames.keepit.constitution import Ballot
from civicgames.keepit.events import VoteCalled, VoteCast, VoteCounted
from civicgames.keepit.memory import SecretVotes
from civicgames.keepit.options import PLAYERS
from civicgames.keepit.state import NO_CHOICES, Phase, Position

_CARD, _VOTE = Question.CARD, Phase.VOTE
_ROLL_CALL, _SECRET = Ballot.ROLL_CALL, Ballot.SECRET
_CARD_TERMS = frozenset({"threshold", "ballot", "abstaining"})
_OVERRIDE_TERMS = frozenset({"override", "ballot", "abstaining"})
_VOTED = tuple((VoteCast(seat=seat, choice=None),) for seat in range(PLAYERS[-1]))

_motion, _vote_called, _vote_counted = maker(Motion), maker(VoteCalled), maker(VoteCounted)


def call_on_card(game: Position, bill: Bill, override: Threshold | None = None) -> None:
    """Call the vote on a card or, given its threshold, the vote to override a veto."""
    rules, weights = game.constitution, (1,) * game.table.players
    influences = franchise.influences(game, bill)
    for each in influences:
        weights = replaced(weights, each.seat, weights[each.seat] * each.times)
    laws: tuple[str, ...] = ()
    terms = _OVERRIDE_TERMS if override else _CARD_TERMS
    for provision in rules.provisions:
        if provision.clause in terms and provision.law not in laws:
            laws += (provision.law,)
    motion = _motion(
        question=Question.OVERRIDE if override else _CARD,
        mover=game.president,
        weights=weights,
        card=bill.card,
        threshold=override or rules.threshold,
        ballot=rules.ballot,
        abstaining=rules.abstaining,
        influences=influences,
        laws=laws,
    )
    call(game, motion)


def one_each(game: Position) -> tuple[int, ...]:
    """The weights of any vote that is not on a card."""
    return (1,) * game.table.players


def call(game: Position, motion: Motion) -> None:
    """Put a motion to those who have a vote. It is counted when they are done."""
    aloud = motion.ballot is _ROLL_CALL
    box, game.moves = _poll(motion.weights, game.president if aloud else 0, motion.abstaining)
    game.motion, game.box, game.phase = motion, box, _VOTE
    game.waiting = box.waiting[:1] if aloud else box.waiting
    game.events += (_vote_called(motion=motion),)
    game.agenda = steps.COUNT, game.agenda


def vote(game: Position, action: Vote) -> None:
    """Cast a vote: sealed, or aloud in a roll call."""
    box = game.box = game.box.commit(action.seat, action.choice)
    if game.motion and game.motion.ballot is _ROLL_CALL:
        game.waiting = box.waiting[:1]
        game.events = (made(VoteCast, seat=action.seat, choice=action.choice),)
    else:
        game.waiting = box.waiting
        game.events = _VOTED[action.seat]


def count(game: Position) -> tuple[Motion, bool]:
    """Reveal the votes, or only their totals. Gives the motion and whether it carried."""
    motion, votes = game.motion, game.box.reveal()
    assert motion is not None
    game.motion, game.box = None, NO_CHOICES
    result = _tally(
        votes, motion.weights, None if motion.threshold is MAJORITY else motion.threshold
    )
    secret = motion.ballot is _SECRET
    game.recent += (SecretVotes(votes, result) if secret else votes,)
    game.events += (_vote_counted(motion=motion, tally=result, votes=None if secret else votes),)
    return motion, result.passed


@remembered
def _poll(
    weights: tuple[int, ...], first: int, abstaining: bool
) -> tuple[Sealed[Choice], tuple[tuple[Action, ...], ...]]:
    """An empty box for the voters, from `first` clockwise, and each seat's ways to vote."""
    seats = range(len(weights))
    voters = [seat for seat in clockwise(first, len(seats)) if weights[seat]]
    choices = [choice for choice in Choice if abstaining or choice is not Choice.ABSTAIN]
    papers = tuple(tuple(made(Vote, seat, choice) for choice in choices) for seat in seats)
    return Sealed.among(voters, len(seats)), papers


@remembered
def _tally(
    votes: tuple[Choice | None, ...], weights: tuple[int, ...], threshold: Threshold | None
) -> Tally:
    """`None` is a simple majority, which spares most votes the hashing of a fraction."""
    return tally(votes, threshold or MAJORITY, weights=weights)
