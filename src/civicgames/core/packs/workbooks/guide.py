"""What a workbook says of itself on its first sheet."""

import inspect
import re
from typing import Final

from civicgames.core.base.annotations import Between, Distinct, Field, item_type, mark
from civicgames.core.base.text import listing
from civicgames.core.cards import BasePack
from civicgames.core.packs.workbooks.cells import NONE, Phrasing, cards_named, fixed_words
from civicgames.core.packs.workbooks.layout import WORDS, Sheet, heading

_COLUMNS: Final = {
    "game": "The game that these cards are for. Leave it as it is.",
    "extends": "The shipped pack that your cards are added to. Empty if all the cards are here.",
    "remove": "Shipped cards to leave out, with a semicolon between their names.",
    "format": "Leave it as it is.",
    "name": "Its title.",
    "id": "Leave it empty in a new row. Keep it when you rename a card.",
    "credit": "Whom the game and the cards are by.",
    "licence": "The terms on which the cards may be shared.",
    "source": "Whose card it is. Empty it on a card that you write or rewrite.",
    "source_note": "What the rulebook fixes of a shipped card. You can leave it empty.",
}


def introduction(pack: BasePack, *, empty: bool) -> list[str]:
    """How to use the workbook, a paragraph at a time."""
    start = (
        f'The cards that you type here are added to the shipped pack "{pack.id}". A row with the '
        "name of a shipped card changes that card, and its empty cells change nothing."
        if empty
        else "This workbook holds a whole pack. Change, add or delete any row."
    )
    return [
        start,
        "Each kind of card has a sheet, with a row for each card. The columns are explained below, "
        "with an example. Nothing on this first sheet is part of the pack.",
        f'Many cells have a drop-down list, and the sheet "{WORDS}" shows those lists. For a new '
        "line within a cell, press Alt+Enter in Excel or Ctrl+Enter in LibreOffice.",
        'To translate a column, add another with the language\'s code, such as "Name (de)". '
        "Each player then reads their own language.",
        'You can move columns, and add columns and sheets of your own. Put "Notes" in their names.',
        "Save it as .xlsx. This command then lists every problem, with its sheet and cell:\n"
        "civicgames pack check mine.xlsx",
        f"And this one plays with your cards:\ncivicgames play {pack.GAME} --pack mine.xlsx",
    ]


def about_sheet(sheet: Sheet) -> str:
    """What a row of a sheet is."""
    if sheet.parent is None:
        return "One row, about the pack as a whole."
    summary = (inspect.getdoc(sheet.kind) or "").partition("\n\nAttributes:")[0]
    return _plain(summary)


def about_column(sheet: Sheet, field: Field, phrasing: Phrasing | None) -> str:
    """What a column holds, and how to fill it in."""
    if field.name in _COLUMNS:
        return _COLUMNS[field.name]
    pattern = rf"^ {{4}}{field.name}: (.*(?:\n {{8}}.*)*)"
    meaning = re.search(pattern, inspect.getdoc(sheet.kind) or "", re.MULTILINE)
    form = phrasing.help if phrasing else _form(field) or ("" if meaning else "Any text.")
    needed = "A new card needs it." if field.required else ""
    return " ".join(filter(None, [_plain(meaning[1]) if meaning else "", form, needed]))


def _form(field: Field) -> str:
    cards, is_list = cards_named(field.type), item_type(field.type) is not None
    if cards and is_list:
        limits = mark(field.type, Distinct)
        count = f"{limits.least} to {limits.most} names" if limits and limits.most else "Names"
        none = f", or {NONE}" if field.required and not (limits and limits.least) else ""
        return f"{count} of {heading(cards)}, with a semicolon between them{none}."
    if cards:
        return f"The name of one of the {heading(cards)}."
    if words := fixed_words(field.type):
        return f"One of {listing(words, 'or')}."
    if bounds := mark(field.type, Between):
        return f"A whole number from {bounds.low} to {bounds.high}."
    return "A list, with a semicolon between its items." if is_list else ""


def _plain(docstring: str) -> str:
    return " ".join(docstring.replace("`", "").split())
