"""A pack comes back from its workbook as it was."""

import subprocess
from io import BytesIO

import openpyxl
import pytest

from civicgames import GAMES, PackError, deckmocracy, eupg, keepit, load_pack, ontheboard
from civicgames.core import Toolkit
from civicgames.core.packs.workbooks.opening import open_workbook
from civicgames.core.packs.workbooks.reading import read_workbook
from civicgames.core.packs.workbooks.writing import to_workbook
from tests.core import shapes
from tests.core.packs.workbooks.books import every_pack, extension, loaded, opened, saved
from tests.docs import town_meeting
from tests.support import every_game

PACKS = dict(every_pack(range(2)))


def cells(page):
    return [cell for row in page.iter_rows() for cell in row if cell.value is not None]


@pytest.mark.parametrize("name", PACKS)
def test_the_workbook_is_the_pack(name):
    assert loaded(to_workbook(PACKS[name])) == PACKS[name]


@pytest.mark.slow
def test_it_is_still_the_pack_after_libreoffice_has_saved_it(tmp_path):
    packs = dict(every_pack(range(3)))
    for name, pack in packs.items():
        (tmp_path / f"{name}.xlsx").write_bytes(to_workbook(pack))
    formulas = [["Name", "Text", "Background"], ['="Hu"&"sh"', "=6*7", '=IF(1,"","x")']]
    (tmp_path / "formulas.xlsx").write_bytes(saved(extension(keepit, Laws=formulas)))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
    subprocess.run([*command, *tmp_path.glob("*.xlsx")], cwd=tmp_path, check=True, timeout=500)
    for name, pack in packs.items():
        assert load_pack(tmp_path / "saved" / f"{name}.xlsx") == pack, name
    hush = load_pack(tmp_path / "saved" / "formulas.xlsx").laws[-1]
    assert hush == keepit.Law(id="hush", name="Hush", text="42")


def test_another_game_s_pack_has_a_workbook_too():
    outside = town_meeting.default_pack()
    assert load_pack(BytesIO(to_workbook(outside)), game=town_meeting) == outside
    fields = {"size": "very-small", "flag": True, "share": "2/3", "side": "right", "limit": 0}
    effects = [shapes.Wait(), shapes.Jump(), shapes.Skip(2)]
    needs = keepit.effects.TWO_THIRDS
    tile = shapes.Tile(id="a", name="A", needs=needs, effects=effects, after="a", **fields)
    pack = shapes.Pack(width=0, tiles=[tile])
    assert read_workbook(open_workbook(to_workbook(pack)), shapes.Pack, [pack]) == pack


@every_game
def test_an_empty_extension_is_the_shipped_cards_and_shows_an_example(game):
    for pack in Toolkit.of(game).shipped_packs():
        assert loaded(to_workbook(pack, empty=True)).digest == pack.digest
    guide, *sheets, _, _ = opened(game, empty=True)
    assert all(sheet.max_row == 1 for sheet in sheets)
    explained = {row[0]: row for row in guide.values}
    assert all(explained[cell.value][1] for sheet in sheets for cell in sheet[1])
    assert {sheet.title for sheet in sheets} < {row[0] for row in guide.values if "Example" in row}
    assert any(row[0] == "Name" and row[2] for row in guide.values)


def test_text_is_never_a_formula():
    book = openpyxl.load_workbook(BytesIO(to_workbook(PACKS["odd-text"])))
    assert {cell.data_type for page in book for cell in cells(page)} == {"s", "n"}
    assert book["Laws"]["A2"].value == "=1+1"
    assert book["Laws"]["A2"].quotePrefix


def test_cells_hold_the_words_that_the_cards_print():
    texts = {cell.value for game in GAMES.values() for page in opened(game) for cell in cells(page)}
    assert not [text for text in texts if "{" in str(text)]
    assert {"A card needs at least 2/3 of those entitled to vote.", "Spprt - #3."} <= texts


@pytest.mark.parametrize(
    ("game", "sheet", "heading", "word"),
    [
        (deckmocracy, "Concepts", "Suit", "purple"),
        (eupg, "Amendments", "Party", eupg.default_pack().parties[0].name),
        (eupg, "Amendments", "Stance", "Agnst - Budget."),
        (keepit, "Laws", "Effects", "All hands are open."),
        (ontheboard, "Laws", "Conditions", "It cannot be submitted until LAW is enacted."),
    ],
)
@pytest.mark.parametrize("empty", [False, True])
def test_fixed_words_have_a_drop_down_list(game, sheet, heading, word, empty):
    book = opened(game, empty=empty)
    letter = next(cell.column_letter for cell in book[sheet][1] if cell.value == heading)
    (rule,) = [it for it in book[sheet].data_validations.dataValidation if f"{letter}99" in it]
    title, area = rule.formula1.split("!")
    assert word in [cell.value for (cell,) in book[title.strip("'")][area]]


def test_a_text_that_no_cell_can_hold_is_not_cut_short():
    with pytest.raises(PackError, match="32767 characters"):
        to_workbook(keepit.Pack(laws=[keepit.Law(id="a", name="A", text="a" * 40_000)]))
