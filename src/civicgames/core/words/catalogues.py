"""A compiled catalogue of a user's own, alone or over a shipped language."""

import os
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter
from typing import BinaryIO

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import printable, quoted
from civicgames.core.base.translations import language_code
from civicgames.core.words.languages import LANGUAGES, voice_for


class Catalogue(GNUTranslations):
    """The `gettext` translations that `load_catalogue` gives.

    Attributes:
        path: Its file.
        language: The code of its language, such as `"fr"` or `"de-AT"`.
        over: The code of the shipped language that supplies the messages that it lacks.
    """

    _catalog: dict[str | tuple[str, int], str]
    _info: dict[str, str]

    def __init__(self, file: BinaryIO, path: str, over: str | None) -> None:
        super().__init__(file)
        named = self._info.get("language", "").replace("_", "-") or Path(path).stem
        self.path = path
        self.language = self._info["language"] = named if language_code(named) else over or "en"
        plain = self.language.partition("-")[0].lower()
        self._shipped = voice_for(over or (plain if plain in LANGUAGES else "en"))
        self.over = self._shipped.language
        self.add_fallback(self._shipped.translations)
        self._check()

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        """A plural. A compiler fills one that was not translated with English, which is skipped."""
        found = super().npgettext(context, msgid1, msgid2, n)
        if found in ("", msgid1, msgid2):
            return self._shipped.translations.npgettext(context, msgid1, msgid2, n)
        return found

    def _check(self) -> None:
        """Refuse now what would otherwise fail in the middle of a game."""
        keys = {key: key if isinstance(key, str) else key[0] for key in self._catalog if key}
        if keys and not any("\x04" in key for key in keys.values()):
            raise SetupError("it was not made from the template civicgames.pot.")
        for key, text in keys.items():
            context, _, english = text.partition("\x04")
            translation = self._catalog[key]
            if not context.endswith(" cards") and not _has_only_the_fields(translation, english):
                raise SetupError(
                    f"the translation {quoted(translation)} does not have the fields of "
                    f"{quoted(english)}."
                )


def load_catalogue(path: str | os.PathLike[str], *, over: str | None = None) -> Catalogue:
    """Read a compiled `.mo` catalogue, to give as any `language`.

    Args:
        path: The file.
        over: The shipped language for the messages that it lacks. By default that is its own
            language if we ship it, and otherwise English.

    Raises:
        SetupError: If the file cannot be read, or a translation has a field that it should not.
    """
    name = os.fspath(path)
    if name.lower().endswith((".po", ".pot")):
        raise SetupError(printable(f"Compile it first: pybabel compile -i {name} -o mine.mo"))
    voice_for(over or "en")  # An unknown code is no fault of the file.
    try:
        with Path(name).open("rb") as file:
            return Catalogue(file, name, over)
    except SetupError as error:
        cause = str(error)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        cause = f"{error.strerror}."
    except Exception:  # gettext fails on a damaged file in many ways.
        cause = "it is damaged, or is no compiled .mo file."
    raise SetupError(printable(f"Cannot read the catalogue {name}: {cause}"))


def _has_only_the_fields(translation: str, english: str) -> bool:
    try:
        return _fields(translation) <= _fields(english) | _fields("{count}")
    except ValueError:
        return False


def _fields(text: str) -> set[tuple[str | None, ...]]:
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
