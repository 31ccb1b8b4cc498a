"""Keeping the terminal and a classroom server from writing over each other's moves."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import printable


@contextmanager
def without_a_server(save: str) -> Iterator[None]:
    """Refuse a save whose folder a server has locked, and keep servers out during the block.

    A server holds an exclusive SQLite lock on its folder's `.lock`. Terminals share a reader's.
    """
    lock = Path(os.path.realpath(save)).parent / ".lock"
    with ExitStack() as stack:
        if os.path.isfile(lock):
            import sqlite3  # Some builds of Python lack it, and only a server's folder needs it.

            try:
                reader = stack.enter_context(closing(sqlite3.connect(lock, timeout=0)))
                reader.executescript("BEGIN; SELECT * FROM sqlite_master")
            except sqlite3.Error as error:  # Any other error means that the file is no server's.
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    advice = "Stop it first, or play on in a copy with --save FILE."
                    message = f"A classroom server is using {save}. {advice}"
                    raise SetupError(printable(message)) from None
        yield
