"""The whole pages that a table makes: its replay and its debrief."""

from messages import Refused, marked_names

from civicgames import analysis, to_html
from civicgames.core import Language
from civicgames.hosting import Table

PAGE_START = '<!doctype html><meta name="viewport" content="width=device-width">'


def replay_page(table: Table, seat: int | None, language: Language) -> str:
    """The game so far, as a seat saw it."""
    return table.match.to_html(seat, marked_names(table), language=language)


def debrief_page(
    table: Table, seat: int | None, language: Language, review: analysis.Review | None = None
) -> str:
    """A seat's debrief, which has its whispers, or with `None` the one for the whole room."""
    check_over(table)
    debrief = analysis.debrief(table.match, seat, review=review)
    return PAGE_START + to_html(debrief, marked_names(table), language=language)


def check_over(table: Table) -> None:
    """Refuse a debrief of a game that goes on."""
    if table.match.to_act:
        raise Refused("not-over", "The debrief comes when the game is over.")
