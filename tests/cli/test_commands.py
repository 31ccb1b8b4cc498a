import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from attrs import evolve

from civicgames import Match, Narrator, deckmocracy, eupg, load_pack, talk, to_html, to_text
from civicgames.analysis import debrief, review
from civicgames.cli import main
from civicgames.core.cards import card_lists
from civicgames.core.packs.export import to_toml
from tests.support import every_game, finished, play_on


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        try:
            status = main(argv)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@every_game
def test_a_demo_narrates_a_whole_game_and_a_seed_repeats_it(game, run):
    status, story, errors = run(
        "demo", game.NAME, "--players", "3", "--seed", "5", "--names", "Zoë"
    )
    assert (status, errors) == (0, "")
    title = Narrator(game, finished(game).view(None)).title
    assert story.startswith(f"Zoë, Ada and Ben play {title} (--seed 5).")
    assert "Game over" in story
    assert run("demo", game.NAME, "--players", "3", "--seed", "5", "--names", "Zoë")[1] == story


@every_game
@pytest.mark.slow
def test_an_exported_pack_passes_the_check_and_plays(game, run, tmp_path):
    (tmp_path / "p.toml").write_text(run("pack", "export", game.NAME)[1], encoding="utf-8")
    status, verdict, _ = run("pack", "check", "p.toml")
    assert (status, verdict.count("\n")) == (0, 1)
    assert verdict.startswith(f"p.toml is a valid {game.NAME} pack")
    assert run("demo", game.NAME, "--pack", "p.toml", "--bot", "random")[0] == 0


@every_game
def test_schema(game, run):
    assert {"View", "Action", "Event", "Debrief"} < set(
        json.loads(run("schema", game.NAME)[1])["$defs"]
    )


def test_pack_check_prints_warnings_and_problems_as_text(run, tmp_path):
    path = tmp_path / "p.toml"
    path.write_text('game = "deckmocracy"\nextends = "standard"\nremove = ["The Gdansk Agreement"]')
    assert 'Warning: card "Solidarity": no objective wants it' in run("pack", "check", "p.toml")[1]
    path.write_text(
        'game = "deckmocracy"\nextends = "standard"\n[[objectives]]\nname = "\\u001b[2J"'
    )
    status, _, errors = run("pack", "check", "p.toml")
    assert (status, "\x1b" in errors) == (1, False)
    assert 'card "\\x1b[2J", concepts: it is missing.' in errors


def test_replay_narrates_or_writes_a_page(run, tmp_path):
    match = finished(deckmocracy, 2).with_meta({"names": ["Ann\x1b", "Bob"]})
    (tmp_path / "r.json").write_text(match.to_json())
    story = run("replay", "r.json")[1]
    assert story.count("Ann\\x1b plays") == story.count("Bob plays") == 30
    assert run("replay", "r.json", "--html", "r.html", "--seat", "1")[0] == 0
    assert (tmp_path / "r.html").read_text("utf-8") == match.to_html(1, match.meta["names"])
    assert "replace the record" in run("replay", "r.json", "--html", "r.json")[2]
    assert "Cannot write" in run("replay", "r.json", "--html", "absent/r.html")[2]
    assert run("replay", "r.json", "--seat", "2")[:2] == (1, "")


@pytest.mark.parametrize(
    "content",
    [
        finished(deckmocracy, 3).to_json().encode(),
        finished(deckmocracy, 3).to_json().encode("utf-16"),
        finished(deckmocracy, 3).to_json().encode("utf-8-sig")[:200],
        deckmocracy.Campaign.start(2).to_json().encode(),
    ],
    ids=["record", "utf-16", "cut short", "campaign"],
)
def test_a_page_replaces_a_page_but_never_a_record(content, run, tmp_path):
    (tmp_path / "r.json").write_text(finished(deckmocracy, 2).at(1).to_json())
    (tmp_path / "other").write_bytes(content)
    kind = "campaign" if b"civicgames-campaign" in content else "record"
    assert f"replace the {kind} other" in run("replay", "r.json", "--html", "other")[2]
    assert (tmp_path / "other").read_bytes() == content
    assert [run("replay", "r.json", "--html", "r.html")[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "pack",
    ['# Ours\ngame = "eupg"\nextends = "standard"', '{"game": "eupg", "extends": "standard"}'],
)
def test_a_sheet_replaces_a_sheet_but_never_a_pack(pack, run, tmp_path):
    (tmp_path / "mine").write_text(pack)
    assert "replace the pack mine" in run("pack", "print", "mine", "--html", "mine")[2]
    assert (tmp_path / "mine").read_text() == pack
    (tmp_path / "p.html").write_text('<!doctype html><p>game = "eupg"')
    assert run("pack", "print", "mine", "--html", "p.html")[0] == 0


@pytest.mark.parametrize(
    "command", ["pack check", "pack print", "demo deckmocracy --pack", "play deckmocracy --pack"]
)
def test_a_pack_is_read_in_the_encoding_named_or_refused(command, run, monkeypatch, tmp_path):
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    text = 'game = "deckmocracy"\nextends = "standard"\nname = "Równość"'
    (tmp_path / "p.toml").write_bytes(text.encode("cp1250"))
    status, output, errors = run(*command.split(), "p.toml")
    assert (status, output, os.listdir()) == (1, "", ["p.toml"])
    assert all(part in errors for part in ("line 3", "Save it as UTF-8", "--encoding"))
    status, output, errors = run(*command.split(), "p.toml", "--encoding", "cp1250")
    assert (status, errors, "Warning" in output) == (0, "", False)
    assert (
        "not the name of a text encoding" in run(*command.split(), "p.toml", "--encoding", "x")[2]
    )


def test_a_workbook_is_exported_checked_converted_and_never_replaced(run, tmp_path):
    export = "pack", "export", "eupg", "--xlsx", "p.xlsx"
    assert run(*export, "--translate", "fr") == (0, "Wrote p.xlsx.\n", "")
    assert "Text (fr)" in next(openpyxl.load_workbook("p.xlsx")["Plans"].values)
    assert run("pack", "check", "p.xlsx")[1].startswith("p.xlsx is a valid eupg pack")
    assert run("pack", "export", "p.xlsx") == run("pack", "export", "eupg")
    assert "would replace the workbook" in run(*export, "--empty")[2]
    assert "would replace the workbook" in run("pack", "print", "eupg", "--html", "p.xlsx")[2]
    assert load_pack("p.xlsx").id == "standard"


def test_a_card_can_be_renamed_in_an_exported_pack(run, tmp_path):
    text = run("pack", "export", "deckmocracy")[1].replace('"Education"', '"Bildung"')
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    pack = load_pack(tmp_path / "p.toml")
    assert pack.concept("education").name == "Bildung"
    assert pack.digest == deckmocracy.default_pack().digest


@every_game
def test_pack_print_writes_the_sheet_as_a_whole_page(game, run):
    status, page, _ = run("pack", "print", game.NAME)
    assert (status, page.startswith("<!doctype html>")) == (0, True)
    assert f"<body>{to_html(game.default_pack())}</body>" in page


@every_game
@pytest.mark.slow
def test_every_listed_pack_can_be_chosen_by_its_id(game, run, tmp_path):
    lines = run("pack", "list", game.NAME)[1].splitlines()
    assert set(lines) < set(run("pack", "list")[1].splitlines())
    for line, pack in zip(lines, game.shipped_packs(), strict=True):
        assert line.split(maxsplit=2) == [game.NAME, pack.id, pack.name]
        chosen = game.NAME, "--pack", pack.id
        (tmp_path / "p.toml").write_text(run("pack", "export", *chosen)[1], encoding="utf-8")
        assert load_pack("p.toml") == pack
        assert to_html(pack) in run("pack", "print", *chosen)[1]
        demo = "demo", game.NAME, "--seed", "1", "--bot", "random", "--pack"
        assert run(*demo, pack.id) == (0, run(*demo, "p.toml")[1], "")


@pytest.mark.parametrize("size", [(), ("--size", "poker")])
@pytest.mark.parametrize("language", ["en", "de"])
def test_pack_print_can_print_only_the_file_s_own_cards(run, tmp_path, size, language):
    laws = '[[laws]]\nname = "<Hush>"\n[[laws]]\nname = "Roll Call"\ntext = "Mine."'
    (tmp_path / "p.toml").write_text(f'game = "keepit"\nextends = "standard"\n{laws}')
    page = run("pack", "print", "p.toml", "--own", "--language", language, *size)[1]
    assert page.count('class="card"' if size else 'class="tile"') == 2
    assert all(text in page for text in ("&lt;Hush&gt;", "Mine.", "Timothy Schoeneberg"))


@every_game
def test_a_renamed_card_is_the_only_one_of_her_own(run, tmp_path, game):
    pack = game.default_pack()
    for cards in card_lists(type(pack)):  # Other cards' faces name a party, a concept or a law.
        first, *rest = getattr(pack, cards)
        mine = evolve(pack, **{cards: (evolve(first, name="Renamed"), *rest)})
        (tmp_path / "p.toml").write_text(to_toml(mine), encoding="utf-8")
        page = run("pack", "print", "p.toml", "--own", "--language", "de", "--size", "tarot")[1]
        assert page.count('class="card"') == 1
        assert "Renamed" in page


def test_a_card_with_too_much_text_for_its_size_is_named(run, tmp_path):
    law = f'[[laws]]\nname = "Long"\ntext = "{"word " * 999}"'
    (tmp_path / "p.toml").write_text(f'game = "keepit"\nextends = "standard"\n{law}')
    assert "'Long' has too much text" in run("pack", "print", "p.toml", "--size", "poker")[2]


def test_a_file_comes_before_the_shipped_pack_of_its_name(run, tmp_path):
    (tmp_path / "standard").write_text('game = "eupg"\nextends = "standard"\nname = "Mine"')
    assert "<title>Mine</title>" in run("pack", "print", "eupg", "--pack", "standard")[1]


def test_pack_print_takes_a_file_and_keeps_its_text_as_text(run, tmp_path):
    (tmp_path / "p.toml").write_text('game = "eupg"\nextends = "standard"\nname = "</title><b>"')
    assert run("pack", "print", "p.toml", "--html", "p.html")[:2] == (0, "Wrote p.html.\n")
    page = (tmp_path / "p.html").read_text("utf-8")
    assert "<title>&lt;/title&gt;&lt;b&gt;</title>" in page


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "COMMAND"),
        ("dance", "invalid choice"),
        ("demo deckmocrasy", "Did you mean 'deckmocracy'"),
        ("demo --players 9", "2 to 6 players"),
        ("demo --players many", "invalid int"),
        ("demo --pl 3", "unrecognized arguments"),
        ("demo --seed -1", "0 or more"),
        ("demo --rules {", "Cannot read --rules"),
        ('demo --rules {"team":2}', "Did you mean 'teams'"),
        ("demo --names a,b,c,d,e", "up to 4 distinct names"),
        ("demo --names a,a", "distinct names"),
        ("pack export chess", "no game 'chess'"),
        ("replay absent.json", "Cannot open absent.json"),
        ("demo --encoding cp1250", "leave it out"),
        ("demo eupg --pack standrd", "no file 'standrd', and eupg has no pack 'standrd'. Did you"),
        ("pack print mine.toml --pack standard", "give the game"),
        ("pack export eupg --empty", "give --xlsx FILE too"),
        ("pack export eupg --xlsx mine.xls", "ends in .xlsx"),
        ("pack export eupg --xlsx a.xlsx --translate German", "no language code"),
        ("pack print eupg --own", "leave out --own"),
        ("pack list chess", "'chess'"),
        ("pack print eupg --encoding cp1250", "leave it out"),
        ("play --resume x --encoding cp1250", "leave out --encoding"),
        ("play", "Name a game"),
        ("play deckmocracy --humans 5", "from 0 to 4"),
        ("play --resume x --players 2", "leave out --players"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_status(run, command, cause):
    status, output, errors = run(*command.split())
    assert (status > 0, output, errors.count("\n")) == (True, "", 1)
    assert cause in errors


def test_a_c_locale_and_a_closed_pipe():
    command = [sys.executable, "-m", "civicgames"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    demo = subprocess.run([*command, "demo"], env=ascii_only, capture_output=True)
    assert (demo.returncode, demo.stderr, b"Game over" in demo.stdout) == (0, b"", True)
    export = subprocess.run(
        [*command, "pack", "export", "deckmocracy"], env=ascii_only, capture_output=True
    )
    assert "Gdańsk".encode() in export.stdout
    reader, writer = os.pipe()
    os.close(reader)
    piped = subprocess.run([*command, "demo"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (piped.returncode, piped.stderr) == (0, b"")


@every_game
def test_debrief_prints_or_writes_a_page_in_a_language(game, run):
    match = finished(game).with_meta({"names": ["Ana", "Ben", "Cem", "Dev"]})
    Path("g.json").write_text(match.to_json())
    told = debrief(match, names=match.meta["names"], language="es")
    assert run("debrief", "g.json", "--language", "es") == (0, f"{to_text(told)}\n", "")
    assert run("debrief", "g.json", "--language", "es", "--html", "d.html")[0] == 0
    page = Path("d.html").read_text(encoding="utf-8")
    assert '<html lang="es">' in page
    assert to_html(told) in page
    assert "would replace the record" in run("debrief", "g.json", "--html", "g.json")[2]
    Path("g.json").write_text(match.undo().to_json())
    assert "needs a finished game" in run("debrief", "g.json")[2]


def test_replay_keeps_the_earlier_name_of_a_seat_that_changed_hands(run):
    match = play_on(Match.start(deckmocracy, 2, seed=1, meta={"names": ["Ann", "Bob"]}), 4)
    Path("g.json").write_text(play_on(match.hand_over(1, former="Zoe")).to_json())
    before, _, after = run("replay", "g.json")[1].partition("Bob takes over from Zoe.")
    assert (before.count("Zoe plays"), after.count("Bob plays")) == (2, 28)
    assert "Bob" not in before
    assert "Zoe" not in after


def test_replay_tells_only_the_talk_that_the_seat_heard(run):
    match = Match.start(eupg, 3).say(talk.Message(0, "psst", to=[1])).say(talk.Message(2, "hi all"))
    Path("g.json").write_text(match.to_json())
    told = {seat: run("replay", "g.json", "--seat", seat)[1] for seat in "12"}
    assert ("psst" in told["1"], "psst" in told["2"], "hi all" in told["1"]) == (True, False, True)


OWN_LAWS = """game = "keepit"
extends = "standard"
[[laws]]
name = "Double Vote"
text = "The President's vote counts double."
[[laws]]
name = "Hush"
text = "Ballots are secret."
effects = ["secret-ballot"]
"""


def test_pack_check_says_what_the_laws_of_the_file_do(run, tmp_path):
    (tmp_path / "p.toml").write_text(OWN_LAWS)
    _, heading, *lines = run("pack", "check", "p.toml")[1].splitlines()
    assert heading.startswith("Table laws")
    assert lines == [
        "  Double Vote",
        "Laws with effects:",
        "  Hush: Votes on cards are secret: only the totals are shown.",
    ]


def test_pack_check_says_that_a_law_has_no_red_box(run, tmp_path):
    law = '[[laws]]\nname = "Carbon Border Levy"\nconditions = []'
    (tmp_path / "p.toml").write_text(f'game = "ontheboard"\nextends = "standard"\n{law}')
    line = run("pack", "check", "p.toml")[1].splitlines()[2]
    assert line.startswith("  Carbon Border Levy: In favour:")
    assert line.endswith("It has no red box.")


def test_pack_test_prints_the_findings_or_writes_their_page(run):
    status, out, _ = run("pack", "test", "eupg", "--count", "20", "--players", "3")
    assert (status, "20 games at a table of 3" in " ".join(out.split())) == (0, True)
    Path("mine.toml").write_text(run("pack", "export", "eupg")[1], encoding="utf-8")
    run("pack", "test", "mine.toml", "--count", "20", "--html", "test.html", "--language", "de")
    assert "<title>Spieltest: " in Path("test.html").read_text(encoding="utf-8")


def test_debrief_adds_a_review_and_shows_its_progress_on_a_terminal(run, monkeypatch):
    match = finished(eupg)
    Path("g.json").write_text(match.to_json())
    told = debrief(match, 1, review=review(match, 1, playouts=200))
    assert run("debrief", "g.json", "--seat", "1", "--review", "200") == (
        0,
        f"{to_text(told)}\n",
        "",
    )
    assert "must be 1 or more" in run("debrief", "g.json", "--review", "0")[2]
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "\rPlaying games out: 50%" in run("debrief", "g.json", "--review", "20")[2]
