"""Stances in the cells of a workbook. The pack reader reads them as a card prints them."""

from typing import Final

from civicgames.core.packs.workbooks.cells import Phrasing
from civicgames.eupg.stances import Direction, Stance

_CHOICES: Final = [str(Stance(way, plan)) for plan in (*range(1, 10), None) for way in Direction]
_HOW: Final = (
    'As a card prints it: "Spprt - #3." is for the third Action Plan, and "Agnst - Budget." is '
    "against the Budget."
)

PHRASINGS: Final = {
    "stance": Phrasing(help=_HOW, choices=_CHOICES),
    "stances": Phrasing(help=f"One or more, each on a line. {_HOW}", choices=_CHOICES),
}
