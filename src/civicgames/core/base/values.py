"""Immutable building blocks."""

import operator
from typing import Any, Generic, NoReturn, Self, SupportsIndex, TypeVar, cast

from attrs import frozen

K = TypeVar("K")
V = TypeVar("V")


class Value:
    """The base of our immutable classes. A copy of one is itself."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep the short repr in Hypothesis's reports, which would list every field."""
        printer.text(repr(self))


class Tagged(Value):
    """A member of a union. In JSON it carries its class's name as `"type"`."""

    __slots__ = ()


class Secret(Value):
    """A value that holds what some seat may not know. `to_data` refuses it."""

    __slots__ = ()


class Measured(float):
    """A measured number, which is only ever sent.

    `to_data` writes one, but refuses any other float, since a record must be read back exactly.
    """

    __slots__ = ()


class FrozenMap(dict[K, V], Value, Generic[K, V]):
    """A dict that cannot change, and so can be hashed. Unlike a mapping proxy, it pickles."""

    __slots__ = ()

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A FrozenMap cannot be changed.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def as_int(value: object) -> int | None:
    """The plain int for an int or a NumPy integer; `None` for `True`, `1.0` and all else."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's, too
        return None
    try:
        return int(operator.index(value))  # type: ignore[arg-type]
    except TypeError:
        return None


@frozen(repr=False)
class _NotAnInt(Value):
    """What was given in place of a whole number. It equals no int, although `True == 1.0 == 1`."""

    given: object

    def __repr__(self) -> str:
        return repr(self.given)


def exact_int(value: SupportsIndex) -> int:
    """The converter for an action's whole numbers.

    A NumPy integer becomes an int. Anything that is no whole number becomes a value that equals
    none, so the action matches no listed one and is refused like any other illegal move.
    """
    number = as_int(value)
    if number is not None:
        return number
    return cast(int, value if isinstance(value, _NotAnInt) else _NotAnInt(value))


def replaced(items: tuple[V, ...], index: int, item: V) -> tuple[V, ...]:
    """The tuple with another item at `index`."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
