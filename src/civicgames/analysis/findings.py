"""The facts of a debrief. A `contender` is a place in `Debrief.contenders`."""

from fractions import Fraction

from attrs import frozen

from civicgames.core.minutes import VoteRecord
from civicgames.core.values import Value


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
