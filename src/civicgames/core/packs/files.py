"""Pack files: the shipped ones, and those that people type."""

import os
from importlib import resources
from pathlib import Path
from typing import Any, Final, TypeVar

from civicgames.core.data.documents import Unreadable, decode, parse_json, parse_toml
from civicgames.core.errors import PackError
from civicgames.core.packs.assembly import read_pack
from civicgames.core.packs.base import BasePack
from civicgames.core.text import quoted

P = TypeVar("P", bound=BasePack)

MAX_BYTES: Final = 2_000_000


def read_file(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The tables of a TOML or JSON file. Its content says which, since Notepad adds `.txt`."""
    if not isinstance(path, str | os.PathLike):
        raise PackError(f"give the path of a file, not {quoted(path)}.")
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise PackError(f"it cannot be opened: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > MAX_BYTES:
        raise PackError("it is larger than the limit of 2 MB.")
    try:
        text = decode(raw).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
        is_json = text.lstrip().startswith("{") or Path(path).suffix.lower() == ".json"
        data = parse_json(text) if is_json else parse_toml(text)
    except Unreadable as error:
        raise PackError(str(error)) from None
    if not isinstance(data, dict):
        raise PackError(f"it must be an object with fields, not {quoted(data)}.")
    return data


def shipped_text(package: str, pack: str) -> str:
    """The TOML of a pack in a game's `packs` folder."""
    return (resources.files(package) / "packs" / f"{pack}.toml").read_text(encoding="utf-8")


def read_shipped(package: str, pack: str, kind: type[P]) -> P:
    """A pack from a game's `packs` folder."""
    return read_pack(parse_toml(shipped_text(package, pack)), kind)
