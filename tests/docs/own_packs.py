"""A teacher's files, for the tests of both lobbies."""

from io import BytesIO

import openpyxl

from civicgames import keepit
from civicgames.core.packs.workbooks.writing import to_workbook

TOML = b"""
game = "keepit"
extends = "standard"
name = "Our town"
translations.de.name = "Unsere Stadt"
[[laws]]
name = "Quiet Hours"
translations.de.name = "Nachtruhe"
"""
MARKUP = "<img src=x onerror=alert(1)>"


def workbook(*, mistakes=False):
    """Twenty laws with German names. The last has no text, which earns a warning."""
    book = openpyxl.load_workbook(
        BytesIO(to_workbook(keepit.default_pack(), empty=True, languages=["de"]))
    )
    sheet = book["Laws"]
    columns = {cell.value: cell.column for cell in sheet[1]}
    rows = [
        {"Name": f"Town Law {n}", "Name (de)": f"Stadtgesetz {n}", "Text": "Be kind." * (n < 20)}
        for n in range(1, 21)
    ]
    if mistakes:
        rows[0]["Effects"], rows[2]["Effects"] = "two-thrids", MARKUP
    for number, row in enumerate(rows, 2):
        for heading, text in row.items():
            sheet.cell(number, columns[heading], text)
    book.save(file := BytesIO())
    return file.getvalue()


def upload(lobby, name, content):
    lobby.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})
