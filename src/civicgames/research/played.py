"""What is kept of a game, and the game rebuilt from it."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, RecordError, SetupError
from civicgames.core.base.speed import evolve
from civicgames.core.base.text import quoted
from civicgames.matches.match import Match
from civicgames.research.designs import Design
from civicgames.talk import Remark

Plain = str | int | float | bool | None

OWN_COLUMNS: Final = (
    "game",
    "deal",
    "seat",
    "bot",
    "score",
    "won",
    "win_share",
    "moves",
    "reason",
    "arm",
)


@frozen(weakref_slot=False, kw_only=True)
class PlayedGame:
    """A finished game in compact form, from which `rebuild` makes the whole match.

    Attributes:
        seating: For each seat, the place of its bot in the user's list.
        packed: The moves, as `encode_moves` gives them.
        talk: Each remark, after the number of moves that had been made.
        notes: A JSON list of each seat's notes, or `None` if no bot takes any.
    """

    seating: tuple[int, ...]
    packed: bytes
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    column_names: tuple[str, ...]
    column_values: tuple[Plain | tuple[Plain, ...], ...]
    talk: tuple[tuple[int, Remark], ...]
    notes: str | None

    @property
    def moves(self) -> int:
        """How many moves were made."""
        return len(self.packed) - self.packed.count(255)


class Games(dict[int, PlayedGame]):
    """Finished games by their index. Equal seatings, winners and reasons share one object."""

    def __init__(self) -> None:
        self._shared: dict[object, Any] = {}

    def add(self, index: int, played: PlayedGame) -> None:
        """Store a finished game."""
        share = self._shared.setdefault
        self[index] = evolve(
            played,
            seating=share(played.seating, played.seating),
            winners=share(played.winners, played.winners),
            reason=share(played.reason, played.reason),
            column_names=share(played.column_names, played.column_names),
        )


def encode_moves(places: Sequence[int]) -> bytes:
    """Each move's index among its legal actions, as one byte unless the index is 255 or more."""
    if max(places, default=0) < 255:
        return bytes(places)
    return b"".join(b"\xff" * (place // 255) + bytes([place % 255]) for place in places)


def replay(
    design: Design, index: int, packed: bytes, talk: Sequence[tuple[int, Remark]]
) -> Match[Any, Any, Any]:
    """A game rebuilt from its packed moves and its talk."""
    match, remarks = design.start(index), deque(talk)
    for place in _decode_moves(packed):
        while remarks and remarks[0][0] == match.step:
            match = match._after_stored(remarks.popleft()[1])
        match = match.play(match.legal_actions(match.to_act[0])[place])
    for _, remark in remarks:
        match = match._after_stored(remark)
    return match


def rebuild(design: Design, index: int, played: PlayedGame) -> Match[Any, Any, Any]:
    """A finished game, or `RecordError` if its moves do not lead to its result."""
    try:
        match = replay(design, index, played.packed, played.talk)
        end = match.outcome
    except IndexError:
        end = None
    except IllegalAction as error:
        raise RecordError(f"A remark in game {index} is refused. {error}") from None
    kept = (played.scores, played.winners, played.reason)
    if end is None or (tuple(end.scores), tuple(end.winners), end.reason) != kept:
        raise RecordError(
            f"The moves of game {index} do not lead to its result. Either the file was edited, or "
            f"{quoted(design.condition(index).game.NAME)} had other rules when it was played."
        )
    return match


def _decode_moves(packed: bytes) -> Iterator[int]:
    place = 0
    for byte in packed:
        place += byte
        if byte < 255:
            yield place
            place = 0


def check_columns(found: object, players: int) -> tuple[tuple[str, ...], tuple[Any, ...]]:
    """The names and the plain values of what a function for columns returned."""
    if not isinstance(found, Mapping):
        raise SetupError(f"It must return a dict of columns, not {quoted(found)}.")
    values: list[Plain | tuple[Plain, ...]] = []
    for name, given in found.items():
        if not isinstance(name, str) or name in OWN_COLUMNS:
            raise SetupError(f"{quoted(name)} cannot name a column: it is taken, or is not text.")
        value = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(value, str) or not isinstance(value, Sequence):
            values.append(_plain(name, value))
        elif len(value) == players:
            values.append(tuple(_plain(name, item) for item in value))
        else:
            raise SetupError(f"The column {name!r} needs one value, or one for each seat.")
    return tuple(found), tuple(values)


def _plain(name: str, value: Any) -> Plain:
    value = value.value if isinstance(value, Enum) else value
    value = value.item() if hasattr(value, "item") else value
    value = float(value) if isinstance(value, Fraction) else value
    if not isinstance(value, Plain):
        raise SetupError(f"The column {name!r} holds numbers, text or None, not {quoted(value)}.")
    return value
