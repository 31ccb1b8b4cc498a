"""The pack files that ship with the games."""

import pkgutil
import tomllib
from typing import TypeVar

from civicgames.core.cards import BasePack
from civicgames.core.packs.assembly import read_pack

P = TypeVar("P", bound=BasePack)


def shipped_text(package: str, pack: str) -> str:
    """The TOML of a pack in a game's `packs` folder."""
    return (pkgutil.get_data(package, f"packs/{pack}.toml") or b"").decode("utf-8")


def read_shipped(package: str, pack: str, kind: type[P], *bases: P) -> P:
    """A pack from a game's `packs` folder. `bases` are the packs that it may extend."""
    return read_pack(tomllib.loads(shipped_text(package, pack)), kind, bases)
