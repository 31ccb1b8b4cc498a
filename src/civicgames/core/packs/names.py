"""Finding a card by what a person calls it. Ids are made by `slug`, and never here."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from civicgames.core.base.cache import cached
from civicgames.core.base.text import slug

K = TypeVar("K", bound=Hashable)

# Unicode's "default ignorable" characters: soft hyphens, joiners, direction marks and the like.
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
_APOSTROPHES = "[`\u00b4\u02bc\u2018\u2032]"
_ACCENTS = "[\u0300-\u036f]"


def visible(text: str) -> str:
    """The text without the characters that cannot be seen."""
    return text if text.isascii() else re.sub(_INVISIBLE, "", text)


@cached(size=256)
def squeeze(word: str) -> str:
    """What is left of a key or keyword when case, spaces, hyphens and underscores do not count."""
    return _as_seen(word).replace("-", "")


@cached
def keyword(kind: type) -> str:
    """A class's name as a pack spells it: `TwoThirds` is `"two-thirds"`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "-", kind.__name__).lower()


class Names(Generic[K]):
    """Some cards, each under its id and its name."""

    def __init__(self, cards: Iterable[tuple[K, str, str]]) -> None:
        """Take each card as the key that searches return for it, its id and its name."""
        self._ids: dict[str, set[K]] = {}
        self._exact: dict[str, set[K]] = {}
        self._seen: dict[str, set[K]] = {}
        self._accented: dict[str, set[K]] = {}
        self._capitals: dict[str, set[K]] = {}
        for card, id_, name in cards:
            self._ids.setdefault(id_, set()).add(card)
            for spelling in (id_, name):
                seen = _as_seen(spelling)
                bare = _unaccented(seen)
                self._exact.setdefault(slug(spelling), set()).add(card)
                self._seen.setdefault(seen, set()).add(card)
                if bare != seen:
                    self._accented.setdefault(bare, set()).add(card)
                if spelling.isupper():
                    self._capitals.setdefault(bare, set()).add(card)

    def find(self, word: str) -> set[K]:
        """The cards that a word refers to. An id beats another card's name.

        Where cards share a name, each is printed as "Name (id)", and that finds it too.
        """
        found = self._ids.get(slug(word)) or self.every(word)
        if not found and word.endswith(")"):
            name, _, id_ = word[:-1].rpartition("(")
            return self._ids.get(slug(id_), set()) & self.every(name)
        return found

    def every(self, word: str) -> set[K]:
        """The cards with this id or name, or else those whose name looks the same.

        Accents count, except that a name in capitals may go without them.
        """
        loosely = self._accented if word.isupper() else self._capitals
        return (
            self._exact.get(slug(word))
            or self._seen.get(_as_seen(word))
            or loosely.get(_unaccented(_as_seen(word)), set())
        )


def _as_seen(name: str) -> str:
    if name.isascii():
        return slug(name.replace("`", ""))
    # A dotted Turkish capital folds to an i with a second dot.
    return slug(re.sub(_APOSTROPHES, "", visible(name))).replace("i\u0307", "i")


def _unaccented(name: str) -> str:
    if name.isascii():
        return name
    letters = unicodedata.normalize("NFD", name)
    return unicodedata.normalize("NFC", re.sub(_ACCENTS, "", letters)).replace("\u0131", "i")
