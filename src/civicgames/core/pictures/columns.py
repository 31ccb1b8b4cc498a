"""Measuring and wrapping text in a terminal's columns, where a Chinese character takes two."""

import textwrap
from typing import Final
from unicodedata import category, east_asian_width

_FILLER: Final = "\0"
"""It takes up a wide character's second column while `textwrap` counts characters."""


def columns(text: str) -> int:
    """How many columns a line of printable text takes."""
    return len(text) if text.isascii() else sum(map(_columns_of, text))


def padded(text: str, width: int) -> str:
    """The text with spaces after it, up to so many columns."""
    return text + " " * (width - columns(text))


def wrap(text: str, width: int, initial_indent: str = "", subsequent_indent: str = "") -> list[str]:
    """Printable text in lines of at most so many columns."""
    if columns(initial_indent + text) <= width:
        return [initial_indent + text.rstrip()] if text.strip() else []
    filled = "".join(letter + _FILLER * (_columns_of(letter) == 2) for letter in text)
    room = max(width - (filled != text), 1)  # A line may end between a character and its filler.
    lines = textwrap.wrap(
        filled, room, initial_indent=initial_indent, subsequent_indent=subsequent_indent
    )
    return [line for each in lines if (line := each.replace(_FILLER, "")).strip()]


def _columns_of(letter: str) -> int:
    if category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(letter) in "WF" else 1
