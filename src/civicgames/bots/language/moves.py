"""Reading a move: the last line of a reply, which is nothing but an answer."""

import re
from collections.abc import Sequence
from typing import Any

from civicgames.bots.language.quoting import QUOTATION_MARKS
from civicgames.bots.language.replies import json_in, lines_of, reply_schema, unclear
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted, without_isolates

say = Phrasebook("prompts")

_MOVE = "(?:move|zug|jugada|ruch)"
_I_CHOOSE = "(?:i choose|ich wähle|elijo(?: la)?|wybieram)"
_LEAD_IN = re.compile(rf"{_MOVE}[*_`]{{0,3}} ?:|{_I_CHOOSE}(?: {_MOVE})? ")
_NUMBERED = re.compile(r"([0-9]+)(?:[.):]? (?:[-\u2013] )?(.+))?")
_LIST_ITEM = re.compile(r"[*_`#]*(?:[0-9]+[.)]|\* )")
_UNQUOTED = str.maketrans("", "", QUOTATION_MARKS)


def read_move(reply: str, labels: Sequence[str]) -> int:
    """The index of the move on a reply's last line, named by its label or its number from 1.

    Raises:
        IllegalAction: With the code `unclear-reply`, `ambiguous-reply`, `no-such-move` or
            `cut-short`.
    """
    is_list = isinstance(labels, Sequence) and not isinstance(labels, str)
    if not is_list or not all(isinstance(label, str) for label in labels):
        raise SetupError(f"Give the moves' labels, as from Prompter.labels, not {quoted(labels)}.")
    numbers = _numbers(_answer(lines_of(reply), labels), labels)
    if not numbers:
        raise unclear(say("The last line must be MOVE: and a number, and nothing else."))
    if len(numbers) > 1:
        raise IllegalAction(Refusal("ambiguous-reply", say("It names more than one move.")))
    (number,) = numbers
    if not 1 <= number <= len(labels):
        message = say("The moves are numbered from 1 to {count}.", count=len(labels))
        raise IllegalAction(Refusal("no-such-move", message))
    return number - 1


def move_schema(count: int) -> dict[str, Any]:
    """The JSON Schema of the replies that choose one of so many moves."""
    return reply_schema("move", {"type": "integer", "enum": list(range(1, count + 1))})


def _answer(lines: list[str], labels: Sequence[str]) -> str:
    """What stands where the answer belongs; empty if that is a quotation or ends a list."""
    if (data := json_in(lines)) is not None:
        move = data.get("move")
        if type(move) is float and move.is_integer():
            move = int(move)
        return _plain(str(move)) if type(move) in (int, str) else ""
    line = _plain(lines[-1])
    if line in map(_plain, labels):
        return "" if lines[-1].startswith("* ") else line
    if lead_in := _LEAD_IN.match(line):
        return _plain(line[lead_in.end() :])
    is_quoted = line.startswith(tuple(QUOTATION_MARKS))
    return "" if is_quoted or (len(lines) > 1 and _LIST_ITEM.match(lines[-1])) else line


def _numbers(answer: str, labels: Sequence[str]) -> set[int]:
    """The moves that an answer names, if it is a number, a label, or a number and a label."""
    numbered = _NUMBERED.fullmatch(answer)
    number = int(numbered[1].lstrip("0")[:9] or 0) if numbered else 0  # No move has ten digits.
    if numbered and not numbered[2]:
        return {number}
    if whole := _labelled(answer, labels):
        return whole
    if numbered and (named := _labelled(numbered[2], labels)):
        return {number} if number in named else {number, *named}
    return set()


def _labelled(text: str, labels: Sequence[str]) -> set[int]:
    def key(label: str) -> str:
        return _plain(label.translate(_UNQUOTED))

    spellings = {key(text), key(text.removeprefix("(").removesuffix(")"))} - {""}
    return {number for number, label in enumerate(labels, 1) if key(label) in spellings}


def _plain(text: str) -> str:
    """Text in lower case and with single spaces, less the markdown and the full stop around it."""
    line = " ".join(without_isolates(text).casefold().split()).lstrip("#*_` ").rstrip("*_` ")
    return line[:-1].rstrip("*_`") if line.endswith((".", "!")) else line
