"""A screen as one short message, for a chat."""

from collections.abc import Iterable
from typing import Final

from civicgames.core.base.phrases import Phrasebook, Voice
from civicgames.core.base.text import printable
from civicgames.core.pictures.plain import to_plain
from civicgames.hosting.screens import News, RemarkLine, Screen

say = Phrasebook("hosting")

LONGEST: Final = 2000
_LONGEST_LINE: Final = 600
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
            if size > min(self.left, at_most):
                break
            taken.append(text)
            self.left, at_most = self.left - size, at_most - size
        return taken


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
    drawn = (to_plain([panel], _LONGEST_LINE) for panel in screen.panels)
    panels = [text for text in drawn if room.take([text])]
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


def _line(text: str) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
