"""Writing a file whole or not at all, and never over other work."""

import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import printable, quoted
from civicgames.core.packs.user_files import is_workbook
from civicgames.storage.kinds import kind_of, saved_kind
from civicgames.storage.saved import MAX_SIZE

FilePath: TypeAlias = str | os.PathLike[str]


def write_file(path: FilePath, content: str | bytes | Iterable[bytes]) -> None:
    """Write a file in one step, so that a crash or a full disk leaves the old one whole.

    A record, or anything else that civicgames saved, is replaced only by another of its kind. A
    pack or a workbook is never replaced. What we save holds secrets, so only its owner can read
    the file. Any other file keeps its permissions.

    Args:
        path: A file, or a pipe.
        content: Text, which is written as UTF-8, or bytes, whole or in pieces.

    Raises:
        SetupError: Naming the cause.
    """
    content = content.encode(errors="replace") if isinstance(content, str) else content
    pieces = filter(None, [content] if isinstance(content, bytes) else content)
    first = next(pieces, b"")
    kind, given = saved_kind(_loosely_decoded(first)), as_path(path)
    with file_errors("write", given):
        if given.exists() and not given.is_file():
            with given.open("wb") as pipe:
                pipe.writelines(chain([first], pieces))
            return
        target, there = Path(os.path.realpath(given)), kind_in(given)
        if there not in (None, kind):
            name = printable(str(given))
            raise SetupError(f"That would replace the {there} {name}. Give another name.")
        draft = target.parent / f".civicgames-{secrets.token_hex(8)}"
        mode = 0o600 if kind else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if target.exists() and not kind:
                    shutil.copymode(target, draft)
                file.writelines(chain([first], pieces))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def kind_in(path: Path) -> str | None:
    """What work of a user's a file holds, even if damaged: a `"pack"`, a `"record"` and so on."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        raw = file.read(MAX_SIZE)
    return "workbook" if is_workbook(raw) else kind_of(_loosely_decoded(raw))


def as_path(path: object) -> Path:
    """What was given as a path, or `SetupError`."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SetupError(f"Give the path of a file, not {quoted(path)}.")
    return Path(path)


@contextmanager
def file_errors(verb: str, path: FilePath) -> Iterator[None]:
    """Turn the system's error in the block into a `SetupError`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise SetupError(printable(f"Cannot {verb} {path}: {cause}.")) from None


def _loosely_decoded(raw: bytes) -> str:
    return raw.decode(json.detect_encoding(raw), errors="replace")
