"""Reading records, and writing files whole or not at all."""

import os
import tempfile
from pathlib import Path

from civicgames.cli.table import AnyMatch
from civicgames.core.data.saved import MAX_SIZE
from civicgames.core.errors import RecordError
from civicgames.core.text import printable
from civicgames.matches.match import Match


def read_record(path: str) -> AnyMatch:
    """The match in a file."""
    try:
        with Path(path).open("rb") as file:
            return Match.from_json(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise RecordError(printable(f"Cannot open {path}: {error.strerror}.")) from None


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one."""
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():  # Such as /dev/stdout.
            target.write_text(text, encoding="utf-8")
            return
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".civicgames-")
        try:
            with open(handle, "w", encoding="utf-8", errors="replace") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise RecordError(printable(f"Cannot write {path}: {error.strerror}.")) from None
