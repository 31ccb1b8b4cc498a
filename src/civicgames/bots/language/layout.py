"""A prompt's sections, and fitting their lines into a number of characters."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from civicgames.core.base.text import printable, without_isolates

T = TypeVar("T")


class Excerpt(Generic[T]):
    """The items of a section that there is room for. They stay in their order."""

    def __init__(self, items: Sequence[T], text_of: Callable[[T], str]) -> None:
        self._items, self._text_of = items, text_of
        self._kept: dict[int, str] = {}

    def fill(self, room: int, wanted: Callable[[T], bool] = lambda _: True) -> int:
        """Keep the newest wanted items that fit in this room, and return how much they take."""
        used = 0
        for index, item in reversed(list(enumerate(self._items))):
            if index not in self._kept and wanted(item):
                text = self._text_of(item)
                if used + size([text]) > room:
                    break
                used += size([text])
                self._kept[index] = text
        return used

    def has_all(self, wanted: Callable[[T], bool]) -> bool:
        """Whether every wanted item is kept."""
        return all(index in self._kept for index, item in enumerate(self._items) if wanted(item))

    def lines(self, notice: str) -> list[str]:
        """The texts that were kept, after the notice if any were left out."""
        kept = [text for _, text in sorted(self._kept.items())]
        return kept if len(kept) == len(self._items) else [notice, *kept]


def section(title: str, texts: Iterable[str]) -> str:
    """A heading over indented lines, or nothing if there are none. Only headings start a line."""
    body = "".join(map(_indented, texts))
    return body and f"## {title}\n{body}\n"


def size(texts: Iterable[str]) -> int:
    """The characters that these texts add to a section."""
    return sum(len(_indented(text)) for text in texts)


def fitting(texts: Iterable[str], room: int) -> list[str]:
    """As many of the first texts as fit. It reads only one more."""
    kept = []
    for text in texts:
        room -= size([text])
        if room < 0:
            break
        kept.append(text)
    return kept


def _indented(text: str) -> str:
    lines = without_isolates(text).splitlines()  # They are for a screen, and a model has none.
    return "".join(f"  {printable(line)}\n" for line in lines if line.strip())
