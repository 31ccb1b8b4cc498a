"""Reading records, and writing files whole or not at all."""

import json
import os
import secrets
import shutil
import sys
from pathlib import Path

from civicgames.cli.streams import put, write_document
from civicgames.cli.table import AnyMatch
from civicgames.core.errors import RecordError, SetupError
from civicgames.core.packs.files import NAMES_ITS_GAME
from civicgames.core.text import printable
from civicgames.matches.match import Match
from civicgames.storage.saved import MAX_SIZE


def read_record(path: str) -> AnyMatch:
    """The match in a file."""
    try:
        with Path(path).open("rb") as file:
            return Match.from_json(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise RecordError(printable(f"Cannot open {path}: {error.strerror}.")) from None


def write_record(path: Path, match: AnyMatch) -> None:
    """Save a match. It holds every secret, so a new file is for its owner alone."""
    _write_whole(path, match.to_json(), 0o600)


def write_page(name: str, page: str) -> None:
    """Write a page to a file or a pipe, or with `-` to standard output.

    It never replaces a record or a pack.
    """
    path = Path(name)
    if name != "-" and (kind := _work_in(path)):
        raise SetupError(
            printable(f"The page would replace the {kind} {name}. Give --html another name.")
        )
    if name == "-" or _is_standard_output(path):
        write_document(page)
    else:
        _write_whole(path, page, 0o666)
        put(f"Wrote {path}.")


def _work_in(path: Path) -> str | None:
    """Whether a file is a "record", or the like, or a "pack", even one that cannot be read."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        raw = file.read(MAX_SIZE)
    text = raw.decode(json.detect_encoding(raw), errors="replace").lstrip()
    if text.startswith("{") and '"civicgames-' in text:
        return "record"
    return "pack" if NAMES_ITS_GAME.search(text) and not text.startswith("<") else None


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def _write_whole(path: Path, text: str, mode: int) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one.

    The file keeps its permissions. A new one gets `mode`, less the umask.
    """
    content = text.encode(errors="replace")
    try:
        if path.exists() and not path.is_file():  # Such as a pipe.
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        draft = target.parent / f".civicgames-{secrets.token_hex(8)}"
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RecordError(printable(f"Cannot write {path}: {error.strerror}.")) from None
