"""Opening a pack file that a user gives, by its path or as an upload."""

import inspect
import os
import re
from pathlib import Path
from typing import Any, Final, Protocol, TypeAlias

from civicgames.core.base.errors import PackError
from civicgames.core.base.text import quoted
from civicgames.core.data.documents import Unreadable, decode, parse_json, parse_toml

MAX_BYTES: Final = 2_000_000
_NAMES_ITS_GAME: Final = re.compile(r"(?i)game\W{0,20}=|\Wgame[^\w\s]\s{0,20}:")
"""The mark of text that is meant as a pack, in TOML or JSON."""

_REMEDY = 'Save it as UTF-8, or name its encoding, as in encoding="cp1250" or --encoding cp1250.'
_HOW_TO_START = (
    "A pack is TOML or JSON text. To start one, run `civicgames pack export GAME > mine.toml`, "
    "and edit that file as plain text."
)
_OTHER_FORMATS = {
    b"{\\rtf": "rich text (RTF)",
    b"PK\x03\x04": "a workbook, a word processor's document or a ZIP archive",
    b"\xd0\xcf\x11\xe0": "a workbook or a word processor's document",
    b"%PDF": "a PDF",
}


class BinaryFile(Protocol):
    """A file that is open for reading bytes."""

    def read(self, size: int, /) -> bytes:
        """At most so many bytes, and none at the end."""


PackFile: TypeAlias = str | os.PathLike[str] | BinaryFile


def name_of(file: object) -> str:
    """What messages call a file. A web framework's upload has a `filename`."""
    names = (file, getattr(file, "filename", None), getattr(file, "name", None))
    paths = (os.fsdecode(name) for name in names if isinstance(name, str | os.PathLike))
    return next(filter(None, paths), "The pack")


def read_file(file: PackFile, encoding: str | None = None) -> dict[str, Any]:
    """The tables of a TOML or JSON file. Its content says which, since Notepad adds `.txt`."""
    raw, name = _content(file), name_of(file)
    for signature, kind in _OTHER_FORMATS.items():
        if raw.startswith(signature):
            raise PackError(f"it is {kind}. {_HOW_TO_START}")
    if not raw and not isinstance(file, str | os.PathLike):
        raise PackError("it is empty, or has been read already; `seek(0)` goes back to its start.")
    try:
        text = decode(raw, encoding, remedy=_REMEDY)
    except Unreadable as error:
        raise PackError(str(error)) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    is_json = text.lstrip().startswith("{") or name.lower().endswith(".json")
    try:
        data = parse_json(text) if is_json else parse_toml(text)
    except Unreadable as error:
        begun = _NAMES_ITS_GAME.search(text)
        raise PackError(str(error) if begun else f"{error} {_HOW_TO_START}") from None
    if not isinstance(data, dict):
        raise PackError(f"it must be an object with fields, not {quoted(data)}.")
    return data


def _content(file: PackFile) -> bytes:
    try:
        if not isinstance(file, str | os.PathLike):
            return _rest_of(file)
        with Path(file).open("rb") as opened:
            return _rest_of(opened)
    except PackError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise PackError(f"it cannot be opened: {cause}.") from None


def _rest_of(file: BinaryFile) -> bytes:
    """What is left to read, within the limit. A pipe or a socket gives it a piece at a time."""
    if not callable(getattr(file, "read", None)):
        raise PackError(f"give the path of a file, or an open binary file, not {quoted(file)}.")
    if inspect.iscoroutinefunction(file.read):
        raise PackError("its `read` must be awaited. Give the file within, such as `upload.file`.")
    if not isinstance(file.read(0), bytes):
        raise PackError('it is open as text. Open it in binary mode, "rb".')
    raw = bytearray()
    while piece := file.read(MAX_BYTES + 1 - len(raw)):
        raw += piece
        if len(raw) > MAX_BYTES:
            raise PackError("it is larger than the limit of 2 MB.")
    return bytes(raw)
