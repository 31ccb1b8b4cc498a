"""Small helpers for words: ids, lists, and text that is safe to show."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable

MOST_LISTED = 100
"""How many valid names an error message lists: enough for all the cards of a shipped pack."""

# Control characters, line separators, direction overrides and lone surrogates.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_DIRECTION_MARKS = "[\u202a-\u202e\u2066-\u2069]"
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ISOLATE = "\u2068([^\u2068\u2069]*)\u2069"

# Quotation marks, and what looks like them.
_DOUBLE_QUOTES = '[“”„‟«»"\u02ba\u02dd\u02ee\u2033\u2036\u275d\u275e\u2e42\u301d-\u301f\uff02]'
_SINGLE_QUOTE = "['`\u00b4\u02b9\u02bb-\u02bd\u2018-\u201b\u2032\u2039\u203a]"


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python may refuse to write out a longer one, and what reprlib does then varies by version.
        return super().repr_int(x, level) if abs(x) < 10**600 else "a huge number"


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def printable(text: str) -> str:
    """One line of text that a terminal will show and not obey. What is `isolated` stays so."""
    pieces = [re.sub(_UNSAFE, _spelt_out, piece) for piece in re.split(_ISOLATE, text)]
    return "".join(_isolate(it) if place % 2 else it for place, it in enumerate(pieces))


def is_right_to_left(text: str) -> bool:
    """Whether the text has letters of a script such as Arabic or Hebrew."""
    return not text.isascii() and re.search(_RIGHT_TO_LEFT, text) is not None


def isolated(text: str, *, always: bool = False) -> str:
    """A name or a typed text that cannot change places with what stands beside it.

    It goes between Unicode's invisible isolates if it has right-to-left letters that are not
    between them yet, or `always`. Direction marks of its own are spelt out.
    """
    if text.isascii() and not always:
        return text
    loose = re.sub(_ISOLATE, "", text)
    if loose and (always or is_right_to_left(loose)):
        lines = re.sub(_DIRECTION_MARKS, _spelt_out, without_isolates(text)).split("\n")
        return "\n".join(line and _isolate(line) for line in lines)
    return printable(text) if re.search(_DIRECTION_MARKS, without_isolates(text)) else text


def without_isolates(text: str) -> str:
    """The text as it was before any of it was `isolated`."""
    return re.sub(_ISOLATE, r"\1", text)


def quotable(text: str) -> str:
    """Typed text that cannot close a quotation: its double quotation marks become single ones."""
    single = re.sub(_DOUBLE_QUOTES, "'", text)
    return re.sub(f"({_SINGLE_QUOTE})(?:[\u200b-\u200f\u2060]*{_SINGLE_QUOTE})+", r"\1", single)


def _isolate(text: str) -> str:
    return f"\u2068{text}\u2069"


def _spelt_out(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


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
