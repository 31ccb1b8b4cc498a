"""The translations that a pack, a card or a part of a card carries for its own text."""

import re
from collections.abc import Mapping
from typing import Annotated, Final, TypeVar

from civicgames.core.base.annotations import Flavour, OmittedIfEmpty, bare, fields_of, mark
from civicgames.core.base.cache import cached
from civicgames.core.base.checked import Checked
from civicgames.core.base.strict import Mismatch
from civicgames.core.base.text import listing, quoted
from civicgames.core.base.values import FrozenMap

T = TypeVar("T")

Translations = Annotated[Mapping[str, Mapping[str, str]], Flavour(), OmittedIfEmpty()]
"""Text by language code and then by field, such as `{"de": {"name": "Wahlrecht"}}`."""

NO_TRANSLATIONS: Final[Translations] = FrozenMap()


class Translated(Checked):
    """The base of a class with a field `translations`, which it checks and freezes."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        try:
            frozen = _frozen(translations_of(self), text_fields(type(self)))
        except Mismatch as mismatch:
            raise self._error(mismatch.inside("translations")) from None
        object.__setattr__(self, "translations", frozen)


def translations_of(value: object) -> Translations:
    """The translations of any part of a pack. Most parts have none."""
    return value.translations if isinstance(value, Translated) else NO_TRANSLATIONS  # type: ignore[attr-defined]


@cached
def text_fields(kind: type) -> tuple[str, ...]:
    """The fields of a class that hold text for people."""
    return tuple(
        field.name
        for field in fields_of(kind)
        if bare(field.type) is str and field.name != "id" and mark(field.type, Flavour) is not None
    )


def language_code(text: str) -> str | None:
    """A code as translations are filed under it, so `"pt_BR"` gives `"pt-br"`, or else `None`."""
    code = text.strip().lower().replace("_", "-")
    return code if re.fullmatch("[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}", code) else None


def for_language(by_code: Mapping[str, T], language: str) -> T | None:
    """The entry for a language: that of its region, or the plain one, or any other region's."""
    wanted = language.lower()
    plain = wanted.partition("-")[0]
    codes = [wanted, plain, *sorted(code for code in by_code if code.startswith(f"{plain}-"))]
    return next((by_code[code] for code in codes if code in by_code), None)


def texts_by_language(value: object, field: str) -> dict[str, str]:
    """Every translation of one field."""
    return {code: texts[field] for code, texts in translations_of(value).items() if field in texts}


def _frozen(given: Translations, fields: tuple[str, ...]) -> Translations:
    """The translations without empty texts, and with each code in one spelling."""
    found: dict[str, Mapping[str, str]] = {}
    for language, texts in given.items():
        if (code := language_code(language)) is None:
            raise Mismatch(f"has {quoted(language)}, which is no language code such as 'de'")
        if code in found:
            raise Mismatch(f"has {code!r} twice")
        for field in texts:
            if field not in fields:
                message = f"is not among the text fields, {listing(fields)}"
                raise Mismatch(message).inside(field).inside(language)
        if kept := {field: texts[field] for field in fields if texts.get(field)}:
            found[code] = FrozenMap(kept)
    return FrozenMap(sorted(found.items())) if found else NO_TRANSLATIONS
