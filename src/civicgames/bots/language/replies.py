"""What moves and talk share: a reply's lines, its JSON, and the private note in it."""

import json
import re
from typing import Any, Final

from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted

say = Phrasebook("prompts")

LONGEST_NOTE: Final = 300
EMPHASIS: Final = "[*_`]{0,3}"
"""A pattern for markdown's bold, italics and code."""

_FENCED = re.compile(r"```\w{0,12}\r?\n(.*)\n```", re.DOTALL)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w:-]{0,40})>|\[([A-Z_]{5,40})\]")
_NOTE = re.compile(rf"{EMPHASIS}NOTE{EMPHASIS}:{EMPHASIS}(.*)")


class CutShort(str):
    """A reply that the server stopped before its end. It is refused, whatever it says."""

    __slots__ = ()


def check_text(reply: object) -> str:
    """The reply, or `SetupError` if it is not text."""
    if not isinstance(reply, str):
        raise SetupError(f"A model's reply must be text, not {quoted(reply)}.")
    return reply


def lines_of(reply: object) -> list[str]:
    """A whole reply's lines, with no space around them, and no code fence around them all.

    Raises:
        IllegalAction: With the code `cut-short`.
    """
    text = check_text(reply).strip()
    if isinstance(reply, CutShort) or _leaves_a_tag_open(text):
        raise IllegalAction(Refusal("cut-short", say("It was cut short. Write less.")))
    if (fenced := _FENCED.fullmatch(text)) and "```" not in fenced[1]:
        text = fenced[1].strip()
    return [line.strip() for line in text.splitlines()] or [""]


def json_in(lines: list[str]) -> dict[str, Any] | None:
    """The JSON object that is the whole reply, or its last line, if there is one."""
    for text in ("\n".join(lines), lines[-1]):
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            continue
        if isinstance(value, dict):
            return value
    return None


def read_note(reply: str) -> str | None:
    """The private note that a reply leaves for the next turn, or `None` if it leaves none."""
    lines = lines_of(reply)
    if (data := json_in(lines)) is not None:
        note = data.get("note")
    else:
        note = next((found[1] for line in reversed(lines) if (found := _NOTE.match(line))), None)
    return (note.strip()[:LONGEST_NOTE] or None) if isinstance(note, str) else None


def reply_schema(key: str, answer: dict[str, Any]) -> dict[str, Any]:
    """The JSON Schema of a reply whose answer has this key. The reasoning comes first."""
    note = {"type": "string", "maxLength": LONGEST_NOTE}
    properties = {"reasoning": {"type": "string"}, "note": note, key: answer}
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def unclear(message: str) -> IllegalAction:
    """The error for a reply that is in none of the forms."""
    return IllegalAction(Refusal("unclear-reply", message))


def _leaves_a_tag_open(text: str) -> bool:
    """Whether it starts with a tag of any name and never closes it, so that it is all reasoning."""
    tag = _OPENING_TAG.match(text)
    return tag is not None and f"/{tag[1] or tag[2]}" not in text
