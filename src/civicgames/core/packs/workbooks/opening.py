"""The text in the cells of a workbook, from a file that may be of any make and size."""

import datetime
import re
import warnings
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from typing import Any, Final, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from civicgames.core.base.errors import CivicGamesError, PackError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import printable
from civicgames.core.packs.names import visible
from civicgames.core.packs.places import Fault

MAX_UNPACKED: Final = 10_000_000
MAX_SHEETS: Final = 50
MAX_ROWS: Final = 10_000
MAX_CELLS: Final = 3_000_000
"""The most cells that are looked at, with the empty ones before and between those in use."""

Row: TypeAlias = dict[int, str | Fault]
Grid: TypeAlias = dict[int, Row]
"""The cells of a sheet that hold something, by row and then by column, both counted from 1."""

_MERGED: Final = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_ESCAPED: Final = re.compile("_x(005F|00[01][0-9A-F]|FFF[EF])_", re.IGNORECASE)
_TOO_LARGE: Final = "it has too many cells. Delete the sheets, rows and columns that hold no cards."
_NO_VALUE: Final = Fault(
    "it is a formula whose result was never saved. Open the workbook in a spreadsheet program "
    "and save it."
)


def open_workbook(raw: bytes) -> dict[str, Grid]:
    """Each sheet by its title. A formula gives the result that was saved with it."""
    with needs_extra("spreadsheets"):
        from openpyxl import load_workbook
    try:
        with warnings.catch_warnings():  # Of features that openpyxl could not write again.
            warnings.filterwarnings("ignore", module="openpyxl")
            file = _unpacked(raw)
            results, formulas = (
                load_workbook(file, read_only=True, data_only=is_result, keep_links=False)
                for is_result in (True, False)
            )
            return _grids(results.worksheets, formulas.worksheets)
    except CivicGamesError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile or openpyxl.
        cause = printable(str(error).partition("\n")[0][:100]) or type(error).__name__
        raise PackError(f"it is a damaged workbook ({cause}). Save it again as .xlsx.") from None


def _unpacked(raw: bytes) -> BytesIO:
    """The archive without compression, so that no part can be larger than it says it is."""
    with ZipFile(BytesIO(raw)) as packed, ZipFile(file := BytesIO(), "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise PackError("it unpacks to more than the limit of 10 MB.")
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("no spreadsheet program compresses like this")
            with packed.open(part) as content:
                plain.writestr(name, content.read(part.file_size))
    return file


def _grids(results: list[Any], formulas: list[Any]) -> dict[str, Grid]:
    if len(results) > MAX_SHEETS:
        raise PackError(f"it has more than {MAX_SHEETS} sheets.")
    grids: dict[str, Grid] = {}
    cells = rows = size = 0
    for sheet, twin in zip(results, formulas, strict=True):
        with sheet._get_source() as source:  # A read-only sheet does not list its merged cells.
            xml = source.read()
        if (size := size + len(xml)) > MAX_UNPACKED:
            raise PackError(_TOO_LARGE)
        grid = grids[sheet.title] = {}
        for number, (row, typed) in enumerate(_rows(sheet, twin, xml), 1):
            if row and (found := _row(row, typed)):
                grid[number] = found
                rows += 1
            if (cells := cells + 1 + len(row)) > MAX_CELLS or rows > MAX_ROWS:
                raise PackError(_TOO_LARGE)
        _fill_merged(grid, xml)
    return grids


def _rows(sheet: Any, twin: Any, xml: bytes) -> Iterator[tuple[Any, Any]]:
    """Each row's results, and what was typed in it. Without formulas, the two are the same."""
    sheet.reset_dimensions()  # Some programs state a wrong size.
    twin.reset_dimensions()
    if re.search(rb"[<:]f[\s/>]", xml):
        return zip(sheet.iter_rows(), twin.iter_rows(), strict=True)
    return ((row, row) for row in sheet.iter_rows())


def _row(results: Any, typed: Any) -> Row:
    row: Row = {}
    for column, (cell, twin) in enumerate(zip(results, typed, strict=True), 1):
        if cell.value is not None:
            if text := _text(cell):
                row[column] = text
        elif twin.data_type == "f" and cell.data_type != "str":  # An empty text is a result.
            row[column] = _NO_VALUE
    return row


def _text(cell: Any) -> str | Fault:
    value = cell.value
    if cell.data_type == "e":
        return Fault(f"it shows the error {value}.")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        what = "date" if isinstance(value, datetime.date) else "time"
        return Fault(
            f"the spreadsheet program has made a {what} of it ({str(value)[:10]}), as it does of "
            "2/3. Format the cell as Text and type it again, or start with an apostrophe: '2/3"
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in cell.number_format:
            return f"{value * 100:.15g}%"
        if "?/" in cell.number_format:
            return str(Fraction(value).limit_denominator(1000))
        return f"{value:.15g}"
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
    return text.strip() if visible(text).strip() else ""


def _fill_merged(grid: Grid, xml: bytes) -> None:
    """Give the value of a cell that was merged downwards to each of its rows."""
    from openpyxl.utils import column_index_from_string

    filled = 0
    for letters, first, last in _MERGED.findall(xml):
        column = column_index_from_string(letters.decode())
        if value := grid.get(int(first), {}).get(column):
            below = range(int(first) + 1, int(last) + 1)
            if (filled := filled + len(below)) > MAX_CELLS:
                raise PackError(_TOO_LARGE)
            for number in grid.keys() & below:
                grid[number][column] = value
