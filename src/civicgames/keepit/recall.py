"""The history of a game, and the part of it that one seat can recall."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Final, TypeAlias

from attrs import frozen

from civicgames.core.base.values import Secret, Tagged, Value
from civicgames.core.decks import Cards
from civicgames.core.votes import Choice, Tally
from civicgames.keepit.actions import Action, Discard, Elect, HandIn, PlayPoint, Vote
from civicgames.keepit.events import CardPresented, CardsDrawn, HandDiscarded
from civicgames.keepit.laws.constitution import LawId


@frozen
class HandSeen(Tagged):
    """The viewer saw a whole hand: its own after a draw, or any while hands were open."""

    seat: int
    cards: tuple[LawId, ...]


class Purpose(StrEnum):
    """Why a card left a hand facedown."""

    COST = "cost"
    HAND_IN = "hand-in"
    POINT = "point"


FACEDOWN_MOVES: Final[dict[Purpose, type[Discard | HandIn | PlayPoint]]] = {
    Purpose.COST: Discard,
    Purpose.HAND_IN: HandIn,
    Purpose.POINT: PlayPoint,
}
_PURPOSES = {move: purpose for purpose, move in FACEDOWN_MOVES.items()}


@frozen
class CardUnseen(Tagged):
    """A seat gave up a card that the viewer did not see."""

    seat: int
    purpose: Purpose


@frozen
class TotalsSeen(Tagged):
    """A secret ballot was counted. The viewer knows only its `own` vote."""

    tally: Tally
    own: Choice | None


Memory: TypeAlias = (
    Action | CardPresented | HandDiscarded | CardsDrawn | HandSeen | CardUnseen | TotalsSeen
)


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier.

    Attributes:
        first: The first President.
        memories: Every move that it saw, what it could tell of the others, and how cards came
            and went, oldest first. Sealed choices are there once revealed, in order of seats.
    """

    first: int
    memories: tuple[Memory, ...]


@frozen(repr=False)
class HandShown(Secret):
    """A hand that its holder saw, and everyone else too if hands were `open`."""

    seat: int
    cards: Cards
    open: bool


@frozen(repr=False)
class Facedown(Secret):
    """A move with a card that only the `witnesses` saw. `None` means everyone."""

    move: Discard | HandIn | PlayPoint
    witnesses: tuple[int, ...] | None


@frozen(repr=False)
class SecretVotes(Secret):
    """The votes of a secret ballot, by seat."""

    votes: tuple[Choice | None, ...]
    tally: Tally


Entry: TypeAlias = (
    Memory | tuple[Vote | Elect | HandIn | None, ...] | HandShown | Facedown | SecretVotes
)
"""One item of a history. A tuple holds sealed choices that were revealed together, by seat."""


def seen_by(history: Iterable[Entry], seat: int | None) -> Iterator[Memory]:
    """What a seat saw of a history."""
    for entry in history:
        if isinstance(entry, tuple):
            yield from filter(None, entry)
        elif not isinstance(entry, Secret):
            yield entry
        elif isinstance(entry, HandShown):
            if entry.seat == seat:
                yield HandSeen(entry.seat, entry.cards)
            elif entry.open:
                yield HandSeen(entry.seat, as_shown(entry.cards))
        elif isinstance(entry, Facedown):
            seen = entry.witnesses is None or seat in entry.witnesses
            yield entry.move if seen else CardUnseen(entry.move.seat, _PURPOSES[type(entry.move)])
        else:
            yield TotalsSeen(entry.tally, None if seat is None else entry.votes[seat])


def as_shown(hand: Cards) -> Cards:
    """An open hand, in an order that says nothing of when each card was drawn."""
    return tuple(sorted(hand))
