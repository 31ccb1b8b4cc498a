"""What the whole table has seen of a game, and its votes in one shape for every game."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, Final, Protocol, TypeVar

from attrs import frozen

from civicgames.core.base.values import Value, replaced
from civicgames.core.votes import Choice, Tally, tally

E = TypeVar("E")

ON_A_CARD: Final = "card"
"""The `question` of a vote on passing a card."""


class Minutes(Protocol):
    """The public side of a game, up to one step."""

    @property
    def step(self) -> int:
        """How many moves have been made."""

    @property
    def events(self) -> tuple[Any, ...]:
        """The events of the last move."""

    @property
    def view(self) -> Any:
        """A spectator's view."""

    def latest(self, kind: type[E], /) -> Iterator[E]:
        """Every event of one class so far, the newest first."""


@frozen(kw_only=True)
class VoteRecord(Value):
    """One vote, as everyone saw it.

    Attributes:
        step: The number of moves up to and including the one that counted it.
        question: `"card"` for passing a card. A game's page lists any others.
        card: The card that it was about, if any.
        proposers: The seats whose card it is, or who made a motion of another kind.
        voters: The seats that make up each voter. A party is one voter.
        choices: By voter; `None` for one with no vote, and for all in a secret ballot.
        weights: What each choice counted for; `None` where the choice is.
        tally: The totals, and what was needed.
        passed: Whether the motion carried. A veto may still follow.
    """

    step: int
    question: str
    card: str | None
    proposers: tuple[int, ...]
    voters: tuple[tuple[int, ...], ...]
    choices: tuple[Choice | None, ...]
    weights: tuple[int | None, ...]
    tally: Tally
    passed: bool

    def choice_of(self, seat: int) -> Choice | None:
        """The choice of the voter that a seat belongs to."""
        ballots = zip(self.voters, self.choices, strict=True)
        return next((choice for seats, choice in ballots if seat in seats), None)


def one_seat_each(players: int) -> tuple[tuple[int, ...], ...]:
    """The `voters` of a table at which every seat votes for itself."""
    return tuple((seat,) for seat in range(players))


def for_and_against(coalition: Container[int], voters: Iterable[int]) -> list[Choice]:
    """The choices when a coalition votes yes, and everyone else no."""
    return [Choice.YES if voter in coalition else Choice.NO for voter in voters]


def recounted(
    vote: VoteRecord, voter: int, choice: Choice, tie_weights: Sequence[int] | None = None
) -> Tally:
    """The tally of an open vote, had one voter made another choice."""
    choices = replaced(vote.choices, voter, choice)
    weights = [weight or 0 for weight in vote.weights]
    return tally(choices, vote.tally.threshold, weights=weights, tie_weights=tie_weights)
