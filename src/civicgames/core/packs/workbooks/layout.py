"""The sheets and columns of a game's workbook, which follow from the classes of its pack."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.annotations import Field, bare, fields_of, item_type
from civicgames.core.base.cache import cached
from civicgames.core.base.translations import Translated, Translations, text_fields
from civicgames.core.cards import PACK_FORMAT, BaseCard
from civicgames.core.packs.names import keyword

GUIDE: Final = "Start here"
PACK: Final = "Pack"
WORDS: Final = "Words"

HEADER: Final = (
    Field("game", str, True, None),
    Field("extends", str, False, ""),
    Field("remove", tuple[str, ...], False, ()),
    Field("format", int, False, PACK_FORMAT),
)
"""The columns of the sheet `PACK` that are no fields of a pack."""

BOOKKEEPING: Final = ("id", "source", "source_note", "format")
"""The columns that few people need, which therefore come last."""


@frozen(eq=False)
class Sheet:
    """A sheet with a row for each card, for each part of a card that has text, or for the pack.

    Attributes:
        title: The name on its tab.
        kind: The class of what a row holds.
        field: The field of its parent's rows that its own rows fill.
        is_list: Whether it may have several rows.
        parent: The sheet of the cards or the pack that its rows belong to.
        columns: The fields that have a column.
    """

    title: str
    kind: type
    field: str
    is_list: bool
    parent: "Sheet | None"
    columns: tuple[Field, ...]

    @property
    def owner(self) -> str | None:
        """The column that says which card a row belongs to, if there are several to choose from."""
        return keyword(self.parent.kind) if self.parent and self.parent.is_list else None

    @property
    def keys(self) -> list[str]:
        """The name of each column, apart from those of translations."""
        return [*filter(None, [self.owner]), *(column.name for column in self.columns)]

    @property
    def texts(self) -> tuple[str, ...]:
        """The fields that can be translated."""
        return text_fields(self.kind) if issubclass(self.kind, Translated) else ()


@cached
def sheets_of(pack: type) -> tuple[Sheet, ...]:
    """The sheets for a class of pack. Each comes after its parent, and the first is the pack's."""
    return tuple(_sheets(PACK, pack, "", False, None, set()))


def translation_key(language: str, field: str) -> str:
    """The name of the column for a translation, which is also its path in a pack file."""
    return f"translations.{language}.{field}"


def heading(key: str) -> str:
    """What stands at the top of a column, such as "Source note" or "Name (de)"."""
    *language, field = key.removeprefix("translations.").split(".")
    return field.replace("_", " ").capitalize() + "".join(f" ({code})" for code in language)


def _sheets(
    title: str, kind: type, name: str, is_list: bool, parent: Sheet | None, titles: set[str]
) -> Iterator[Sheet]:
    fields = [field for field in fields_of(kind) if field.type is not Translations]
    may_have_parts = parent is None or (parent.parent is None and issubclass(kind, BaseCard))
    parts = [field for field in fields if may_have_parts and _has_text(_row_type(field))]
    columns = [*(HEADER if parent is None else ()), *(each for each in fields if each not in parts)]
    columns.sort(key=lambda field: field.name in BOOKKEEPING)
    yield (sheet := Sheet(title, kind, name, is_list, parent, tuple(columns)))
    for field in parts:
        own = heading(field.name)
        own = (f"{title} {own.lower()}" if own in {*titles, PACK, WORDS} else own)[:31]
        titles.add(own)
        is_many = item_type(field.type) is not None
        yield from _sheets(own, _row_type(field), field.name, is_many, sheet, titles)


def _row_type(field: Field) -> Any:
    return bare(item_type(field.type) or field.type)


def _has_text(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Translated)
