"""Caches that the games still hold on their packs and setups."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, Self, TypeVar, cast

from civicgames.core.base.cache import _last_folds
from civicgames.core.base.values import Value
from civicgames.core.cards import BasePack

P = TypeVar("P", bound=BasePack)
R = TypeVar("R")


class PerPack(Value, Generic[P]):
    """Values that a game works out once for a pack, such as its actions. Add slots for them.

    The pack keeps them, so they are freed with it. A state may hold one, in a field with
    `eq=False`: it pickles as its pack.
    """

    __slots__ = ("pack",)

    def __init__(self, pack: P) -> None:
        self.pack = pack

    @classmethod
    def of(cls, pack: P) -> Self:
        """The one for this pack."""
        if cls not in pack._derived:
            pack._derived.setdefault(cls, cls(pack))  # Of two threads, the first one's stays.
        return cast(Self, pack._derived[cls])

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.pack,)


def kept(setup: object, key: Hashable, facts: object, make: Callable[[], R]) -> R:
    """What `make` gives. It depends only on the facts, and is called when they have changed."""
    memo = _last_folds(setup)
    last: tuple[object, R] | None = memo.get(key)
    if last is None or last[0] != facts:
        last = memo[key] = facts, make()
    return last[1]
