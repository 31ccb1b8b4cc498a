"""Seats, whose turn it is, and the refusals that every game shares."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, Final, TypeVar

from civicgames.core.base.annotations import members
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook, all_of, player
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int

S = TypeVar("S")
A = TypeVar("A")

say = Phrasebook("core")

TURN_REFUSALS: Final = ("not-an-action", "no-such-seat", "game-over", "not-your-turn")
"""The codes of the refusals that every game shares."""
GAME_OVER: Final = Refusal("game-over", say("The game is over."))


class Every(Enum):
    """The type of `EVERY_SEAT`."""

    SEAT = "every seat"

    def __repr__(self) -> str:
        return "EVERY_SEAT"


EVERY_SEAT: Final = Every.SEAT
"""The default seat of `legal_actions`. It is not `None`, because that is a spectator."""


@cached
def clockwise(first: int, players: int) -> tuple[int, ...]:
    """Every seat, going clockwise from `first`."""
    return tuple(next_seat(first, players, step) for step in range(players))


def next_seat(seat: int, players: int, steps: int = 1) -> int:
    """The seat so many steps clockwise, which is to the left. Negative steps go to the right."""
    return (seat + steps) % players


def check_seat(seat: object, players: int) -> int:
    """The seat as a plain int, or `SetupError`."""
    number = seat if type(seat) is int else as_int(seat)
    if number is None or not 0 <= number < players:
        raise SetupError(no_such_seat(seat, players).message)
    return number


def check_viewer(seat: object, players: int) -> int | None:
    """Like `check_seat`, but `None`, a spectator, is welcome."""
    if seat is None or (type(seat) is int and 0 <= seat < players):
        return seat
    return check_seat(seat, players)


def list_actions(
    moves: Callable[[S, int], tuple[A, ...]],
    state: S,
    seat: int | Every | None,
    players: int,
    waiting: Sequence[int],
) -> tuple[A, ...]:
    """Answer `legal_actions`, given the `moves` of a seat that the game is `waiting` for."""
    if type(seat) is int and seat in waiting:
        return moves(state, seat)
    if seat is EVERY_SEAT:
        return tuple([action for each in waiting for action in moves(state, each)])
    viewer = check_viewer(seat, players)
    return moves(state, viewer) if viewer is not None and viewer in waiting else ()


def out_of_turn(action: Any, kinds: Any, players: int, waiting: Sequence[int]) -> Refusal | None:
    """Refuse anything but one of the game's `kinds` of action, from a seat that may act."""
    if type(action) not in (kinds if type(kinds) is tuple else members(kinds)):
        return Refusal(
            "not-an-action", say("{given} is not an action of this game.", given=quoted(action))
        )
    seat = action.seat
    if type(seat) is int and seat in waiting:
        return None
    if not waiting:
        return GAME_OVER
    if type(seat) is not int or not 0 <= seat < players:
        return no_such_seat(seat, players)
    message = say(
        "The game is waiting for {players}, not for {player}.",
        players=all_of(map(player, waiting)),
        player=player(seat),
    )
    return Refusal("not-your-turn", message, seat=seat)


def no_such_seat(seat: object, players: int) -> Refusal:
    """The refusal of something that names a seat that is not at the table."""
    message = say(
        "The seats are 0 to {last}; {given} is not one.", last=players - 1, given=quoted(seat)
    )
    return Refusal("no-such-seat", message)
