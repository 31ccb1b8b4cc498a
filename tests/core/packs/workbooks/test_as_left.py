"""A workbook as people leave it gives the same pack, or problems that name their cells."""

import datetime
import re
import sys
import zipfile
from io import BytesIO

import openpyxl
import pytest

from civicgames import deckmocracy, eupg, keepit, load_pack, ontheboard
from civicgames.core.base.errors import MissingExtra
from civicgames.keepit import effects
from civicgames.keepit.laws.thresholds import parse
from civicgames.keepit.tooling.cells import PHRASINGS
from tests.core.packs.workbooks.books import extension, loaded, opened, problems, saved
from tests.support import every_game

BOARD = ontheboard.default_pack()
LAW, PARTY, PORTFOLIO = BOARD.laws[0], BOARD.parties[0], BOARD.portfolios[0]


def law(text):
    return extension(keepit, Laws=[["Name", "Effects"], ["Mine", text]])


def rewritten(raw, change):
    with zipfile.ZipFile(BytesIO(raw)) as old, zipfile.ZipFile(file := BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


@every_game
def test_an_untidy_workbook_gives_the_same_pack(game):
    untidy = openpyxl.Workbook()
    untidy.active.append(["To do", "Ask 9b about the name"])
    for sheet in reversed(opened(game).worksheets[1:-1]):
        head, *rows = ([*reversed(row)] for row in sheet.values)
        head = [None, "My notes", *(f" {text.upper()}: " for text in head), "Checked by"]
        page = untidy.create_sheet(f"{sheet.title.lower()} ")
        for row in (["Our cards"], ["Name", "Ms Nowak"], [], head):
            page.append(row)
        for row in rows:
            page.append([None, "=1/0", *(" " if it is None else f"{it}\xa0" for it in row), 5])
            page.append([])
        page.append(head)
        page.append([None, "A last note"])
    assert loaded(untidy) == game.default_pack()


def test_a_path_and_an_upload_are_known_by_their_content(tmp_path):
    (tmp_path / "upload").write_bytes(saved(law(None)))
    assert load_pack(tmp_path / "upload") == loaded(law(None))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a card needs 2/3", [effects.TwoThirds()]),
        (
            "§ A card needs at least 60% of the votes cast.",
            [effects.VotesNeeded(parse("3/5 of votes cast"))],
        ),
        ("Two thirds; secret-ballot", [effects.TwoThirds(), effects.SecretBallot()]),
        ("Any player may repeal a law. That costs 2 card", [effects.Repeal("anyone", 2)]),
        (
            "All hands are open. A redraw gives 4 cards.",
            [effects.OpenHands(), effects.RedrawSize(4)],
        ),
        (
            '{ type = "decree", cost = 1 }\n\nHands are secret',
            [effects.Decree(cost=1), effects.ClosedHands()],
        ),
        ("none", []),
        ("2/3", [effects.TwoThirds()]),
        ("Any player may move to impeach the President", [effects.Impeach("anyone", 0)]),
    ],
)
def test_effects_as_people_type_them(text, meant):
    assert list(loaded(law(text)).laws[-1].effects) == meant


def test_every_effect_in_the_list_can_be_chosen():
    rows = [[f"Mine {n}", text] for n, text in enumerate(PHRASINGS["effects"].choices)]
    laws = loaded(extension(keepit, Laws=[["Name", "Effects"], *rows])).laws[-len(rows) :]
    assert {type(each.effects[0]) for each in laws} == set(effects.Effect.__args__)


def test_conditions_goals_and_lists_as_people_type_them():
    condition = f"if Tax, Fair is defeated {PARTY.name} supports this law"
    laws = [
        ["Name", "Responsible", "Parties", "Conditions"],
        ["Tax, Fair", PORTFOLIO.name, "none"],
        ["Parks", None, ", ".join(party.name for party in BOARD.parties), condition],
    ]
    charters = [["Name", "Supports"], ["Ours", f"Parks (3); Tax, Fair 2 points\n{LAW.name} - 1"]]
    book = extension(ontheboard, Laws=laws, Charters=charters)
    book["Laws"].merge_cells("B2:B3")
    pack = loaded(book)
    assert (pack.law("tax-fair").parties, pack.law("parks").parties) == ((), BOARD.ids("parties"))
    assert pack.law("parks").responsible == PORTFOLIO.id
    assert pack.law("parks").conditions == (
        ontheboard.Condition(
            law="tax-fair", fate="defeated", effect="party-supports", party=PARTY.id
        ),
    )
    goals = [(goal.law, goal.points) for goal in pack.charter("ours").supports]
    assert goals == [("parks", 3), ("tax-fair", 2), (LAW.id, 1)]


def test_a_comma_divides_names_unless_it_is_part_of_one():
    rows = [["Name", "Contradicts"], ["Tax, Fair"], ["Mine", "Strongman, Tax, Fair, Supermajority"]]
    mine = loaded(extension(keepit, Laws=rows)).laws[-1]
    assert mine.contradicts == ("strongman", "tax-fair", "supermajority")


def test_an_extension_changes_and_removes_shipped_cards():
    shipped = next(each for each in keepit.default_pack().laws if len(each.readings) == 2)
    pack = loaded(
        extension(
            keepit,
            Pack=[
                ["Game", "Extends", "Remove"],
                ["keepit", "standard", "Strongman; Impartial Chair, Weight of Office"],
            ],
            Readings=[["Law", "Text"], [shipped.name, "One."], [shipped.name, "Two."]],
        )
    )
    assert len(pack.laws) == len(keepit.default_pack().laws) - 3
    assert [each.text for each in pack.law(shipped.id).readings] == ["One.", "Two."]
    assert pack.law(shipped.id).settings == shipped.settings


@pytest.mark.parametrize("heading", ["Name (de)", "NAME_DE", "name de", "translations.de.name"])
def test_a_language_is_a_column(heading):
    pack = loaded(extension(keepit, Laws=[["Name", heading], ["Hush", "Ruhe"]]))
    assert pack.laws[-1].translations == {"de": {"name": "Ruhe"}}


def test_numbers_are_read_as_the_cell_shows_them():
    book = extension(keepit, Laws=[["Name", "Text", "Background"], [1848, 0.6, 2 / 3]])
    book["Laws"]["B2"].number_format, book["Laws"]["C2"].number_format = "0%", "# ?/?"
    mine = loaded(book).laws[-1]
    assert (mine.name, mine.text, mine.background) == ("1848", "60%", "2/3")


def test_a_formula_gives_its_saved_result():
    raw = saved(extension(keepit, Laws=[["Name"], ["=6*7"]]))
    raw = rewritten(raw, lambda _, xml: re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>42</v>", xml))
    assert loaded(raw).laws[-1].name == "42"


@pytest.mark.parametrize(
    ("game", "sheet", "rows", "cell", "said"),
    [
        (keepit, "Laws", [["Name", "Effects"], ["A", datetime.date(2026, 3, 2)]], "B2", "a date"),
        (keepit, "Laws", [["Name", "Text"], ["A", "=1+1"]], "B2", "never saved"),
        (keepit, "Laws", [["Name", "Text"], ["A", "#REF!"]], "B2", "#REF!"),
        (keepit, "Laws", [["Name", "Effects"], ["A", "All hands open"]], "B2", "hands are open"),
        (keepit, "Laws", [["Name", "Effects"], ["A", "open hands;closed hands"]], "B2", "itself"),
        (keepit, "Laws", [["Name"], ["A"], [], ["a"]], "A4", "rename one"),
        (keepit, "Laws", [["Text", "Name"], ["Nameless."]], "B2", "missing"),
        (keepit, "Laws", [["Title"], [], ["Name", "Efects"], ["A", "veto"]], "B3", '"Effects"?'),
        (keepit, "Laws", [["Name", "Card text"], ["A", "B"]], "B1", '"Text"?'),
        (keepit, "Laws", [["Name", "Name (German)"], ["A", "B"]], "B1", "Name (de)"),
        (keepit, "Laws", [["Name", "Effects", "Effect 2"], ["A", None, "veto"]], "C1", "Effects"),
        (keepit, "Laws", [["Name", "Reading 1"], ["A", "B"]], "B1", 'sheet "Readings"'),
        (keepit, "Laws", [["Name", "Text", "text"], ["A"]], "C1", "second column"),
        (keepit, "Laws", [["Hush", "No shouting."]], "A1", "no row has the headings"),
        (keepit, "Laws", [["Name", "Description"], ["A", "B"]], "B1", '"Text"?'),
        (keepit, "Laws", [["Name", "Effects"], ["A", "That costs 9 cards."]], "B2", "1 to 5 cards"),
        (keepit, "Lawz", [["Name"], ["A"]], "A1", 'looks like "Laws"'),
        (keepit, "Mine", [["Name", "Text", "Effects"], ["A"]], "A1", 'looks like "Laws"'),
        (keepit, "Readings", [["Text", "Law"], ["A", "Nothing"]], "B2", "not in the sheet"),
        (keepit, "Pack", [["Game"], ["chess"]], "A2", "'chess' is not"),
        (keepit, "Pack", [["Game", "Extends"], ["keepit", "x"]], "B2", "not a shipped pack"),
        (deckmocracy, "Concepts", [["Name", "Value"], ["Education", 13]], "B2", "from 1 to 12"),
        (deckmocracy, "Objectives", [["Name", "Concepts"], ["A", "Youth"]], "B2", "5 to 9"),
        (
            eupg,
            "Amendments",
            [["Name", "Party", "Stance"], ["A", "Solidarity", "x"]],
            "C2",
            "not a stance",
        ),
        (
            eupg,
            "Opinions",
            [["Name", "Party", "Stances"], ["A", "Solidarity", "For #9"]],
            "C2",
            "no #9",
        ),
        (ontheboard, "Laws", [["Name", "Conditions"], [LAW.name, "Later"]], "B2", "conditions in"),
        (
            ontheboard,
            "Charters",
            [["Name", "Opposes"], ["A", "Nothing: 1"]],
            "B2",
            "among the laws",
        ),
        (ontheboard, "Charters", [["Name", "Opposes"], ["A", LAW.name]], "B2", "no goal"),
    ],
)
def test_a_problem_names_its_sheet_and_cell(game, sheet, rows, cell, said):
    (problem,) = problems(extension(game, **{sheet: rows}))
    assert (problem.sheet, problem.cell) == (sheet, cell)
    assert str(problem).startswith(f'sheet "{sheet}", cell {cell}')
    assert said in str(problem)


def test_every_problem_is_listed_at_once_even_in_a_part_of_a_card():
    laws = [["Name", "Txet", "Contradicts"], ["A", "x"], ["B", None, "Nobody"]]
    readings = [["Law", "Text", "Effects"], ["A", "One."], ["A", "Two.", "Fly."]]
    found = problems(extension(keepit, Laws=laws, Readings=readings))
    places = {(problem.sheet, problem.cell) for problem in found}
    assert places == {("Laws", "B1"), ("Laws", "C3"), ("Readings", "C3")}


def test_a_spreadsheet_of_another_make_is_told_how_to_start():
    assert "pack export GAME --empty" in str(problems(openpyxl.Workbook())[0])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda xml: xml + b" " * 11_000_000, "limit of 10 MB"),
        (lambda xml: xml[: len(xml) // 2], "damaged"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml.rpartition(b"?>")[2], "damaged"),
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"'), "too many cells"),
    ],
)
def test_a_workbook_that_is_too_large_or_damaged_is_refused(change, said):
    raw = rewritten(saved(law(None)), lambda name, xml: change(xml) if "sheet5" in name else xml)
    assert said in str(problems(raw)[0])


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    raw = saved(law(None))
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(MissingExtra, match="spreadsheets"):
        loaded(raw)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("The President can veto", "The President may veto a card"),
        ("The President can seize a law", "The President may seize"),
        ("Any player can block a vote", "Any player may block"),
        ("Votes are secret", "Votes on cards are secret"),
        ("The Presidnet picks the votrs", "The President picks the voters."),
    ],
)
def test_an_effect_in_other_words_gets_the_suggestion_that_means_the_same(typed, meant):
    [problem] = problems(law(typed))
    assert f'Did you mean "{meant}' in str(problem)
