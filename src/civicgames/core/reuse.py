"""Caches, so that a move need not make a value that an earlier one made."""

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from attrs import fields

from civicgames.core.quick import maker

P = ParamSpec("P")
T = TypeVar("T")


def remembered(function: Callable[P, T], most: int = 1 << 13) -> Callable[P, T]:
    """A cache that starts afresh when it is full, which makes a hit cheaper than `lru_cache`'s."""
    misses = count()

    @cache
    def cached(*args: Any, **kwargs: Any) -> T:
        if next(misses) % most == 0:
            cached.cache_clear()
        return function(*args, **kwargs)

    return cast(Callable[P, T], cached)


def made(kind: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`kind(*args, **kwargs)`, or an equal value that was made before."""
    return kind(*args, **kwargs)


if not TYPE_CHECKING:  # A type checker would lose the link between `kind` and its arguments.
    made = remembered(made, 1 << 15)


def news(kind: type[T]) -> Callable[..., tuple[T]]:
    """A function from an event's fields, in order, to that event alone in a tuple."""
    names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    make = maker(kind)
    return remembered(lambda *values: (make(**dict(zip(names, values, strict=True))),))
