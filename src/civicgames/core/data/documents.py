"""Untrusted JSON and TOML, read within limits."""

import codecs
import json
import re
import tomllib
from collections.abc import Iterable
from typing import Any, Final, NoReturn

from civicgames.core.text import quoted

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


class Unreadable(Exception):
    """Text that is no document. Each public reader turns this into its own kind of error."""


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a BOM."""
    if raw.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8-sig"]
    elif (guess := json.detect_encoding(raw)) != "utf-8":
        encodings = [guess]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252.")


def parse_json(text: str) -> Any:
    """JSON with no repeated key, no NaN, and no deep nesting."""
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise Unreadable("it is empty.")
    _check_brackets(found[0] for found in _JSON_TOKENS.finditer(text))
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_constant)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut else "it is not valid JSON"
        raise Unreadable(
            f"{cause} ({error.msg}: line {error.lineno}, column {error.colno})."
        ) from None
    except ValueError:
        raise Unreadable("it holds a number that is too long.") from None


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
        curly = any(quote in unquoted for quote in "\u201c\u201d\u2018\u2019")
        hint = ' Use straight quotes (") around text, not curly ones.' if curly else ""
        raise Unreadable(f"it is not valid TOML: {str(error)[:200]}.{hint}") from None
    except ValueError:
        raise Unreadable("it holds a number that is too long.") from None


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
