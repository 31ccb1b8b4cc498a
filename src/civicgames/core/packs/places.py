"""What a workbook adds to the tables of a pack: where values stand, and which are unreadable."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from attrs import evolve, frozen

from civicgames.core.base.errors import Problem

PLACES: Final = "#places"
"""The key under which a table keeps its `Places`."""


class Place(NamedTuple):
    """A cell of a workbook."""

    sheet: str
    cell: str

    def put_on(self, problem: Problem) -> Problem:
        """The problem, as one of this cell."""
        return evolve(problem, sheet=self.sheet, cell=self.cell)


@frozen
class Places:
    """The `cells` of one row by field, and the `first` one, which stands for the whole row."""

    first: Place
    cells: Mapping[str, Place]

    def find(self, path: str) -> Place | None:
        """The cell that holds a field, or a part of it such as `"conditions.law"`."""
        return self.cells.get(path) or self.cells.get(path.partition(".")[0])


@frozen
class Fault:
    """Stands in for the value of a cell that cannot be read, so that the reader reports it.

    The reader suggests whichever of the `spellings` is nearest to the `text`.
    """

    message: str
    text: str = ""
    spellings: Sequence[str] = ()
