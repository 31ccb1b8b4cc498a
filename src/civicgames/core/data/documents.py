"""Untrusted JSON and TOML, read within limits."""

import json
import re
import tomllib
from collections.abc import Iterable
from typing import Any, Final, NoReturn

from civicgames.core.base.annotations import LARGEST
from civicgames.core.base.text import quoted

MAX_DEPTH: Final = 32
"""How deeply a pack or a record may nest its lists and tables."""

# An unclosed string runs to the end of its line or of the text, so no scan starts over.
_JSON_TOKENS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_TOML_TEXT = re.compile(
    r'("""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+)"
)
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_BARE_SHARE = re.compile(
    r"[=:] ?([0-9]{1,9}(?: ?/ ?[0-9]{1,9}|(?:[.,][0-9]{1,6})? ?%|,[0-9]{1,6}))"
)

# What a word processor puts in place of each straight quote.
_CURLY = {'"': "\u201c\u201d\u201e\u201f\u00ab\u00bb\uff02", "'": "\u2018\u2019\u201a\u2039\u203a"}
_CLOSED_TEXT = re.compile(r"""("(?:[^"\\]++|\\.)*+"|'[^']*+'|#.*)|(["']).*""")


class Unreadable(Exception):
    """Text that is no document. Each public reader turns this into its own kind of error."""


def decode(raw: bytes, encoding: str | None = None, *, remedy: str = "Save it as UTF-8.") -> str:
    """The text of a file in the encoding named, or else in UTF-8, UTF-16 or UTF-32."""
    codec = json.detect_encoding(raw) if encoding is None else encoding
    try:
        try:
            return raw.decode(codec)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(codec, errors="replace")
    except (LookupError, TypeError, ValueError):
        raise Unreadable(f"{quoted(encoding)} is not the name of a text encoding.") from None
    line = len(re.split(r"\r\n?|\n", before))
    name = codec.upper().removesuffix("-SIG")
    raise Unreadable(f"it is not text in {name} (see line {line}). {remedy}")


def parse_json(text: str) -> Any:
    """JSON with no repeated key, no NaN, and no deep nesting."""
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise Unreadable("it is empty.")
    _check_brackets(found[0] for found in _JSON_TOKENS.finditer(text))
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_constant)
    except json.JSONDecodeError as error:
        hint = _json_hint(text, error.pos) or _hint(text, error.lineno)
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut and not hint else "it is not valid JSON"
        raise Unreadable(
            f"{cause} ({error.msg}: line {error.lineno}, column {error.colno}).{hint}"
        ) from None
    except ValueError:
        raise Unreadable("it holds a number that is too long.") from None


def whole_numbers(data: object, depth: int = MAX_DEPTH) -> object:
    """The data with an int for each float such as 2.0, which a JSON Schema calls an integer."""
    if type(data) is float and data.is_integer() and abs(data) <= LARGEST:
        return int(data)
    if isinstance(data, list) and depth:
        return [whole_numbers(item, depth - 1) for item in data]
    if isinstance(data, dict) and depth:
        return {key: whole_numbers(item, depth - 1) for key, item in data.items()}
    return data


def parse_toml(text: str) -> dict[str, Any]:
    """TOML as a person types it: outside quotes, letter case and the kind of space are free."""
    pieces = _TOML_TEXT.split(text)
    pieces[::2] = [_ODD_SPACES.sub(" ", piece).lower() for piece in pieces[::2]]
    unquoted = "".join(pieces[::2])
    _check_brackets(re.findall(r"[\[\]{}]", unquoted))
    if any(key.count(".") >= MAX_DEPTH for key in re.split(r"[\n=,]", unquoted)):
        _too_deep()
    try:
        return tomllib.loads("".join(pieces))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        hint = _hint(text, int(place[1]) if place else text.rstrip().count("\n") + 1)
        raise Unreadable(f"it is not valid TOML: {str(error)[:200]}.{hint}") from None
    except ValueError:
        raise Unreadable("it holds a number that is too long.") from None


def _json_hint(text: str, place: int) -> str:
    """A sentence on what other languages allow at this place, and JSON does not."""
    if text.startswith(("//", "/*", "#"), place):
        return " JSON allows no comments."
    if text.startswith(("]", "}"), place) and text[:place].rstrip().endswith(","):
        return " JSON allows no comma after the last item."
    return ""


def _hint(text: str, number: int) -> str:
    """A sentence on the code fence, bare share or curly quote that broke a line, if one did."""
    line, curly = text.split("\n")[number - 1], "".join(_CURLY.values())
    if line.lstrip().startswith("```"):
        return " Delete the lines of backticks that were copied with it."
    if bare := _BARE_SHARE.search(_CLOSED_TEXT.sub("", line)):
        return f' Write the share in quotes: "{bare[1]}".'
    suspects = "".join(set(_CLOSED_TEXT.sub("", line)) & set(curly))
    suspects += "".join(
        _CURLY[left_open] for _, left_open in _CLOSED_TEXT.findall(line) if left_open
    )
    if tripled := re.search(f"[{curly}]{{3}}", text):  # Long text breaks a later line.
        number, quote = text.count("\n", 0, tripled.start()) + 1, tripled[0][0]
    elif not (quote := next((letter for letter in line if letter in suspects), "")):
        return ""
    return f' Line {number} has the curly quote {quote}. Use straight quotes (") around text.'


def _check_brackets(tokens: Iterable[str]) -> None:
    depth = 0
    for token in tokens:
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH:
            _too_deep()


def _too_deep() -> NoReturn:
    raise Unreadable(f"it is nested more than {MAX_DEPTH} levels deep.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise Unreadable(f"it gives the key {quoted(key)} twice in one object.")
        table[key] = value
    return table


def _constant(name: str) -> NoReturn:
    raise Unreadable(f"it holds {name}, which JSON does not allow.")
