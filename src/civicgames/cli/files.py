"""Reading the records that commands are given, and writing their pages."""

import os
import sys
from pathlib import Path

from civicgames.cli.streams import put, write_document
from civicgames.core.base.errors import RecordError
from civicgames.core.base.text import printable
from civicgames.matches.match import AnyMatch, Match
from civicgames.storage.files import write_file
from civicgames.storage.saved import MAX_SIZE


def read_record(path: str) -> AnyMatch:
    """The match in a file."""
    try:
        with Path(path).open("rb") as file:
            return Match.from_json(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise RecordError(printable(f"Cannot open {path}: {error.strerror}.")) from None


def write_page(name: str, page: str) -> None:
    """Write a page to a file or a pipe, or with `-` to standard output."""
    path = Path(name)
    if name == "-" or _is_standard_output(path):
        write_document(page)
    else:
        write_file(path, page)
        put(f"Wrote {path}.")


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False
