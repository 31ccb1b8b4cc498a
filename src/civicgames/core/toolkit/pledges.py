"""A pledge to vote one way, and what a game says of it."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, Literal

from attrs import field, frozen

from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook, player
from civicgames.core.base.strict import Mismatch
from civicgames.core.toolkit.minutes import ON_A_CARD, Minutes, VoteRecord

say = Phrasebook("talk")


class PromiseStatus(StrEnum):
    """Where a promise stands. It leaves `open` once, and then never changes."""

    OPEN = "open"
    KEPT = "kept"
    BROKEN = "broken"
    VOID = "void"
    """The player had no choice to make: it had no vote, the card was decided without one, the game
    ended first, a stand-in moved against the pledge, or the seat was handed over."""
    UNKNOWN = "unknown"
    """The ballot was secret."""

    def __repr__(self) -> str:
        return repr(self.value)


class Spoken(Checked):
    """A remark or a part of one. A field of the wrong type is refused as `malformed-remark`."""

    __slots__ = ()

    def _error(self, mismatch: Mismatch) -> IllegalAction:
        return malformed(mismatch)


def malformed(mismatch: Mismatch) -> IllegalAction:
    """The error for something that is not a remark."""
    message = say("This is not a remark: {fault}", fault=mismatch)
    return IllegalAction(Refusal("malformed-remark", message))


def _spelt(choice: Any) -> Any:
    return choice.value if isinstance(choice, StrEnum) else choice


@frozen(cache_hash=True)
class Pledge(Spoken):
    """A seat's word on one vote. Give either `card` or `proposer`.

    Attributes:
        seat: Who will vote.
        choice: How.
        card: The pledge is for the next vote on this card.
        proposer: The pledge is for this seat's card that is before the table, or else its next.
    """

    seat: int
    choice: Literal["yes", "no"] = field(converter=_spelt)
    card: str | None = None
    proposer: int | None = None

    def check(self) -> None:
        if (self.card is None) == (self.proposer is None):
            raise malformed(Mismatch("must name either a card or a proposer").inside("pledge"))


def is_about(pledge: Pledge, card: str | None, proposers: Sequence[int]) -> bool:
    """Whether a pledge names this card, or one of the seats whose card it is."""
    return pledge.proposer in proposers if pledge.card is None else pledge.card == card


def judged_by(pledge: Pledge, choice: str) -> PromiseStatus:
    """Kept or broken, by what the seat was seen to do. Abstaining breaks a pledge."""
    return PromiseStatus.KEPT if choice == pledge.choice else PromiseStatus.BROKEN


def judged_by_vote(pledge: Pledge, vote: VoteRecord) -> PromiseStatus:
    """What a vote makes of a pledge. Only one on passing the pledged card settles it."""
    if vote.question != ON_A_CARD or not is_about(pledge, vote.card, vote.proposers):
        return PromiseStatus.OPEN
    if choice := vote.choice_of(pledge.seat):
        return judged_by(pledge, choice)
    is_secret = not any(vote.choices) and vote.tally.yes + vote.tally.no + vote.tally.abstain
    is_voter = any(pledge.seat in seats for seats in vote.voters)
    return PromiseStatus.UNKNOWN if is_secret and is_voter else PromiseStatus.VOID


def already_decided(card: str | None) -> Refusal:
    """The refusal of a pledge on a card that will see no more votes."""
    return Refusal("card-decided", say("That card is already decided."), card=card)


def already_voted(seat: int, card: str) -> Refusal:
    """The refusal of a pledge that comes after the seat's vote."""
    message = say("The vote of {player} on that card is already cast.", player=player(seat))
    return Refusal("already-voted", message, card=card, seat=seat)


def cannot_vote(pledge: Pledge) -> Refusal:
    """The refusal of a pledge that the seat has no means to keep."""
    message = say("{player} has no card that could keep that pledge.", player=player(pledge.seat))
    return Refusal("cannot-vote", message, card=pledge.card, seat=pledge.seat)


@frozen(kw_only=True)
class Pledging:
    """What a pledge means in one game. Every function works from public facts alone.

    Attributes:
        cards: The name of the pack's list of the cards that are voted on.
        debated: The ids of those that are before the table in a view.
        why_not: The refusal of a pledge that public facts already rule out, or `None`. It should
            read only the minutes' `view`, so that a bot can foresee it.
        settle: What the last move made of an open pledge. Most leave it open. Without it, the
            next of the game's `votes_counted` that the pledge names settles it.
        card_from: The id of a seat's card that is before the table in a view, or `None`. With it,
            a pledge on that card and one on its proposer are known to be about one vote.
        is_vote: Whether a move is one by which a seat keeps or breaks its word. By default, every
            move is.
    """

    cards: str
    debated: Callable[[Any], Sequence[str]]
    why_not: Callable[[Pledge, Minutes], Refusal | None] = lambda _, __: None
    settle: Callable[[Pledge, Minutes], PromiseStatus] | None = None
    card_from: Callable[[Any, int], str | None] = lambda _, __: None
    is_vote: Callable[[Any], bool] = lambda _: True
