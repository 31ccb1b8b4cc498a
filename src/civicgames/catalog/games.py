"""The games that come with the library, loaded on first use."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from civicgames.core.game import AnyGame

_NAMES = (
    "deckmocracy",
    "eupg",
    "keepit",
    "ontheboard",
)


class _Games(Mapping[str, "AnyGame"]):
    def __getitem__(self, name: str) -> "AnyGame":
        if name not in _NAMES:
            raise KeyError(name)
        return cast("AnyGame", import_module(f"civicgames.{name}"))

    def __contains__(self, name: object) -> bool:
        return name in _NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)

    def __repr__(self) -> str:
        return f"<games: {', '.join(_NAMES)}>"


GAMES: Mapping[str, "AnyGame"] = _Games()
"""Each game by its name."""
