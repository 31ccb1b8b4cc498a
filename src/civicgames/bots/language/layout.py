"""A prompt's sections, and fitting their lines into a number of characters."""

from collections.abc import Iterable

from civicgames.core.base.text import printable, without_isolates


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
