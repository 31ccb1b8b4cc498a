"""The public business of a term: what is before the table, and who is being punished."""

from enum import StrEnum
from typing import Final

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.votes import MAJORITY, Threshold
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.laws.constitution import LawId
from civicgames.keepit.options import Punishment


class Deed(StrEnum):
    """The three actions of a term."""

    PRESENT = "present"
    FLIP = "flip"
    REDRAW = "redraw"


class Window(StrEnum):
    """A moment at which players are asked in turn whether to use a power, or to accuse."""

    TERM_START = "term-start"
    BEFORE_VOTE = "before-vote"
    AFTER_VOTE = "after-vote"
    TERM_END = "term-end"
    MID_TERM = "mid-term"
    """After a flip or a redraw, under `powers_any_time`."""
    DEBATE = "debate"
    """For accusations before the vote on a card, under `accuse_in_debate`."""


FOR_ACCUSING: Final = (Window.TERM_END, Window.DEBATE)
"""The other windows are for powers."""


class Question(StrEnum):
    """What a vote decides. Voting laws govern only the first two."""

    CARD = "card"
    OVERRIDE = "override"
    READING = "reading"
    FLIP = "flip"
    IMPEACHMENT = "impeachment"
    ACCUSATION = "accusation"


class Ending(StrEnum):
    """Why a game ended. No move leads to `stopped`: only a host does."""

    FINAL_LAW = "final-law"
    THREE_POINTS = "three-points"
    DECK_EMPTY = "deck-empty"
    STALEMATE = "stalemate"
    STOPPED = "stopped"


@frozen
class Influence(Value):
    """A law multiplies a seat's vote by `times`, which is 0 if it takes the vote away.

    `punished` means that the seat broke that law.
    """

    seat: int
    times: int
    law: LawId
    punished: bool = False


@frozen
class Bill(Value):
    """A presented card, until it is discarded or passes.

    Attributes:
        owner: Who plays it if it passes.
        barred: Those whom the President has kept from voting on it.
        picked: Whether the President has finished picking the voters.
        doubled: Those who have paid to vote twice on it.
        disqualified: Those who were found guilty in its debate, each with the law that they broke.
    """

    card: LawId
    owner: int
    barred: tuple[int, ...] = ()
    picked: bool = False
    doubled: tuple[int, ...] = ()
    disqualified: tuple[Influence, ...] = ()


@frozen
class Enactment(Value):
    """A card that has passed, until its reading is settled. `refused` are readings voted down."""

    card: LawId
    owner: int
    decreed: bool
    reading: int = 0
    refused: tuple[int, ...] = ()


@frozen
class Claim(Value):
    """A power that `seat` is using, on `card` if it takes one, with `owed` cards left to pay."""

    seat: int
    power: Power
    card: LawId | None
    owed: int


@frozen(kw_only=True)
class Motion(Value):
    """A vote, with the terms that were fixed when it was called.

    Attributes:
        mover: The President, or whoever accuses or moves to impeach.
        card: The card to pass, read or flip, or the law said to be broken.
        reading: The reading on offer.
        accused: The player accused or impeached.
        weights: What each seat's vote counts for; 0 if it has none.
        influences: Why any weight on a card is not 1.
        laws: The laws that called this vote or set its threshold, ballot or abstaining.
    """

    question: Question
    mover: int
    weights: tuple[int, ...]
    card: LawId | None = None
    reading: int | None = None
    accused: int | None = None
    threshold: Threshold = MAJORITY
    ballot: Ballot = Ballot.SEALED
    abstaining: bool = True
    influences: tuple[Influence, ...] = ()
    laws: tuple[LawId, ...] = ()


@frozen
class Sanction(Value):
    """A punishment that `seat` serves for breaking `law`, to the end of the term `until`."""

    seat: int
    punishment: Punishment
    law: LawId
    until: int
