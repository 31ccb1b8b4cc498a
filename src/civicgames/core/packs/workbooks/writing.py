"""A pack as a workbook to edit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from textwrap import wrap
from typing import Any, Final, TypeAlias

from civicgames.core.base.annotations import bare, item_type
from civicgames.core.base.errors import PackError, SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import quoted
from civicgames.core.base.translations import language_code, translations_of
from civicgames.core.cards import PACK_FORMAT, BasePack, card_lists
from civicgames.core.packs.names import Names
from civicgames.core.packs.workbooks import guide
from civicgames.core.packs.workbooks.cells import cards_named, fixed_words, phrasings, write_cell
from civicgames.core.packs.workbooks.layout import (
    BOOKKEEPING,
    GUIDE,
    WORDS,
    Sheet,
    heading,
    sheets_of,
    translation_key,
)

with needs_extra("spreadsheets"):
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter, quote_sheetname
    from openpyxl.worksheet.datavalidation import DataValidation
    from openpyxl.worksheet.properties import PageSetupProperties

Cells: TypeAlias = dict[str, str | int]
"""What one row holds, by the key of its column."""

_LONGEST_TEXT: Final = 32_767
_LINE_HEIGHT: Final = 15
_HIGHEST_ROW: Final = 409
_LAST_ROW: Final = 1000
"""The drop-down lists reach this far."""

_TEXT_FORMAT: Final = "@"  # In such a cell, Excel makes no date of 2/3 and no formula of "=".
_NOT_IN_XML: Final = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=[xX][0-9A-Fa-f]{4}_)")
_WRAPPED: Final = Alignment(wrap_text=True, vertical="top", horizontal="left")
_BOLD: Final = Font(name="Calibri", size=11, bold=True)
_RULED: Final = Border(bottom=Side("thin", color="CCCCCC"))
_SHADED: Final = PatternFill("solid", fgColor="DDE6F2")


def to_workbook(pack: BasePack, *, empty: bool = False, languages: Iterable[str] = ()) -> bytes:
    """The `.xlsx` file that `load_pack` reads as this pack.

    Args:
        pack: The cards.
        empty: Whether to write an extension of this shipped pack, with no card in it yet.
        languages: Codes that get columns for translations, besides those that the pack has.
    """
    codes = []
    for language in languages:
        if (code := language_code(language)) is None:
            raise SetupError(f"{quoted(language)} is no language code such as 'de'.")
        codes.append(code)
    file = BytesIO()
    _Writer(pack, empty, codes).workbook().save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, pack: BasePack, empty: bool, languages: Sequence[str]) -> None:
        self._pack, self._empty, self._languages = pack, empty, languages
        self._sheets, self._phrasings = sheets_of(type(pack)), phrasings(type(pack))
        self._names = {
            cards: Names((card.id, card.id, card.name) for card in getattr(pack, cards))
            for cards in card_lists(type(pack))
        }
        self._rows = {sheet: list(self._cells_of(sheet)) for sheet in self._sheets}
        self._lists: dict[str, Sequence[str]] = {}

    def workbook(self) -> Workbook:
        book = Workbook()
        book.properties.creator = "civicgames"
        self._write_guide(book.worksheets[0])
        for sheet in (*self._sheets[1:], self._sheets[0]):
            self._write_sheet(book.create_sheet(sheet.title), sheet)
        self._write_lists(book.create_sheet(WORDS))
        for page in book.worksheets:
            _fit_rows(page)
            page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0
            page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        return book

    def _name_of(self, cards: str, card: str) -> str:
        """A card's name, or its id if the name would not lead back to it from within a list."""
        name: str = self._pack.card(cards, card).name
        is_plain = not re.search(r"(?i)[;\n]|^\{|^\W*none\W*$", name)
        return name if is_plain and self._names[cards].find(name) == {card} else card

    def _values(self, sheet: Sheet) -> Iterator[tuple[Any, Any]]:
        """What each row of a sheet holds, after the card or the pack that it belongs to."""
        if sheet.parent is None:
            yield None, self._pack
            return
        for _, owner in self._values(sheet.parent):
            held = getattr(owner, sheet.field)
            yield from ((owner, value) for value in (held if sheet.is_list else [held]))

    def _cells_of(self, sheet: Sheet) -> Iterator[Cells]:
        for owner, value in self._values(sheet):
            cells: Cells = {} if sheet.parent else {"game": self._pack.GAME, "format": PACK_FORMAT}
            if sheet.parent and sheet.owner:
                cells[sheet.owner] = self._name_of(sheet.parent.field, owner.id)
            for field in sheet.columns:
                item = getattr(value, field.name, field.default)
                if item != field.default or field.name == "id":
                    phrasing = self._phrasings.get(field.name)
                    cells[field.name] = write_cell(item, field, phrasing, self._name_of)
            for code, texts in translations_of(value).items():
                cells |= {translation_key(code, name): text for name, text in texts.items()}
            yield cells

    def _keys(self, sheet: Sheet) -> list[str]:
        """The columns of a sheet, with those of translations before the bookkeeping."""
        used = {key for row in self._rows[sheet] for key in row if key not in sheet.keys}
        wanted = [field for field in sheet.texts if field not in BOOKKEEPING]
        used |= {translation_key(code, field) for code in self._languages for field in wanted}
        codes = sorted({key.split(".")[1] for key in used})
        every = (translation_key(code, field) for code in codes for field in sheet.texts)
        keys = [*sheet.keys, *(key for key in every if key in used)]
        unused = ("source", "source_note") if self._empty else ()
        return sorted((key for key in keys if key not in unused), key=BOOKKEEPING.__contains__)

    def _write_sheet(self, page: Any, sheet: Sheet) -> None:
        rows, fields = self._rows[sheet], {field.name: field for field in sheet.columns}
        if self._empty:
            start: Cells = {
                "game": self._pack.GAME,
                "extends": self._pack.id,
                "format": PACK_FORMAT,
            }
            rows = [] if sheet.parent else [start]
        page.freeze_panes = "B2"
        for column, key in enumerate(self._keys(sheet), 1):
            like = key.rpartition(".")[2]
            lines = (str(row.get(like, "")).split("\n") for row in self._rows[sheet])
            _set_up_column(page, column, heading(key), [line for each in lines for line in each])
            if key in fields and bare(fields[key].type) is int:
                page.column_dimensions[get_column_letter(column)].number_format = "General"
            for number, row in enumerate(rows, 2):
                if key in row:
                    _put(page, number, column, row[key])
            if key in fields:
                self._add_list(page, column, key, fields[key].type)
            elif key == sheet.owner and sheet.parent:
                _drop_down(page, column, self._own_names(sheet.parent.field), strict=False)

    def _add_list(self, page: Any, column: int, key: str, annotation: Any) -> None:
        """Give a column its drop-down list. Only a list of fixed words allows nothing else."""
        phrasing, cards = self._phrasings.get(key), cards_named(annotation)
        if words := fixed_words(annotation):
            _drop_down(page, column, self._listed(key, words), strict=True)
        elif phrasing and phrasing.choices:
            _drop_down(page, column, self._listed(key, phrasing.choices), strict=False)
        elif cards and self._empty:
            names = [self._name_of(cards, card) for card in self._pack.ids(cards)]
            _drop_down(page, column, self._listed(f"shipped_{cards}", names), strict=False)
        elif cards and item_type(annotation) is None:
            _drop_down(page, column, self._own_names(cards), strict=False)

    def _own_names(self, cards: str) -> str:
        """The range of the names in a sheet of cards, which is its first column."""
        title = next(sheet.title for sheet in self._sheets if sheet.field == cards)
        return f"{quote_sheetname(title)}!$A$2:$A${_LAST_ROW}"

    def _listed(self, key: str, words: Sequence[str]) -> str:
        """The range in the sheet `WORDS` that holds a list."""
        if words not in self._lists.values():
            self._lists[f"{key} {len(self._lists)}" if key in self._lists else key] = words
        letter = get_column_letter(list(self._lists.values()).index(words) + 1)
        return f"{WORDS}!${letter}$2:${letter}${len(words) + 1}"

    def _write_lists(self, page: Any) -> None:
        page.freeze_panes = "A2"
        for column, (key, words) in enumerate(self._lists.items(), 1):
            _set_up_column(page, column, heading(key), words, widest=110)
            for number, word in enumerate(words, 2):
                _put(page, number, column, word)

    def _write_guide(self, page: Any) -> None:
        page.title, page.sheet_view.showGridLines = GUIDE, False
        for letter, width in zip("ABC", (16, 64, 56), strict=True):
            page.column_dimensions[letter].width = width
        title = "Your own cards" if self._empty else self._pack.name or self._pack.id
        _paragraph(page, 1, f"{title} ({self._pack.GAME})").font = Font("Calibri", 16, b=True)
        page.row_dimensions[1].height = 28
        for paragraph in guide.introduction(self._pack, empty=self._empty):
            _paragraph(page, page.max_row + 1, paragraph)
        for sheet in (*self._sheets[1:], self._sheets[0]):
            top = page.max_row + 2
            for column, text in enumerate([sheet.title, guide.about_sheet(sheet), "Example"], 1):
                cell = _put(page, top, column, text)
                cell.font, cell.fill = _BOLD, _SHADED
            example = max(self._rows[sheet], key=_parts_filled, default={})
            for number, (key, about) in enumerate(self._explained(sheet), top + 1):
                shown = "" if key in BOOKKEEPING or not sheet.parent else example.get(key, "")
                for column, text in enumerate([heading(key), about, str(shown)], 1):
                    _put(page, number, column, text).border = _RULED

    def _explained(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        if sheet.owner:
            yield sheet.owner, f"The name of the {sheet.owner} that it belongs to."
        keys = self._keys(sheet)
        for field in (field for field in sheet.columns if field.name in keys):
            yield field.name, guide.about_column(sheet, field, self._phrasings.get(field.name))


def _parts_filled(row: Cells) -> int:
    return len(row.keys() - set(BOOKKEEPING))


def _put(page: Any, row: int, column: int, value: str | int) -> Any:
    """Fill a cell. Text stays text, whatever it starts with."""
    cell = page.cell(row, column)
    cell.alignment = _WRAPPED
    if isinstance(value, int):
        cell.value = value
    elif value:
        text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if len(text) > _LONGEST_TEXT:
            raise PackError(
                f"a cell holds {_LONGEST_TEXT} characters, and {quoted(text)} has more."
            )
        cell.value = text
        cell.data_type, cell.number_format = "s", _TEXT_FORMAT
        cell.quotePrefix = text.startswith(("=", "+", "-", "@", "'"))
    return cell


def _paragraph(page: Any, row: int, text: str) -> Any:
    """Text across the guide."""
    page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=3)
    return _put(page, row, 1, text)


def _fit_rows(page: Any) -> None:
    """Make each row as high as its text, which not every program does as it opens a file."""
    letters = map(get_column_letter, range(1, page.max_column + 1))
    widths = [page.column_dimensions[letter].width for letter in letters]
    merged = {area.min_row for area in page.merged_cells.ranges}
    for number, row in enumerate(page.values, 1):
        spans = [sum(widths)] if number in merged else widths
        lines = max(
            sum(len(wrap(line, int(width))) or 1 for line in str(text or "").split("\n"))
            for text, width in zip(row, spans, strict=False)
        )
        if lines > 1:
            page.row_dimensions[number].height = min(_HIGHEST_ROW, _LINE_HEIGHT * lines + 4)


def _set_up_column(
    page: Any, column: int, title: str, lines: Sequence[str], widest: int = 50
) -> None:
    style = page.column_dimensions[get_column_letter(column)]
    style.width = min(widest, max(12, len(title), *map(len, lines)) + 2)
    style.alignment, style.number_format = _WRAPPED, _TEXT_FORMAT
    cell = _put(page, 1, column, title)
    cell.font, cell.fill = _BOLD, _SHADED


def _drop_down(page: Any, column: int, source: str, *, strict: bool) -> None:
    letter = get_column_letter(column)
    choices = DataValidation(
        type="list", formula1=source, allow_blank=True, showErrorMessage=strict
    )
    choices.add(f"{letter}2:{letter}{_LAST_ROW}")
    page.add_data_validation(choices)
