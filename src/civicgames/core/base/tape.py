"""A sequence that is cheap to extend, and cheap to read at any place."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

from civicgames.core.base.values import Value

T = TypeVar("T", covariant=True)
U = TypeVar("U")


class Tape(Value, Sequence[T]):
    """An immutable sequence that equals the tuple of its items. A slice of it is a tuple.

    It is the first so many items of a list that only ever grows, and that longer tapes share.
    """

    __slots__ = ("_items", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[T, ...]: ...
    def __getitem__(self, place: int | slice) -> T | tuple[T, ...]:
        places = range(self._length)[place]
        if isinstance(places, int):
            return self._items[places]
        return tuple(map(self._items.__getitem__, places))

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Tape | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tape, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


def extended(tape: Tape[U], item: U) -> Tape[U]:
    """The tape with one more item. Only a second extension of the same tape has to copy it."""
    items, length = tape._items, tape._length
    if len(items) == length:
        items.append(item)
    longer: Tape[U] = Tape()
    longer._items = items if items[length] is item else [*tape, item]  # Another may have won.
    longer._length = length + 1
    return longer
