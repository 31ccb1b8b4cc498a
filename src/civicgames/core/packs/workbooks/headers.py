"""Finding our columns in a sheet that has a title, other columns and another order."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import Final

from attrs import frozen

from civicgames.core.base.errors import Problem
from civicgames.core.base.text import quoted, slug
from civicgames.core.base.translations import language_code
from civicgames.core.packs.names import squeeze
from civicgames.core.packs.places import Place
from civicgames.core.packs.workbooks.layout import Sheet, heading, translation_key
from civicgames.core.packs.workbooks.opening import Grid, Row

_SEARCHED_ROWS: Final = 30
_LONGEST_HEADING: Final = 60
_REGION: Final = "(?:[-_][a-z0-9]{2,8}){0,2}"
_TRANSLATIONS: Final = (
    re.compile(rf"(?P<field>.+?) ?[(\[] ?(?P<code>[a-z]{{2,3}}{_REGION}) ?[)\]]"),
    re.compile(r"(?P<field>.+?)[-_.: ]+(?P<code>[a-z]{2}(?:[-_][a-z]{2})?)"),
    re.compile(rf"translations?[. _](?P<code>[a-z]{{2,3}}{_REGION})[. _](?P<field>.+)"),
    re.compile(r"(?P<code>[a-z]{2})[.:] ?(?P<field>.+)"),
)
_SYNONYMS: Final = {"title": "name", "description": "text", "rule": "effects", "rules": "effects"}
_NOTES: Final = {"note", "notes", "comment", "comments", "remark", "remarks"}


@frozen
class Header:
    """The `row` that names a sheet's columns, and the key of each of our `columns`."""

    row: int
    columns: dict[int, str]


def cell_name(row: int, column: int) -> str:
    """Such as `"C7"`."""
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column)}{row}"


def find_header(grid: Grid, sheet: Sheet) -> Header | None:
    """Of the first rows, the one that names the most of a sheet's columns."""
    rows = islice(grid.items(), _SEARCHED_ROWS)
    headers = [Header(number, columns_named(row, sheet)) for number, row in rows]
    best = max(headers, key=lambda header: len(set(header.columns.values())), default=None)
    return best if best and best.columns else None


def columns_named(row: Row, sheet: Sheet) -> dict[int, str]:
    """The key of each cell in a row that is the heading of one of a sheet's columns."""
    keys, texts = _by_spelling(sheet.keys), _by_spelling(sheet.texts)
    found = {}
    for column, text in row.items():
        if not isinstance(text, str) or len(text) > _LONGEST_HEADING:
            continue
        if key := keys.get(squeeze(text)) or _translation(text, texts):
            found[column] = key
    return found


def header_problems(
    title: str, grid: Grid, header: Header, sheet: Sheet, parts: Iterable[Sheet]
) -> Iterator[Problem]:
    """The columns that are given twice, and those that were probably meant as ours."""
    in_use = {column for number, row in grid.items() if number > header.row for column in row}
    seen, elsewhere = set(), {part.field: part.title for part in parts}
    for column, text in grid[header.row].items():
        place, key = Place(title, cell_name(header.row, column)), header.columns.get(column)
        if key in seen:
            yield place.put_on(Problem(None, "", f"there is a second column {quoted(text)}."))
        elif key:
            seen.add(key)
        elif column in in_use and isinstance(text, str):
            problem = _nearly_ours(text, sheet, set(header.columns.values()), elsewhere)
            yield from [place.put_on(problem)] if problem else ()


def is_like(text: str, key: str) -> bool:
    """Whether some text looks like a slip for the name of a column or a sheet."""
    return SequenceMatcher(None, squeeze(text[:_LONGEST_HEADING]), squeeze(key)).ratio() >= 0.75


def is_for_notes(text: str) -> bool:
    """Whether the name of a column or a sheet says that it holds the user's own notes."""
    return not _NOTES.isdisjoint(slug(text).split("-"))


def _nearly_ours(
    text: str, sheet: Sheet, present: set[str], elsewhere: dict[str, str]
) -> Problem | None:
    unknown = f"the column {quoted(text)} is not one of ours."
    own = 'If it is your own, put "Notes" in its heading.'
    words = slug(text[:_LONGEST_HEADING]).split("-")
    if is_for_notes(text) and not (is_like(text, "source_note") and words[0] not in _NOTES):
        return None
    for field, title in elsewhere.items():
        if any(is_like(word, field) for word in words):
            return Problem(None, "", f'{unknown} Its rows go in the sheet "{title}". {own}')
    for key in sheet.keys:
        is_mentioned = any(is_like(_SYNONYMS.get(word, word), key) for word in words)
        if is_like(text, key) or (is_mentioned and key not in present):
            return Problem(None, "", f"{unknown} {own}", suggestion=heading(key))
    for field in [*sheet.texts, "translation"] if sheet.texts else ():
        if any(is_like(word, field) for word in words):
            example = heading(translation_key("de", field if field in sheet.keys else "name"))
            advice = f'A translation has a language\'s code, as in "{example}".'
            return Problem(None, "", f"{unknown} {advice} {own}")
    for key in sheet.keys:
        if words[0] == key:
            return Problem(None, "", f'{unknown} Put it all in the column "{heading(key)}". {own}')
    return None


def _by_spelling(keys: Iterable[str]) -> dict[str, str]:
    return {squeeze(key): key for key in keys}


def _translation(text: str, fields: dict[str, str]) -> str | None:
    """The key for a heading such as "Name (de)", "name_de" or "translations.de.name"."""
    for pattern in _TRANSLATIONS:
        found = pattern.fullmatch(" ".join(text.lower().split()))
        if found and (field := fields.get(squeeze(found["field"]))):
            return translation_key(language_code(found["code"]) or "", field)
    return None
