"""What a game tells a bot that trades votes."""

from collections.abc import Callable, Iterable, Sequence
from math import exp
from typing import Any

from attrs import frozen

from civicgames.core.toolkit.pledges import Pledge


@frozen(kw_only=True)
class Stake:
    """A card that votes can be traded on.

    Attributes:
        card: Its id, or `None` for whatever card the proposer brings next.
        proposer: Whose card it is. For a team, its first seat.
        worth: What its passing is worth to each seat, in points, as the viewer guesses it.
        voteless: The seats that, as things stand, would have no vote on it.
    """

    card: str | None
    proposer: int
    worth: Sequence[float]
    voteless: Sequence[int] = ()


@frozen(kw_only=True)
class Trading:
    """How votes are traded in one game. Every function works from a seat's view.

    The pledges that they are given are one voter's, and each names a card.

    Attributes:
        stakes: The cards that are known to be coming to a vote, and each proposer's next one.
        honouring: Those of a seat's moves that do right by all of these pledges.
        can_keep: Whether a voter has the means to keep all of these pledges.
        teams: The seats that vote as one, if any do.
    """

    stakes: Callable[[Any], Sequence[Stake]]
    honouring: Callable[[Any, Sequence[Any], Sequence[Pledge]], Sequence[Any]]
    can_keep: Callable[[Any, Sequence[Pledge]], bool] = lambda view, pledges: True
    teams: Callable[[Any], Iterable[Sequence[int]]] = lambda view: ()


NO_TRADES = Trading(stakes=lambda view: (), honouring=lambda view, moves, pledges: moves)
"""The trading of a game that offers none."""


def over_rivals(gains: Sequence[float], scores: Sequence[int]) -> list[float]:
    """Each voter's gain, less the rivals' mean gain. Leading rivals count for more."""
    best = max(scores)
    threats = [exp((score - best) / max(best, 1)) for score in scores]
    weighed = [threat * gain for threat, gain in zip(threats, gains, strict=True)]
    return [
        gain - (sum(weighed) - own) / (sum(threats) - threat)
        for gain, threat, own in zip(gains, threats, weighed, strict=True)
    ]
