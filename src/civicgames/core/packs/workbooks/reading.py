"""A pack from the sheets of a workbook. The one pack reader does the checking."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from attrs import frozen

from civicgames.core.base.errors import PackError, Problem
from civicgames.core.base.text import listing, quoted
from civicgames.core.cards import BasePack, card_lists
from civicgames.core.packs.assembly import read_pack
from civicgames.core.packs.names import Names, keyword, squeeze
from civicgames.core.packs.places import PLACES, Fault, Place, Places
from civicgames.core.packs.reader import tidy
from civicgames.core.packs.workbooks.cells import phrasings, read_cell
from civicgames.core.packs.workbooks.headers import (
    cell_name,
    columns_named,
    find_header,
    header_problems,
    is_for_notes,
    is_like,
)
from civicgames.core.packs.workbooks.layout import GUIDE, PACK, WORDS, Sheet, heading, sheets_of
from civicgames.core.packs.workbooks.opening import Grid

P = TypeVar("P", bound=BasePack)

_HOW_TO_START = "Copy your cards into one from: civicgames pack export GAME --empty --xlsx FILE"


@frozen
class _Row:
    """The `cells` of a row that hold something, by key, and the `places` of all its cells."""

    cells: dict[str, str | Fault]
    places: Places

    @property
    def spellings(self) -> tuple[str, str]:
        """Its card's id and name. One stands in for the other if that is missing."""
        given = [text for key in ("id", "name") if isinstance(text := self.cells.get(key), str)]
        return (given[0], given[-1]) if given else ("", "")


def game_named(grids: dict[str, Grid]) -> tuple[str, Place]:
    """The game that a workbook is for, and the cell that says so."""
    sheet = sheets_of(BasePack)[0]
    title = next((title for title in grids if squeeze(title) == squeeze(PACK)), None)
    if title is None:
        raise PackError(f'it has no sheet "{PACK}", which names its game. {_HOW_TO_START}')
    for row in _rows(title, grids[title], sheet):
        if isinstance(game := row.cells.get("game"), str):
            return game, row.places.cells["game"]
    problem = Problem(
        None, "game", f'it needs a column "Game" that names the game. {_HOW_TO_START}'
    )
    raise PackError([Place(title, "A1").put_on(problem)])


def read_workbook(grids: dict[str, Grid], kind: type[P], shipped: Sequence[P]) -> P:
    """The pack in a workbook, or one `PackError` in which every problem has its sheet and cell."""
    return _Workbook(grids, kind, shipped).pack()


class _Workbook(Generic[P]):
    def __init__(self, grids: dict[str, Grid], kind: type[P], shipped: Sequence[P]) -> None:
        self._kind, self._shipped, self._sheets = kind, shipped, sheets_of(kind)
        self._problems: list[Problem] = []
        self._rows: dict[Sheet, list[_Row]] = {}
        self._tops: dict[str, Place] = {}
        for title, grid in grids.items():
            self._take(title, grid)
        self._names = {cards: Names(self._cards(cards)) for cards in card_lists(kind)}

    def pack(self) -> P:
        (data,) = self._tables(self._sheets[0])
        try:
            pack = read_pack(data, self._kind, self._shipped)
        except PackError as error:
            self._problems += map(self._located, error.problems)
        if self._problems:
            raise PackError(self._problems)
        return pack

    def _complain(self, place: Place, message: str, suggestion: str | None = None) -> None:
        self._problems.append(place.put_on(Problem(None, "", message, suggestion=suggestion)))

    def _take(self, title: str, grid: Grid) -> None:
        """Note the rows of a sheet of ours. Any other is ignored, unless it seems to hold cards."""
        for sheet in self._sheets:
            if squeeze(title) in (squeeze(sheet.title), squeeze(keyword(sheet.kind))):
                self._take_ours(title, grid, sheet)
                return
        if is_for_notes(title) or title in (GUIDE, WORDS):
            return
        headers = {sheet: find_header(grid, sheet) for sheet in self._sheets}
        matches = {sheet: len(found.columns) if found else 0 for sheet, found in headers.items()}
        sheet = max(self._sheets, key=lambda each: (is_like(title, each.title), matches[each]))
        if (header := headers[sheet]) and (is_like(title, sheet.title) or matches[sheet] > 2):
            message = (
                f'this sheet is not read, but looks like "{sheet.title}". Move its rows there, or '
                'give it that name. If it is your own, put "Notes" in its name.'
            )
            self._complain(Place(title, cell_name(header.row, min(header.columns))), message)

    def _take_ours(self, title: str, grid: Grid, sheet: Sheet) -> None:
        header = find_header(grid, sheet)
        top = Place(title, cell_name(header.row, min(header.columns)) if header else "A1")
        if sheet in self._rows:
            self._complain(top, f'there is a second sheet for "{sheet.title}".')
            return
        if header:
            parts = [each for each in self._sheets if each.parent is sheet]
            self._problems += header_problems(title, grid, header, sheet, parts)
        elif grid:
            self._complain(top, f"no row has the headings {listing(map(heading, sheet.keys))}.")
        rows = list(_rows(title, grid, sheet))
        if not sheet.is_list and len(rows) > 1:
            self._complain(rows[1].places.first, "this sheet has only one row under its headings.")
        self._rows[sheet], self._tops[sheet.field] = rows if sheet.is_list else rows[:1], top

    def _cards(self, cards: str) -> Iterator[tuple[str, str, str]]:
        """The id and the name of each card in a list that a cell may refer to."""
        for pack in self._shipped:
            yield from ((card.id, card.id, card.name) for card in getattr(pack, cards))
        for sheet, rows in self._rows.items():
            if sheet.field == cards:
                yield from ((row.spellings[0], *row.spellings) for row in rows)

    def _is_name(self, cards: str, word: str) -> bool:
        """Whether a word names a card of a list, or with no list given, any card."""
        lists = [self._names[cards]] if cards else self._names.values()
        return any(names.find(word) for names in lists)

    def _tables(self, sheet: Sheet) -> list[dict[str, Any]]:
        """The rows of a sheet as a pack file's tables, with the rows of other sheets within."""
        tables = [self._table(row, sheet) for row in self._rows.get(sheet, ())]
        for part in (each for each in self._sheets if each.parent is sheet):
            found = self._tables(part)
            if part.owner:
                self._hand_out(found, part, sheet, tables)
            elif found or (part.is_list and part in self._rows and self._has_no_default(sheet)):
                tables = tables or [{}]
                tables[0][part.field] = found if part.is_list else found[0]
        return tables

    def _has_no_default(self, sheet: Sheet) -> bool:
        """Whether an empty sheet within this one means an empty list, and not the shipped one."""
        return sheet.parent is None or not self._extends()

    def _extends(self) -> bool:
        return "extends" in self._rows[self._sheets[0]][0].cells

    def _table(self, row: _Row, sheet: Sheet) -> dict[str, Any]:
        table: dict[str, Any] = {PLACES: row.places}
        columns, phrased = {field.name: field for field in sheet.columns}, phrasings(self._kind)
        for key, text in row.cells.items():
            if key.startswith("translations."):
                _, language, field = key.split(".")
                table.setdefault("translations", {}).setdefault(language, {})[field] = text
            elif key in columns and isinstance(text, str):
                table[key] = read_cell(text, columns[key], phrased.get(key), self._is_name)
            elif key in columns:
                table[key] = text
        return table

    def _hand_out(
        self, parts: list[dict[str, Any]], sheet: Sheet, parent: Sheet, cards: list[dict[str, Any]]
    ) -> None:
        """Put each part into the card that it names. In an extension, that may be a shipped one."""
        rows, owner = self._rows.get(parent, ()), sheet.owner or ""
        names = Names((place, *row.spellings) for place, row in enumerate(rows))
        unlisted: dict[str, dict[str, Any]] = {}
        for row, part in zip(self._rows.get(sheet, ()), parts, strict=True):
            word, place = row.cells.get(owner), row.places.find(owner) or row.places.first
            if not isinstance(word, str):
                self._complain(place, word.message if word else f"it must name its {owner}.")
            elif len(found := names.find(word)) == 1:
                cards[min(found)].setdefault(sheet.field, []).append(part)
            elif found:
                self._complain(place, f"several {parent.field} are called {quoted(word)}.")
            elif self._extends() and (ids := self._names[parent.field].find(word)):
                card = unlisted.setdefault(min(ids), {"id": min(ids), PLACES: row.places})
                card.setdefault(sheet.field, []).append(part)
            else:
                self._complain(place, f'{quoted(word)} is not in the sheet "{parent.title}".')
        cards += unlisted.values()

    def _located(self, problem: Problem) -> Problem:
        """A problem with its cell. The game's own checks name only a card and a field."""
        if problem.sheet:
            return problem
        pack = self._rows[self._sheets[0]][0].places
        rows = [row.places for row in self._by_title.get(problem.card or "", ())]
        if problem.card is None:
            rows = [pack]
        cells = [place for row in rows if (place := row.find(problem.field))]
        whole_sheet = self._tops.get(problem.field) if problem.card is None else None
        fallback = rows[0].first if rows else pack.find("remove") or pack.first
        return (cells[-1] if cells else whole_sheet or fallback).put_on(problem)

    @cached_property
    def _by_title(self) -> dict[str, list[_Row]]:
        """The rows of cards, under whatever a problem may call their card."""
        found: dict[str, list[_Row]] = {}
        for sheet in self._sheets[1:]:
            shipped = (
                getattr(self._shipped[0], sheet.field, ()) if sheet.field in self._names else ()
            )
            names = {card.id: card.name for card in shipped}
            for row in self._rows.get(sheet, ()):
                id_, name = row.spellings
                title = tidy(name) if "name" in row.cells else names.get(id_, id_)
                found.setdefault(title, []).append(row)
        return found


def _rows(title: str, grid: Grid, sheet: Sheet) -> Iterator[_Row]:
    """The rows under a sheet's headings that have something in a column of ours."""
    if (header := find_header(grid, sheet)) is None:
        return
    for number, row in grid.items():
        cells = {key: row[column] for column, key in header.columns.items() if column in row}
        if number <= header.row or not cells:
            continue
        if len(cells) > 1 and columns_named(row, sheet) == header.columns:  # The headings again.
            continue
        places = {key: Place(title, cell_name(number, at)) for at, key in header.columns.items()}
        yield _Row(cells, Places(places.get("name") or places[next(iter(cells))], places))
