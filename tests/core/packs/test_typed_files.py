"""Packs as people type and save them."""

import json
import re

import pytest

from civicgames import PackError, deckmocracy, load_pack, to_data
from civicgames.core.packs.files import shipped_text
from tests.docs import town_meeting
from tests.support import every_game

EXTENSION = """\
game = "deckmocracy"
extends = "standard"
[[objectives]]
name = "Café Débat"
concepts = ["education", "youth", "participation", "workers-rights", "local-government"]
"""


@pytest.fixture
def problems(load):
    def problems(content, name="pack.toml", **options):
        with pytest.raises(PackError) as caught:
            load(content, name, **options)
        assert name in str(caught.value)
        return [(each.card, each.field, each.suggestion) for each in caught.value.problems]

    return problems


def exported(game):
    return shipped_text(game.__name__, "standard")


@every_game
def test_an_exported_pack_loads_as_the_shipped_one_however_it_is_saved(game, load):
    text = exported(game)
    shouted = re.sub(r"(?m)^(\[+[\w.]+\]+|\w+ =)", lambda found: f"  {found[0].upper()} ", text)
    for content in (text, text.replace("\n", "\r\n").encode("utf-16"), shouted):
        assert load(content) == game.default_pack()
    assert load(f'game = "{game.NAME}"\nextends = "standard"').digest == game.default_pack().digest


def test_adding_an_objective_takes_five_lines(load):
    pack, shipped = load(EXTENSION), deckmocracy.default_pack()
    assert (pack.concepts, pack.objectives[:-1]) == (shipped.concepts, shipped.objectives)
    assert (pack.objectives[-1].id, pack.objectives[-1].source) == ("café-débat", "custom")
    assert (pack.id, pack.credit) == ("custom", shipped.credit)
    assert deckmocracy.new_game(4, pack=pack).setup.pack == pack


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(load, encoding, newline):
    clean = load(EXTENSION)
    assert load(EXTENSION.replace("\n", newline).encode(encoding)) == clean
    as_json = json.dumps(to_data(clean), indent=1).replace("\\u00e9", "é").replace("\n", newline)
    assert load(as_json.encode(encoding), "PACK.JSON") == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"deckmocracy"', '" DeckMocracy "'),
        ('"standard"', '"Standard Pack"'),
        ("[[objectives]]", "[[ Objectives ]]"),
        ("[[objectives]]", "[objectives]"),
        ("name =", "NAME\u00a0="),
        ("name =", '" Name " ='),
        ("Café Débat", "  Cafe\u0301   Débat "),
        ("workers-rights", " Workers\u2019 Rights"),
        ("local-government", "LOCAL_GOVERNMENT"),
    ],
)
def test_case_spaces_and_names(load, old, new):
    assert load(EXTENSION.replace(old, new), "Pack.TOML.txt") == load(EXTENSION)


def test_an_extension_changes_and_removes_cards(load):
    pack = load(
        EXTENSION.replace("[[obj", 'name = "Year 9"\nremove = ["Watergate"]\n[[obj')
        + '[[concepts]]\nid = "education"\nname = "Schooling"\nsuit = " RED"\nvalue = "1"\n'
    )
    meaning = deckmocracy.default_pack().concept("education").meaning
    assert pack.concepts[0] == deckmocracy.Concept(
        id="education", name="Schooling", suit="red", value=1, meaning=meaning
    )
    assert (pack.id, len(pack.objectives)) == ("year-9", 24)
    assert "watergate" not in pack.ids("objectives")


def test_one_error_lists_every_problem_with_its_card_field_and_nearest_spelling(problems):
    text = exported(deckmocracy)
    for old, new in [
        ('name = "Education"\nsuit = "red"', 'name = "Education"\nsuit = "rde"'),
        ('suit = "blue"\nvalue = 2', 'suit = "blue"\nvalue = 13'),
        ('suit = "green"\nvalue = 12', 'suit = "green"\nvalue = 5'),
        ('name = "Watergate"\nconcepts', 'name = "Watergate"\nconsepts'),
        ('["Privacy", "Accountability",', '["Privasy",'),
        ("licence =", "license ="),
    ]:
        assert old in text
        text = text.replace(old, new)
    assert sorted(problems(text), key=str) == sorted(
        [
            (None, "license", "licence"),
            ("Education", "suit", "red"),
            ("Culture", "value", None),
            ("Government Executive", "value", None),
            ("Watergate", "consepts", "concepts"),
            ("Watergate", "concepts", None),
            ("The Cambridge Analytica Scandal", "concepts", "Privacy"),
            ("The Cambridge Analytica Scandal", "concepts", None),
        ],
        key=str,
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("deckmocracy", "dekmocracy", (None, "game", "deckmocracy")),
        ('game = "deckmocracy"', "", (None, "game", None)),
        ("standard", "standart", (None, "extends", "standard")),
        ("extends", 'remove = "Watergat"\nextends', (None, "remove", "Watergate")),
        ("extends", "format = 2\nextends", (None, "format", None)),
        ("[[objectives]]", "[[objective]]", (None, "objective", "objectives")),
        ('name = "Café Débat"', "", ("objectives #1", "name", None)),
        ("Café Débat", "???", ("???", "name", None)),
        ('"youth"', '"Education"', ("Café Débat", "concepts", None)),
        ('"youth"', "true", ("Café Débat", "concepts", None)),
        ("name =", "why = 1.5\nname =", ("Café Débat", "why", None)),
        ("name =", '"NAME" = "Café Débat"\nname =', ("Café Débat", "name", None)),
    ],
)
def test_one_mistake_is_one_problem(problems, old, new, expected):
    assert problems(EXTENSION.replace(old, new)) == [expected]


def test_a_forgotten_extends_or_list_is_pointed_out(load):
    with pytest.raises(PackError, match=r'has no concepts. To add.*extends = "standard"'):
        load(EXTENSION.replace('extends = "standard"', ""))
    with pytest.raises(PackError, match="as a list"):
        load(EXTENSION.replace('", "', ", "))


def test_a_card_typed_twice_is_not_lost_in_silence(problems):
    again = EXTENSION[EXTENSION.index("[[") :]
    assert problems(EXTENSION + again) == [("Café Débat", "id", None)]
    changed = again.replace("Café Débat", "Watergate")
    assert problems(EXTENSION + changed * 2) == [("Watergate", "id", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("#" * 2_000_001, "limit of 2 MB"),
        ("a = " + "[" * 100_000, "nested more than 32"),
        ("a" + ".a" * 100_000 + " = 1", "nested more than 32"),
        ('"a"' + '."a"' * 100_000 + " = 1", "nested more than 32"),
        ('{"a":' * 100_000, "nested more than 32"),
        ("a = " + "9" * 5000, "too long"),
        ('{"a": ' + "9" * 5000 + "}", "too long"),
        ('{"game": 1, "game": 2}', "twice"),
        ('{"game": NaN}', "NaN"),
        ('{"game": "deck', "cut short"),
        ("game = \u201cdeckmocracy\u201d", "straight quotes"),
        ('game = "deckmocracy"\nname = ', "not valid TOML"),
        (b"\x81\x8d\x90\xff", "not text"),
        ("", "it is empty"),
        ("# Cards", "naming its game"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_file_that_is_no_pack_names_the_cause(load, content, cause):
    with pytest.raises(PackError, match=cause):
        load(content)


def test_brackets_and_capitals_in_text_and_comments_are_left_alone(load):
    why = "[" * 40 + " A.B" * 40
    pack = load(f"{EXTENSION}why = '''{why}''' # {why} \"\n")
    assert pack.objectives[-1].why == why


def test_a_path_that_is_no_file(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path, "a\0b"):
        with pytest.raises(PackError, match="cannot be opened"):
            load_pack(path)
    with pytest.raises(PackError, match="path of a file"):
        load_pack(3)


def test_a_game_outside_the_package(load, problems):
    text = 'game = "Town Meeting"\nextends = "standard"\n[[projects]]\nname = "Zoo"\npoints = 5.0'
    assert load(text, game=town_meeting).projects[-1].points == 5
    assert problems(EXTENSION, game=town_meeting) == [(None, "game", None)]
