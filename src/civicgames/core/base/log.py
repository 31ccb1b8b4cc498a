"""A history that is cheap to extend."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from civicgames.core.base.values import Value

T = TypeVar("T")

_blank = object.__new__


class Log(Value, Generic[T]):
    """An immutable sequence that grows at its end in constant time and space.

    A longer log shares the shorter one. Comparing, hashing and pickling never recurse, so a log
    may be of any length.
    """

    __slots__ = ("_before", "_last", "_length")
    _before: "Log[T]"
    _last: T

    def __init__(self) -> None:
        self._length = 0

    @staticmethod
    def of(items: Iterable[T]) -> "Log[T]":
        """A log of these items."""
        log: Log[T] = Log()
        for item in items:
            log = log.add(item)
        return log

    def add(self, item: T) -> "Log[T]":
        """This log with one more item."""
        longer: Log[T] = _blank(Log)
        longer._before = self
        longer._last = item
        longer._length = self._length + 1
        return longer

    @property
    def last(self) -> T:
        """The newest item of a log that is not empty."""
        return self._last

    def first(self, count: int) -> "Log[T]":
        """The log as it was when it had `count` items."""
        log = self
        for _ in range(self._length - count):
            log = log._before
        return log

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        log = self
        while log._length:
            yield log._last
            log = log._before

    def __iter__(self) -> Iterator[T]:
        items, log = [], self
        while log._length:
            items.append(log._last)
            log = log._before
        return reversed(items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log):
            return NotImplemented
        if self._length != other._length:
            return False
        mine, theirs = self, other
        while mine is not theirs and mine._length:
            if mine._last != theirs._last:
                return False
            mine, theirs = mine._before, theirs._before
        return True

    def __hash__(self) -> int:
        return hash(tuple(reversed(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log.of, (tuple(self),)

    def __repr__(self) -> str:
        return f"<Log of {self._length}>"


def added_to(earlier: Log[T], log: Log[T]) -> list[T] | None:
    """The items that were added to that very log to make this one, or `None` if it was another."""
    added = []
    while log._length > earlier._length:
        added.append(log._last)
        log = log._before
    return added[::-1] if log is earlier else None
