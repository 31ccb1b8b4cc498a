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
    "A pack is an .xlsx workbook, or TOML or JSON text. To start one, run "
    "`civicgames pack export GAME --xlsx mine.xlsx` or `civicgames pack export GAME > mine.toml`."
)
_SAVE_AS = "Open it in your spreadsheet program, and save it as .xlsx (an Excel workbook)."
_OTHER_FORMATS = {
    rb"\{\\rtf": "it is rich text (RTF).",
    rb"PK.*opendocument\.spreadsheet": f"it is an OpenDocument workbook (.ods). {_SAVE_AS}",
    rb"PK.*(xl/workbook\.bin|Index/Document\.iwa)": f"it is another kind of workbook. {_SAVE_AS}",
    rb"PK\x03\x04": "it is a word processor's document or a ZIP archive.",
    rb"\xd0\xcf\x11\xe0": (
        f"it is an old workbook (.xls), one with a password, or a document. {_SAVE_AS}"
    ),
    rb"%PDF": "it is a PDF.",
}
_TABLE: Final = re.compile(rb"[^\n=#{\[]*[^\s=#{\[][,;\t][^\n=]*\n|.{0,3}sep=")
"""The first line of a table that was saved as text."""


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


def read_file(file: PackFile) -> bytes:
    """What a file holds, within the limit."""
    raw = _content(file)
    if not raw and isinstance(file, str | os.PathLike):
        raise PackError(f"it is empty. {_HOW_TO_START}")
    if not raw:
        raise PackError("it is empty, or has been read already; `seek(0)` goes back to its start.")
    return raw


def is_workbook(raw: bytes) -> bool:
    """Whether a file is an `.xlsx` workbook. Its content says so, since an upload has no name."""
    return raw.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in raw


def read_tables(raw: bytes, name: str, encoding: str | None) -> dict[str, Any]:
    """The tables of a TOML or JSON file. Its content says which, since Notepad adds `.txt`."""
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, raw, re.DOTALL):
            raise PackError(f"{what} {_HOW_TO_START}")
    try:
        return _parsed(raw, name, encoding)
    except PackError:
        start = raw[:2000].replace(b"\0", b"").lstrip()
        if name.lower().endswith((".csv", ".tsv")) or _TABLE.match(start):
            raise PackError(
                f"it is a table saved as text (CSV). {_SAVE_AS} {_HOW_TO_START}"
            ) from None
        raise


def _parsed(raw: bytes, name: str, encoding: str | None) -> dict[str, Any]:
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
