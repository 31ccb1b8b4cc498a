"""What happened in a game, in a compact form from which it can be replayed."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, repeat
from typing import Any

from attrs import frozen

from civicgames.matches.match import Match
from civicgames.talk import Remark
from civicgames.talk.hearing import Handover


@frozen(weakref_slot=False, kw_only=True)
class Course:
    """The moves, the talk and the interruptions that lead from one position to another.

    Attributes:
        packed: Each move's place in its seat's legal actions, as `pack` gives them.
        movers: The place of each move's seat in `to_act`, likewise. It is empty if all are 0.
        stand_ins: The index and the seat of each move that a stand-in made.
        talk: Each remark and hand-over, after the number of moves that had been made.
        stopped: Whether the game was then ended early.
    """

    packed: bytes
    movers: bytes = b""
    stand_ins: tuple[tuple[int, int], ...] = ()
    talk: tuple[tuple[int, Remark | Handover], ...] = ()
    stopped: bool = False

    @property
    def moves(self) -> int:
        """How many moves were made."""
        return len(self.packed) - self.packed.count(255)


def course_of(match: Match[Any, Any, Any]) -> Course:
    """All that has happened in a match since its deal."""
    places, movers = [], []
    for before, step in pairwise(match._steps):
        seat = step.action.seat
        places.append(match.game.legal_actions(before.state, seat).index(step.action))
        movers.append(match.game.to_act(before.state).index(seat))
    return Course(
        packed=pack(places),
        movers=pack(movers) if any(movers) else b"",
        stand_ins=stand_ins_of(match),
        talk=match._talk_entries(),
        stopped=match.stopped,
    )


def stand_ins_of(match: Match[Any, Any, Any], since: int = 0) -> tuple[tuple[int, int], ...]:
    """The index and the seat of each move that a stand-in made, from the step `since` on."""
    actions = match.actions
    return tuple((index, actions[index].seat) for index in match.stand_ins if index >= since)


def follow(match: Match[Any, Any, Any], course: Course) -> Match[Any, Any, Any]:
    """The match after a course.

    Raises:
        IndexError: If there is no such mover or move.
        IllegalAction: If a remark is refused.
    """
    talk, stand_ins = deque(course.talk), dict(course.stand_ins)
    movers = chain(_unpack(course.movers), repeat(0))
    for place, mover in zip(_unpack(course.packed), movers, strict=False):
        while talk and talk[0][0] == match.step:
            match = match._after_stored(talk.popleft()[1])
        action = match.legal_actions(match.to_act[mover])[place]
        match = match._after_move(action, stand_in=match.step in stand_ins)
    for _, entry in talk:
        match = match._after_stored(entry)
    return match.stop() if course.stopped else match


def pack(places: Sequence[int]) -> bytes:
    """Small numbers as bytes: one each, unless the number is 255 or more."""
    if max(places, default=0) < 255:
        return bytes(places)
    return b"".join(b"\xff" * (place // 255) + bytes([place % 255]) for place in places)


def _unpack(packed: bytes) -> Iterator[int]:
    place = 0
    for byte in packed:
        place += byte
        if byte < 255:
            yield place
            place = 0
