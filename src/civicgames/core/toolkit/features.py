"""Turning a view into numbers from 0 to 1.

A game states its features once, as named rows. A row is an `array`, which starts as zeros and has
only its other numbers written. The game's `features` gives the rows as lists, and the adapters
join them without touching a number. Write only to a row from `grid`, since others may be shared.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Final, Protocol, TypeAlias, TypeVar

from civicgames.core.base.cache import cached, cached_lookup
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.bases import BaseView

Row: TypeAlias = "array[float]"
Rows: TypeAlias = "dict[str, Row]"

VERSION: Final = 2
"""The number of the features' layout, which a caller may pin."""
HALF_WAY: Final = 5
"""The count that `Counts` gives as 0.5."""

_ZERO: Final = array("d", [0])
_KEPT: Final = 128


class Axis:
    """Some items in a fixed order, each with its place in a row. `None` has no place.

    Attributes:
        one_hot: Gives the row with 1 at an item's place.
        cached_many_hot: Does what `many_hot` does, for a tuple that comes again and again.
        cached_lines: Gives the `one_hot` of each item of such a tuple, end to end.
        blank: Gives so many lines of zeros.
    """

    def __init__(self, items: Iterable[Hashable]) -> None:
        self.places: dict[Any, int] = {item: place for place, item in enumerate(items)}
        self._width = len(self.places)
        self._zeros = _ZERO * self._width
        self.one_hot = cached_lookup(self._one_hot, size=_KEPT)
        self.cached_many_hot = cached_lookup(self.many_hot, size=_KEPT)
        self.cached_lines = cached_lookup(self._lines, size=_KEPT)
        self.blank = cached_lookup(self.grid, size=_KEPT)

    def _one_hot(self, item: Hashable) -> Row:
        return self.many_hot((item,))

    def _lines(self, items: tuple[Hashable, ...]) -> Row:
        return self.grid(len(items), enumerate(items))

    def many_hot(self, items: Iterable[Hashable]) -> Row:
        """1 at the place of each item."""
        row, places = self._zeros * 1, self.places
        for item in items:
            if item is not None:
                row[places[item]] = 1.0
        return row

    def grid(self, lines: int, pairs: Iterable[tuple[int, Hashable]] = ()) -> Row:
        """So many lines, end to end, with 1 for each pair of a line and an item."""
        row = self._zeros * lines
        for line, item in pairs:
            if item is not None:
                row[line * self._width + self.places[item]] = 1.0
        return row

    def table(self, lines: Sequence[Iterable[Hashable]]) -> Row:
        """The `many_hot` of each line, end to end."""
        row, places, width = self._zeros * len(lines), self.places, self._width
        for line, items in enumerate(lines):
            for item in items:
                if item is not None:
                    row[line * width + places[item]] = 1.0
        return row

    def mark(self, grid: Row, line: int, item: Hashable, number: float = 1.0) -> None:
        """Write one more number into a grid."""
        grid[line * self._width + self.places[item]] = number


class Counts:
    """How often each seat did something to each other. A count `n` is `n / (n + HALF_WAY)`."""

    def __init__(self, players: int) -> None:
        self._players, self._counts = players, [0] * players**2
        self.row = _ZERO * players**2

    def add(self, seat: int, other: int) -> None:
        """Count one more."""
        place = seat * self._players + other
        count = self._counts[place] = self._counts[place] + 1
        self.row[place] = count / (count + HALF_WAY)


@cached
def numbered(count: int) -> Axis:
    """The axis of so many seats, or of anything else that is numbered from 0."""
    return Axis(range(count))


@cached(size=4096)
def scaled(numbers: tuple[int, ...], most: int) -> Row:
    """Counts from 0 to `most`, as shares of it. The row is shared, so do not write to it."""
    return array("d", [number / (most or 1) for number in numbers])


@cached(size=64)
def flags(*facts: bool) -> Row:
    """1 for each that is true."""
    return array("d", facts)


class Notes(Protocol):
    """What a game makes of a seat's recall, one item at a time.

    They are begun from a view, and take only what its players, rules and pack decide.
    """

    def read(self, item: Any, /) -> None:
        """Take in the next item."""


V = TypeVar("V", bound=BaseView)
N = TypeVar("N", bound=Notes)


class Notebook:
    """Each seat's notes at one table, kept so that the next view's are not made from the start.

    It checks that a recall begins with the one before, unless it is told that each `only_grows`.
    """

    def __init__(self, *, only_grows: bool = False) -> None:
        self._only_grows = only_grows
        self._pages: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Notebook, ()  # A copy starts blank, which changes no result.

    def notes(self, begin: Callable[[V], N], view: V, items: tuple[Any, ...]) -> N:
        """The notes on these items of the view's recall. They last until the seat's next."""
        notes: N | None
        key = begin, view.seat
        read, notes = self._pages.pop(key, ((), None))
        if notes is None or not (self._only_grows or items[: len(read)] == read):
            read, notes = (), begin(view)
        for item in items[len(read) :]:
            notes.read(item)
        self._pages[key] = items, notes
        return notes


RowMaker: TypeAlias = Callable[[V, Notebook], Rows]
"""A game's features, given a view and a notebook."""

_ROW_MAKERS: dict[object, RowMaker[Any]] = {}


def rows_behind(features: object) -> Callable[[RowMaker[V]], RowMaker[V]]:
    """Mark the function whose rows a game's `features` lists, so that adapters can call it."""
    return lambda rows: _ROW_MAKERS.setdefault(features, rows)


def row_maker(features: object) -> RowMaker[Any] | None:
    """The function that is marked for this very `features`, if any."""
    return next((rows for listed, rows in _ROW_MAKERS.items() if listed is features), None)


def as_lists(rows: RowMaker[V], view: V, version: int) -> dict[str, list[float]]:
    """A view's rows as `features` returns them."""
    check_version(version)
    return {name: row.tolist() for name, row in rows(view, Notebook()).items()}


def check_version(version: object) -> None:
    """Raise `SetupError` unless the caller's pin is the layout that the features have."""
    if as_int(version) == 1:
        raise SetupError(
            "Version 1 of the observations was removed, because it hid who voted how. Pass "
            "version=2 and train again. A policy trained on version 1 can read the start of each "
            "vector, which has the same numbers under the same rules."
        )
    if as_int(version) != VERSION:
        raise SetupError(f"version is {VERSION}, not {quoted(version)}.")
