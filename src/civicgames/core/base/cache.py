"""The library's cache, for whatever is derived from immutable values.

Results are kept here, outside the values that they come from, so no state, setup or pack leads to
one. A cached function must be pure, and nobody may change what it returns. Then a cache never
changes a result.
"""

import weakref
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast, overload

from civicgames.core.base.log import Log, added_to

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")


@overload
def cached(function: F, /, *, size: int | None = None) -> F: ...
@overload
def cached(*, size: int) -> Callable[[F], F]: ...
def cached(function: Any = None, /, *, size: int | None = None) -> Any:
    """Cache a function's results: all of them, or with `size` only the most recently used."""
    return lru_cache(size) if function is None else lru_cache(size)(function)


@overload
def cached_per_owner(function: F, /, *, size: int | None = None) -> F: ...
@overload
def cached_per_owner(*, size: int) -> Callable[[F], F]: ...
def cached_per_owner(function: Any = None, /, *, size: int | None = None) -> Any:
    """Like `cached`, with a separate cache for each first argument, such as a pack or a setup.

    That argument is the owner, and its cache is freed with it. So no result may hold the owner.
    Pass all arguments by position.
    """
    if function is None:
        return partial(cached_per_owner, size=size)
    caches: dict[int, Callable[..., Any]] = {}

    def open_cache(owner: object) -> Callable[..., Any]:
        key = id(owner)
        reference = weakref.ref(owner, lambda _: caches.pop(key, None))
        caches[key] = cached(lambda *arguments: function(reference(), *arguments), size=size)
        return caches[key]

    @wraps(function)
    def call(owner: object, *arguments: Hashable) -> Any:
        return (caches.get(id(owner)) or open_cache(owner))(*arguments)

    return call


def cached_fold(
    owner: object,
    key: Hashable,
    history: Log[T] | tuple[T, ...],
    extend: Callable[[R | None, Sequence[T]], R],
) -> R:
    """The result of `extend(None, history)`, continued from the last call if the history grew.

    This makes a late recall view as cheap as an early one.

    Args:
        owner: The value that the cache is freed with, usually the game's setup.
        key: What is being folded, or for whom.
        history: Every item so far.
        extend: Given the result for a shorter history, or `None` at the start, and the items
            since then, makes an immutable result.
    """
    folds = _last_folds(owner)
    earlier, result = folds.get(key, (None, None))
    if earlier is not history:
        added = None if earlier is None else _added(earlier, history)
        result = extend(None, tuple(history)) if added is None else extend(result, added)
        folds[key] = history, result
    return cast(R, result)


def cached_items(owner: object, history: Log[T]) -> tuple[T, ...]:
    """The items of the owner's one public history, without reading the old ones again."""
    return cached_fold(owner, None, history, _append)


@cached_per_owner
def _last_folds(owner: object) -> dict[Hashable, tuple[Any, Any]]:
    return {}


def _append(items: tuple[T, ...] | None, added: Sequence[T]) -> tuple[T, ...]:
    return (items or ()) + tuple(added)


def _added(earlier: Any, history: Log[T] | tuple[T, ...]) -> Sequence[T] | None:
    """The items that were added to `earlier`, or `None` if it is on another line of play."""
    if isinstance(history, Log):
        return added_to(earlier, history)
    return history[len(earlier) :] if history[: len(earlier)] == earlier else None
