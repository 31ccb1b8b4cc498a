"""The facts of a debrief. A `contender` is a place in `Debrief.contenders`."""

from fractions import Fraction
from typing import Any

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.story import Background, Contender
from civicgames.talk import Promise


@frozen
class Scoreboard(Value):
    """Each seat's `scores`, from this `step` until the next change."""

    step: int
    scores: tuple[int, ...]


@frozen(kw_only=True)
class Moment(Value):
    """A move that mattered: its `step`, and words on `when` it was, `what` happened and `why`."""

    step: int
    when: str
    what: str
    why: str


@frozen(kw_only=True)
class CloseVote(Value):
    """An open `vote` on a card that each of the `deciders` could have turned alone."""

    vote: VoteRecord
    deciders: tuple[int, ...]
    when: str
    title: str


@frozen(kw_only=True)
class Agreement(Value):
    """Two `contenders` both took a side in so many `votes`, and in `alike` of them the same."""

    contenders: tuple[int, int]
    alike: int
    votes: int


@frozen(kw_only=True)
class Influence(Value):
    """One contender's power and success.

    Attributes:
        power: Its mean Shapley-Shubik share over the votes on cards; `None` if the game cannot say.
        votes: The open votes on cards in which it said yes or no.
        prevailed: How many of those went its way.
        decided: How many votes it could have turned alone.
        score: Its final score.
    """

    contender: int
    power: Fraction | None
    votes: int
    prevailed: int
    decided: int
    score: int


@frozen(kw_only=True, repr=False)
class Findings(Value):
    """Everything that a debrief tells, as data.

    Attributes:
        seat: Whose it is; `None` for a spectator's. They differ only in whispered promises.
        title: The game's name.
        verdict: Who won, and why.
        outcome: The result.
        contenders: The players or teams. Other fields name one by its place here.
        scores: The scores at step 0, and whenever they changed.
        moments: The few moves that mattered most.
        close_votes: The votes on cards that one voter could have turned.
        agreements: Who voted together.
        influences: Power against success.
        promises: Those that the seat heard.
        backgrounds: Those of the cards that were voted on.
        questions: For the group.
        details: What else this game has to tell, as its page describes; or `None`.
    """

    seat: int | None
    title: str
    verdict: str
    outcome: Outcome
    contenders: tuple[Contender, ...]
    scores: tuple[Scoreboard, ...]
    moments: tuple[Moment, ...]
    close_votes: tuple[CloseVote, ...]
    agreements: tuple[Agreement, ...]
    influences: tuple[Influence, ...]
    promises: tuple[Promise, ...]
    backgrounds: tuple[Background, ...]
    questions: tuple[str, ...]
    details: Any
