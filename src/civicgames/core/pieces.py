"""Values made once for a pack, so that a move need not make them."""

from functools import lru_cache
from typing import Any, Self, cast

from civicgames.core.values import Value


class BasePieces(Value):
    """A game's private cache, which a state may hold: it pickles as its pack alone."""

    __slots__ = ("_pack",)

    def __init__(self, pack: Any) -> None:
        self._pack = pack

    @classmethod
    def of(cls, pack: Any) -> Self:
        """The pieces of a pack."""
        return cast(Self, _made(cast(Any, cls), pack))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self._pack,)


@lru_cache(maxsize=96)
def _made(kind: type[BasePieces], pack: Any) -> BasePieces:
    return kind(pack)
