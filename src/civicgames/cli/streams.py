"""The standard streams, any of which may be closed or full."""

import io
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import printable


def prepare_streams() -> None:
    """Let no character be lost, and refuse to work where nobody can see the result.

    A file or a pipe is UTF-8 on every system. A terminal keeps its own encoding, and shows a
    character that it lacks as an escape.
    """
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise SetupError("Standard output is closed.")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            errors = "replace" if stream is sys.stdin else "backslashreplace"
            stream.reconfigure(encoding=encoding, errors=errors)


def release_streams() -> None:
    """Drop what cannot be written, or Python would try again at exit and report it."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def put(text: str) -> None:
    """Print one line that may hold a user's text."""
    print(printable(text))


@contextmanager
def progress_line(caption: str) -> Iterator[Callable[[int, int], None]]:
    """A function that shows how much of some work is done, if standard error is a terminal."""
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        if (line := f"{caption}: {100 * done // total}%") != shown and sys.stderr.isatty():
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def clear_screen() -> None:
    """Erase the screen, and whatever has scrolled off it."""
    if sys.platform == "win32":  # Its classic console prints an ANSI code as text.
        sys.stdout.flush()
        os.system("cls")
    else:
        print("\x1b[2J\x1b[3J\x1b[H", end="")


def as_typed(arguments: list[str]) -> str:
    """Arguments as they are typed into this system's shell."""
    return subprocess.list2cmdline(arguments) if sys.platform == "win32" else shlex.join(arguments)


def complain(message: str) -> None:
    """Print a message on standard error, if that still works."""
    with suppress(OSError):
        print(f"civicgames: {message}", file=sys.stderr)


def ask(prompt: str) -> str:
    """The next line typed.

    If `input` wrote the prompt, it would hide a failed write and miss a signal sent meanwhile.
    """
    print(printable(prompt), end="", flush=True)
    return input("")


def write_document(text: str) -> None:
    """Write a file's text to standard output, in UTF-8 whatever the locale."""
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(text.encode(errors="replace"))
    else:
        sys.stdout.write(text)
