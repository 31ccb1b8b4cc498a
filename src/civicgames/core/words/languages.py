"""The languages that come with the library, and a reader's voice in one of them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from gettext import GNUTranslations, NullTranslations
from importlib import resources
from io import BytesIO
from itertools import count
from typing import Final, TypeAlias
from unicodedata import normalize

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import ENGLISH, Voice, player
from civicgames.core.base.text import listing, quoted
from civicgames.core.packs.names import visible

LANGUAGES: Final = ("en", "de", "es", "pl")
"""The codes of English, German, Spanish and Polish. The last three are model-translated."""

Language: TypeAlias = str | NullTranslations
"""A code such as `"de"` or `"pl_PL"`, or `gettext` translations of your own."""


def voice_for(language: Language, names: Iterable[str] | None = None, players: int = 0) -> Voice:
    """A reader's voice, with a different name for each seat: those given, or "Seat 0" and so on."""
    nameless = Voice(_translations(language))
    if names is None:
        names = [player(seat) for seat in range(players)]
    given = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else ()
    if len(given) != players or not all(isinstance(name, str) for name in given):
        raise SetupError(f"Give a name for each of the {players} seats, not {quoted(names)}.")
    return Voice(nameless.translations, _told_apart([nameless(name) for name in given]))


def language_tag(voice: Voice) -> str:
    """The voice's language as an HTML `lang`, from the header of its catalogue."""
    return voice.language


def _translations(language: object) -> NullTranslations:
    if isinstance(language, NullTranslations):
        return language
    code = re.split("[-_.]", language.strip())[0].lower() if isinstance(language, str) else None
    if code is None or code not in LANGUAGES:
        raise SetupError(
            f"There is no language {quoted(language)}. Give {listing(map(repr, LANGUAGES), 'or')}, "
            "or gettext translations of your own."
        )
    return ENGLISH.translations if code == "en" else _shipped(code)


@cached
def _shipped(code: str) -> NullTranslations:
    """A language's catalogues, one for each area of the library, as one."""
    folder = resources.files("civicgames") / "locale" / code
    files = [file for file in folder.iterdir() if file.name.endswith(".mo")]
    first, *others = [GNUTranslations(BytesIO(file.read_bytes())) for file in files]
    for catalogue in others:
        first.add_fallback(catalogue)
    return first


def _told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """The names, with a number after each that reads like another: "Ana (1)" and "Ana (2)"."""

    def as_read(name: str) -> str:
        return " ".join(normalize("NFKC", visible(name)).casefold().split())

    holders = Counter(map(as_read, names))
    distinct = []
    for name in names:
        if holders[as_read(name)] > 1:
            numbered = (f"{name} ({number})" for number in count(1))
            name = next(each for each in numbered if as_read(each) not in holders)
            holders[as_read(name)] = 1
        distinct.append(name)
    return tuple(distinct)
