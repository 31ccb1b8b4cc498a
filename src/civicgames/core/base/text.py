"""Small helpers for words: ids, lists, and text that is safe to show."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable

MOST_LISTED = 100
"""How many valid names an error message lists: enough for all the cards of a shipped pack."""

# Control characters, line separators, direction overrides and lone surrogates.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python may refuse to write out a longer one, and what reprlib does then varies by version.
        return super().repr_int(x, level) if abs(x) < 10**600 else "a huge number"


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def printable(text: str) -> str:
    """One line of text that a terminal will show and not obey."""
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def quoted(value: object) -> str:
    """A short repr of untrusted input, for an error message."""
    return _BRIEF.repr(value)


def slug(name: str) -> str:
    """The id for a name: `"Workers' Rights"` gives `"workers-rights"`. Any script will do."""
    if name.isascii():  # The same result, without looking up each letter.
        return "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))
    folded = unicodedata.normalize("NFKC", name).casefold()
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in folded
        if letter not in "'\u2019"
    )
    return "-".join("".join(kept).split())


def nearest(word: str, spellings: Iterable[str]) -> str | None:
    """The spelling most like `word`, if any is like it at all."""
    from difflib import get_close_matches  # Only an error message needs it.

    by_slug = {slug(spelling[:80]): spelling for spelling in spellings}
    found = get_close_matches(slug(word[:80]), by_slug, n=1, cutoff=0.5)
    return by_slug[found[0]] if found else None


def did_you_mean(word: object, spellings: Iterable[str]) -> str:
    """A sentence to append to a message: the nearest valid name, or else the valid ones."""
    valid = list(spellings)
    if found := nearest(str(word), valid):
        return f" Did you mean {found!r}?"
    names = [quoted(name) for name in valid[:MOST_LISTED]]
    if len(valid) > MOST_LISTED:
        names.append(f"one of {len(valid) - MOST_LISTED} more")
    return f" It can be {listing(names, 'or')}." if names else ""


def listing(words: Iterable[object], last: str = "and") -> str:
    """Words as a list in a sentence: `"a, b and c"`."""
    written = [str(word) for word in words]
    if len(written) < 2:
        return "".join(written)
    return f"{', '.join(written[:-1])} {last} {written[-1]}"


def counted(count: int, noun: str) -> str:
    """`"1 point"`, `"2 points"`."""
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"
