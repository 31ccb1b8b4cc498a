"""Views that go on from the last one of their game, so that a late one is as cheap as an early one.

A game's `Setup` keeps the last result for each key, which is freed with it. A result is used again
only for what it was made from, so no view depends on which were made before it.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from civicgames.core.log import Log, added_to
from civicgames.core.setup import Setup

T = TypeVar("T")
R = TypeVar("R")


def recalled(
    setup: Setup[Any, Any],
    key: Hashable,
    history: Log[T] | tuple[T, ...],
    extend: Callable[[R | None, Sequence[T]], R],
) -> R:
    """What `extend(None, history)` gives, with no work done twice along one line of play.

    Args:
        setup: The game's.
        key: What is being recalled, or by whom.
        history: All that there is to recall.
        extend: Given the result for a shorter history, or `None` at the start, and the items
            since, makes an immutable result.
    """
    memo = setup._memo()
    earlier, result = memo.get(key, (None, None))
    if earlier is not history:
        news = None if earlier is None else _since(earlier, history)
        result = extend(None, tuple(history)) if news is None else extend(result, news)
        memo[key] = history, result
    return result  # type: ignore[no-any-return]


def listed(setup: Setup[Any, Any], history: Log[T]) -> tuple[T, ...]:
    """The items of a game's one public history."""
    return recalled(setup, None, history, _append)


def kept(setup: Setup[Any, Any], key: Hashable, facts: object, make: Callable[[], R]) -> R:
    """What `make` gives. It depends only on the facts, and is called when they have changed."""
    memo = setup._memo()
    last: tuple[object, R] | None = memo.get(key)
    if last is None or last[0] != facts:
        last = memo[key] = facts, make()
    return last[1]


def _append(items: tuple[T, ...] | None, news: Sequence[T]) -> tuple[T, ...]:
    return (items or ()) + tuple(news)


def _since(earlier: Any, history: Log[T] | tuple[T, ...]) -> Sequence[T] | None:
    """The items that were added to `earlier`, or `None` if it is on another line of play."""
    if isinstance(history, Log):
        return added_to(earlier, history)
    return history[len(earlier) :] if history[: len(earlier)] == earlier else None
