"""The facts of a debrief. A `contender` is a place in `Debrief.contenders`."""

from fractions import Fraction
from typing import Annotated, Any, TypeAlias

from attrs import frozen

from civicgames.analysis.estimates import Estimates
from civicgames.analysis.facts import BrokenPromise
from civicgames.core.base.values import Value
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.story import Background, Contender, Fact
from civicgames.talk import Promise

Details: TypeAlias = Annotated[Any, "of the game's `details_type`"]


@frozen
class Scoreboard(Value):
    """Each seat's `scores`, from this `step` until the next change."""

    step: int
    scores: tuple[int, ...]


@frozen(kw_only=True)
class Moment(Value):
    """A move that mattered: its `step`, and words on `when` it was, `what` happened and `why`.

    Its `facts` are the data from which `why` is made.
    """

    step: int
    when: str
    what: str
    why: str
    facts: tuple[Fact, ...]


@frozen(kw_only=True)
class CloseVote(Value):
    """An open `vote` on a card that each of the `deciders` could have turned alone.

    A player who did not make the choice, as after a time-out, is not among them.
    """

    vote: VoteRecord
    deciders: tuple[int, ...]
    when: str
    title: str


@frozen(kw_only=True)
class Agreement(Value):
    """Two `contenders` both said yes or no in so many open `votes`, and in `alike` the same."""

    contenders: tuple[int, ...]
    alike: int
    votes: int


@frozen(kw_only=True)
class Influence(Value):
    """One contender's power and success.

    Attributes:
        power: Its mean Shapley-Shubik share over the votes on cards while it played; `None` if
            there were none, or the game cannot say.
        votes: The open votes on cards in which it said yes or no.
        prevailed: How many of those went its way.
        decided: How many votes it could have turned alone.
        score: The final score of its seats.
    """

    contender: int
    power: Fraction | None
    votes: int
    prevailed: int
    decided: int
    score: int


@frozen(kw_only=True)
class PromiseCount(Value):
    """One contender's promises. Those that it `made` are the sum of the next four.

    Attributes:
        void: Those that it had no chance to keep or break.
        unknown: Those for a secret ballot.
        whispered: How many of them all were whispered.
    """

    contender: int
    made: int
    kept: int
    broken: int
    void: int
    unknown: int
    whispered: int


@frozen(kw_only=True, repr=False)
class Findings(Value):
    """Everything that a debrief tells, as data.

    Attributes:
        seat: Whose it is; `None` for a spectator's. They differ only in whispered promises.
        title: The game's name.
        heading: The title of its page, which says whose it is.
        verdict: Who won, and why.
        outcome: The result.
        contenders: The players or teams, and after them any `former` ones. Other fields name one
            by its place here.
        scores: The scores at step 0, and whenever they changed.
        moments: The few moves that mattered most.
        open_votes: How many votes on passing a card showed who voted how.
        close_votes: Those of them that one voter is known to have been able to turn.
        agreements: Who voted together.
        influences: Power against success.
        promises: Those that the seat heard.
        whispered: The ids of the whispered pacts among them.
        promise_counts: What became of them.
        broken_promises: Those that were broken, oldest first.
        backgrounds: Those of the cards that were voted on.
        questions: For the group.
        asked_about: The fact from which each question is made.
        review: The data of the review that it was given, if any.
        details: What else this game has to tell, as its page describes; or `None`.
    """

    seat: int | None
    title: str
    heading: str
    verdict: str
    outcome: Outcome
    contenders: tuple[Contender, ...]
    scores: tuple[Scoreboard, ...]
    moments: tuple[Moment, ...]
    open_votes: int
    close_votes: tuple[CloseVote, ...]
    agreements: tuple[Agreement, ...]
    influences: tuple[Influence, ...]
    promises: tuple[Promise, ...]
    whispered: tuple[str, ...]
    promise_counts: tuple[PromiseCount, ...]
    broken_promises: tuple[BrokenPromise, ...]
    backgrounds: tuple[Background, ...]
    questions: tuple[str, ...]
    asked_about: tuple[Fact, ...]
    review: Estimates | None
    details: Details
