"""Rows as a DataFrame or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import quoted
from civicgames.storage.files import FilePath, write_file


class Tabular:
    """Anything with tidy rows."""

    __slots__ = ()

    def rows(self) -> Sequence[dict[str, Any]]:
        """The rows, as dicts of plain values."""
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """The rows as a pandas `DataFrame`."""
        with needs_extra("research"):
            import pandas
        return pandas.DataFrame(self.rows())

    def to_csv(self, path: FilePath | None = None, *, encoding: str = "utf-8-sig") -> str:
        """The rows as CSV, also written to `path` if one is given.

        Text that a spreadsheet would run as a formula gets an apostrophe before it. By default
        the file starts with a byte order mark, from which Excel knows that it is UTF-8.
        """
        rows = self.rows()
        names = list(dict.fromkeys(name for row in rows for name in row))
        return write_csv(names, (map(row.get, names) for row in rows), path, encoding)


def write_csv(
    names: Iterable[str], rows: Iterable[Iterable[object]], path: FilePath | None, encoding: str
) -> str:
    """A table as CSV, also written to `path` if one is given."""
    writer = csv.writer(written := io.StringIO())
    writer.writerow(map(_escape_formula, names))
    writer.writerows(map(_escape_formula, row) for row in rows)
    text = written.getvalue()
    try:
        # No encoding has lone surrogates, so only those are replaced.
        data = text.encode(errors="replace").decode().encode(encoding)
    except UnicodeEncodeError as error:
        letter = quoted(error.object[error.start])
        raise SetupError(f"{encoding} has no {letter}. Leave the encoding out.") from None
    except (LookupError, TypeError, ValueError):
        raise SetupError(f"{quoted(encoding)} is not the name of a text encoding.") from None
    if path is not None:
        write_file(path, data)
    return text


def _escape_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
