"""How a vote is called, cast and counted.

On a card the clauses combine in one order: the franchise, then the weights, then the threshold.
The veto comes after that. All are read when the vote is called, and hold until it is counted.
"""

from collections.abc import Callable

from civicgames.core.quick import maker
from civicgames.core.reuse import remembered
from civicgames.core.values import replaced
from civicgames.core.votes import MAJORITY, Threshold
from civicgames.keepit import franchise, steps
from civicgames.keepit.actions import Vote
from civicgames.keepit.business import Bill, Motion, Question
from civicgames.keepit.constitution import Ballot, Constitution
from civicgames.keepit.events import VoteCounted
from civicgames.keepit.memory import SecretVotes
from civicgames.keepit.polls import FEW_SEATS, Poll, cast, cast_again, poll, result
from civicgames.keepit.state import NO_CHOICES, Phase, Position

_CARD, _VOTE, _SECRET = Question.CARD, Phase.VOTE, Ballot.SECRET
_CARD_TERMS = frozenset({"threshold", "ballot", "abstaining"})
_OVERRIDE_TERMS = frozenset({"override", "ballot", "abstaining"})
_VOTING_CLAUSES = _CARD_TERMS.union(franchise.CLAUSES)

_motion = maker(Motion)
_vote_counted: Callable[..., VoteCounted] = maker(VoteCounted)  # It takes the fields in order.


def call_on_card(game: Position, bill: Bill) -> None:
    """Call the vote on a card: as in the base game, unless a law or a punishment bears on it."""
    if game.sanctions or _has_voting_law(game.constitution):
        call_under_laws(game, bill)
    else:
        call(game, _plain_poll(game.president, bill.card, game.table.players))


def _has_voting_law(rules: Constitution) -> bool:
    for provision in rules.provisions:  # noqa: SIM110 (`any` is slower)
        if provision.clause in _VOTING_CLAUSES:
            return True
    return False


@remembered
def _plain_poll(mover: int, card: str, players: int) -> Poll:
    return poll(_motion(question=_CARD, mover=mover, card=card, weights=(1,) * players))


def call_under_laws(game: Position, bill: Bill, override: Threshold | None = None) -> None:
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
    call(game, poll(motion))


def one_each(game: Position) -> tuple[int, ...]:
    """The weights of any vote that is not on a card."""
    return (1,) * game.table.players


def call(game: Position, vote: Poll) -> None:
    """Put a motion to those who have a vote. It is counted when they are done."""
    game.motion, game.box, game.waiting, game.moves, called = vote
    game.phase = _VOTE
    game.events += called
    game.agenda = steps.COUNT, game.agenda


def vote(game: Position, action: Vote) -> None:
    """Cast a vote: sealed, or aloud in a roll call."""
    motion, put = game.motion, cast_again if game.table.players <= FEW_SEATS else cast
    assert motion is not None
    game.box, game.waiting, game.events = put(game.box, motion.ballot, action.seat, action.choice)


def count(game: Position) -> tuple[Motion, bool]:
    """Reveal the votes, or only their totals. Gives the motion and whether it carried."""
    motion, votes = game.motion, game.box.reveal()
    assert motion is not None
    game.motion, game.box = None, NO_CHOICES
    needs = None if motion.threshold is MAJORITY else motion.threshold
    tally, secret = result(votes, motion.weights, needs), motion.ballot is _SECRET
    game.recent += (SecretVotes(votes, tally) if secret else votes,)
    game.events += (_vote_counted(motion, tally, None if secret else votes),)
    return motion, tally.passed
