"""What is kept of a game, and the game rebuilt from it."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, RecordError, SetupError
from civicgames.core.base.speed import constructor, evolve
from civicgames.core.base.text import quoted
from civicgames.core.data.meta import thaw_meta
from civicgames.core.deal import Deal
from civicgames.matches.match import Match
from civicgames.research.courses import Course, follow, stand_ins_of
from civicgames.research.designs import Columns, Condition, Design

Plain = str | int | float | bool | None

USUAL_COLUMNS: Final = (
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
OWN_COLUMNS: Final = (*USUAL_COLUMNS, "fallbacks")


@frozen(weakref_slot=False)
class Origin:
    """How a game began, where the experiment's seed does not tell.

    Attributes:
        deal: Its complete deal.
        table: For a game that was played elsewhere, the place of its condition in the design.
        meta: The host's data of such a game, as JSON.
    """

    deal: Deal
    table: int = 0
    meta: str = "{}"


@frozen(weakref_slot=False, kw_only=True)
class PlayedGame(Course):
    """A finished game in compact form, from which `rebuild` makes the whole match.

    Its course begins at its condition's `start`, if there is one.

    Attributes:
        seating: For each seat, the place of its player's name in the design.
        notes: A JSON list of each seat's notes, or `None` if no bot takes any.
    """

    seating: tuple[int, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    column_names: tuple[str, ...]
    column_values: tuple[Plain | tuple[Plain, ...], ...]
    notes: str | None
    origin: Origin | None


make_played_game: Final = constructor(PlayedGame)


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


def condition_of(design: Design, index: int, played: PlayedGame) -> Condition:
    """The game, the rules and the pack with which a game was played."""
    if design.seed is None and played.origin:
        return design.conditions[played.origin.table]
    return design.condition(index)


def rebuild(design: Design, index: int, played: PlayedGame) -> Match[Any, Any, Any]:
    """A finished game, or `RecordError` if its moves do not lead to its result."""
    condition = condition_of(design, index, played)
    try:
        if origin := played.origin:
            start = condition.on_deal(len(played.seating), origin.deal)
            start = start.with_meta(thaw_meta(origin.meta))
        else:
            start = design.start(index)
        match = follow(start, played)
        end = match.outcome
    except IndexError:
        end = None
    except IllegalAction as error:
        raise RecordError(f"A remark in game {index} is refused. {error}") from None
    except SetupError as error:
        raise RecordError(f"Game {index} cannot be replayed. {error}") from None
    kept = (played.scores, played.winners, played.reason)
    if (
        end is None
        or (tuple(end.scores), tuple(end.winners), end.reason) != kept
        or (played.stand_ins and played.stand_ins != stand_ins_of(match, start.step))
    ):
        raise RecordError(
            f"The moves of game {index} do not lead to its result. Either the file was edited, or "
            f"{quoted(condition.game.NAME)} had other rules when it was played."
        )
    return match


def check_column_function(columns: Columns | None) -> Columns | None:
    """What was given as `columns`, or `SetupError`."""
    if columns is not None and not callable(columns):
        raise SetupError(f"columns must be a function of a Match, not {quoted(columns)}.")
    return columns


def check_columns(
    found: object, players: int, taken: Collection[str] = OWN_COLUMNS
) -> tuple[tuple[str, ...], tuple[Any, ...]]:
    """The names and the plain values of what a function for columns returned."""
    if not isinstance(found, Mapping):
        raise SetupError(f"It must return a dict of columns, not {quoted(found)}.")
    values: list[Plain | tuple[Plain, ...]] = []
    for name, given in found.items():
        if not isinstance(name, str) or name in taken:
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
