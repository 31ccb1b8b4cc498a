"""The library's cache, for whatever is derived from immutable values.

Results are kept here, outside the values that they come from, so no state, setup or pack leads to
one. A cached function must be pure, and nobody may change what it returns. Then a cache never
changes a result.
"""

import weakref
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, overload

from civicgames.core.base.log import Log, added_to

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")

_FOLDS: dict[int, dict[Hashable, tuple[Any, Any]]] = {}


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
        try:
            cache = caches[id(owner)]
        except KeyError:
            cache = open_cache(owner)
        return cache(*arguments)

    return call


def cached_lookup(function: Callable[[T], R], *, size: int) -> Callable[[T], R]:
    """Like `cached` but quicker, for a function of one argument. When full, it starts afresh."""
    return _Lookup(function, size).__getitem__


class _Lookup(dict[T, R]):
    def __init__(self, function: Callable[[T], R], size: int) -> None:
        self._function, self._size = function, size

    def __missing__(self, argument: T) -> R:
        if len(self) >= self._size:
            self.clear()
        result = self[argument] = self._function(argument)
        return result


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
    folds = _FOLDS.get(id(owner))
    if folds is None:
        folds = _open_folds(owner)
    result: R
    added: Sequence[T] | None = None  # It stays `None` on another line of play.
    if key in folds:
        earlier, result = folds[key]
        if earlier is history:
            return result
        if isinstance(history, Log):
            added = added_to(earlier, history)
        elif history[: len(earlier)] == earlier:
            added = history[len(earlier) :]
    result = extend(None, tuple(history)) if added is None else extend(result, added)
    folds[key] = history, result
    return result


def cached_items(owner: object, history: Log[T]) -> tuple[T, ...]:
    """The items of the owner's one public history, without reading the old ones again."""
    return cached_fold(owner, None, history, _append)


def _open_folds(owner: object) -> dict[Hashable, tuple[Any, Any]]:
    """A place for the owner's latest history and result under each key, which is freed with it."""
    weakref.finalize(owner, _FOLDS.pop, id(owner), None)
    return _FOLDS.setdefault(id(owner), {})


def _append(items: tuple[T, ...] | None, added: Sequence[T]) -> tuple[T, ...]:
    return (items or ()) + tuple(added)
