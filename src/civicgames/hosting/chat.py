"""A screen as one short message, for a chat."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import Final

from attrs import evolve

from civicgames.core.base.phrases import Phrasebook, Voice
from civicgames.core.base.text import printable
from civicgames.core.pictures.parts import Panel, Part, Tiles
from civicgames.core.pictures.plain import to_plain
from civicgames.hosting.screens import News, RemarkLine, Screen

say = Phrasebook("hosting")

LONGEST: Final = 2000
_LONGEST_LINE: Final = 600
_LONGEST_CAPTION: Final = 100
_GAP: Final = "\n\n"


class _Room:
    """The characters that are left in a message. Whatever matters most takes its room first."""

    def __init__(self) -> None:
        self.left = LONGEST

    def take(self, texts: Iterable[str], at_most: int = LONGEST) -> list[str]:
        """The first of the texts, as many as fit in `at_most` characters."""
        taken: list[str] = []
        for text in texts:
            size = len(text) + len(_GAP)
            if size > at_most or not self.grant(size):
                break
            taken.append(text)
            at_most -= size
        return taken

    def grant(self, size: int) -> bool:
        """Use up so many characters, if there are that many left."""
        fits = size <= self.left
        self.left -= size if fits else 0
        return fits


def chat_text(screen: Screen, voice: Voice) -> str:
    """The latest news, as much of the table as fits, what the seat is asked, and its moves."""
    room = _Room()
    asked = room.take(map(_line, _what_is_asked(screen, voice)))
    moves = _moves(screen, voice, room)
    offers = (each.text for each in screen.pacts if each.can_accept)
    due = (each.text for each in screen.promises if each.due)
    bargains = room.take(map(_line, [*due, *offers]), room.left // 2)
    happened: list[News | RemarkLine] = [*screen.news, *screen.remarks]
    happened.sort(key=lambda each: each.step)
    latest = room.take((_line(each.text) for each in reversed(happened)), room.left // 2)
    panels = _panels(screen.panels, room)
    blocks = [latest[::-1], *([text] for text in panels), bargains, asked + moves]
    return _GAP.join("\n".join(lines) for lines in blocks if lines)


def _what_is_asked(screen: Screen, voice: Voice) -> Iterable[str]:
    yield screen.verdict or screen.prompt
    if screen.seat in screen.bargaining:
        yield voice(say("The computers wait until you have voted or are ready."))


def _moves(screen: Screen, voice: Voice, room: _Room) -> list[str]:
    numbered = (_line(f"{number}. {it.label}") for number, it in enumerate(screen.moves, 1))
    listed = room.take(numbered, LONGEST // 2)
    if more := len(screen.moves) - len(listed):
        listed += room.take(
            [voice(say.plural("And {count} more move.", "And {count} more moves.", more))]
        )
    return listed


def _panels(panels: Iterable[Panel], room: _Room) -> list[str]:
    """As many panels as fit without their prose. What room is then left goes to the prose."""
    fitting = [
        (each, text) for each in panels if (text := _drawn(_brief(each))) and room.take([text])
    ]
    texts = []
    for panel, brief in fitting:
        whole = _drawn(panel)
        texts.append(whole if room.grant(len(whole) - len(brief)) else brief)
    return texts


def _brief(panel: Panel) -> Panel:
    def is_prose(part: object) -> bool:
        return isinstance(part, str) and len(part) > _LONGEST_CAPTION

    def shortened(part: Part) -> Part:
        if not isinstance(part, Tiles):
            return part
        tiles = [evolve(it, lines=[*filterfalse(is_prose, it.lines)]) for it in part.tiles]
        return evolve(part, tiles=tiles)

    return evolve(panel, parts=[shortened(part) for part in panel.parts if not is_prose(part)])


def _drawn(panel: Panel) -> str:
    return to_plain([panel], _LONGEST_LINE) if panel.parts else ""


def _line(text: str) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
