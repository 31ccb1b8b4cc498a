"""The site with no server, played in headless Chromium."""

import json
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from civicgames import LANGUAGES
from tests.docs.own_packs import TOML, upload, workbook
from tests.docs.static.visiting import LOADING, NAMES, STATIC
from tests.support import ROOT

slow = pytest.mark.slow
ALONE = ["", "negotiator", "heuristic", "random"]
PAIR = ["", "", "negotiator", "heuristic"]


def test_every_language_has_each_word_that_the_site_uses():
    words = json.loads((STATIC / "words.json").read_bytes())
    fields = [
        {key: sorted(re.findall(r"{\w+}", text)) for key, text in words[language].items()}
        for language in LANGUAGES
    ]
    assert all(each == fields[0] for each in fields)
    pages = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("site/*"))
    own = {key for key in words["en"] if key.startswith("device.")}
    assert set(re.findall(r'"(device\.[\w.-]+)"', pages)) == own


def test_a_folder_of_other_files_is_not_built_over(tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    built = subprocess.run([sys.executable, STATIC / "assemble.py", tmp_path], capture_output=True)
    assert (built.returncode, b"holds other files" in built.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["essay.txt"]


@slow
def test_the_download_is_as_large_as_the_manual_says(folder):
    figures = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    stated = float(re.search(r"builds a folder of ([\d.]+) MB", figures)[1])
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    assert size / 1e6 == pytest.approx(stated, abs=0.3)
    with ZipFile(folder / "python.zip") as library:
        catalogues = {name.rpartition(".")[2] for name in library.namelist()} & {"po", "pot", "mo"}
    assert catalogues == {"mo"}


@slow
@pytest.mark.parametrize(
    ("name", "kinds"),
    [("deckmocracy", PAIR), ("eupg", PAIR), ("keepit", ALONE), ("ontheboard", ALONE)],
)
def test_a_game_is_played_to_its_debrief(name, kinds, visit):
    visit.deal(name, kinds)
    taps = list(iter(visit.tap, "over"))
    table = visit.table()
    assert table.match.outcome.reason != "stopped"
    assert taps.count("cover") > 1 if kinds == PAIR else "cover" not in taps
    who = "You are watching" if kinds == PAIR else "You are Ana"
    expect(visit.frame.locator("#who")).to_have_text(who)
    shown = visit.frame.locator("#debrief").text_content().replace("\N{NO-BREAK SPACE}[bot]", "")
    assert table.debrief(None if kinds == PAIR else 0).questions[0] in shown
    assert visit.frame.locator("img").count() == 0


@slow
def test_a_group_passes_the_device_reloads_and_ends_early(visit):
    page, frame = visit.page, visit.frame
    visit.deal("keepit", ["", "", "", "random"])
    visit.take("Ana")
    frame.locator("nav [value=talk]").click()
    frame.locator("#listener").select_option(label="Whisper: Cem")
    frame.locator("#text").fill("Our secret")
    frame.locator("#text").press("Enter")
    expect(frame.locator("#remarks")).to_contain_text("Our secret")
    frame.locator("#text").fill("Our secret, unsent")
    page.click("#pass")
    expect(page.locator("#cover")).to_be_visible()
    assert (len(page.frames), "Our secret" in page.content()) == (1, False)
    visit.take(NAMES[1])
    assert "Our secret" not in page.frames[1].content()
    expect(frame.locator("#text")).to_have_value("")

    page.click("#pass")
    while visit.table().match.step < 4:
        visit.tap()
    before = visit.table().match
    page.reload()
    expect(page.locator("#stage")).to_have_text(re.compile("Loading the games|Starting"))
    expect(page.locator("#cover")).to_be_visible(timeout=LOADING)
    visit.take("Cem")
    expect(frame.locator("#remarks")).to_contain_text("Our secret")
    assert visit.table().match.actions[: before.step] == before.actions

    page.click("#stop")
    expect(frame.locator("#debrief")).not_to_be_empty()
    assert visit.table().match.outcome.reason == "stopped"
    assert "Our secret" not in page.frames[1].content()
    expect(frame.locator("#debrief")).to_be_visible()
    for name in ("debrief", "replay"):
        with page.context.expect_page() as opened:
            frame.locator(f"[data-page={name}]").click()
        expect(opened.value.locator("body")).to_contain_text("Zoë")
        assert "Our secret" not in opened.value.content()
        opened.value.close()

    page.click("#home")
    expect(page.locator("#saves a").first).to_contain_text("Finished")
    count = page.locator("#saves a").count()
    page.locator("#saves button").first.click()
    expect(page.locator("#saves a:visible")).to_have_count(count - 1)


@slow
def test_the_language_changes_and_a_damaged_save_or_a_full_browser_is_told_of(visit):
    page = visit.page
    visit.deal("deckmocracy", ALONE)
    page.select_option("#language", "de")
    expect(visit.frame.locator("#who")).to_have_text("Du bist Ana")
    page.select_option("#language", "en")
    expect(visit.frame.locator("#who")).to_have_text("You are Ana")

    page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2)
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
    }""")
    visit.tap()
    expect(page.locator("#notice")).to_contain_text("could not save")
    page.evaluate("localStorage.removeItem('filler')")
    visit.tap()
    expect(page.locator("#notice")).to_be_empty()

    page.evaluate("""() => {
      const save = { record: "{", game: "eupg", names: [], time: 0 };
      localStorage[`civicgames ${location.pathname} 1`] = JSON.stringify(save);
      location.hash = "1";
    }""")
    expect(page.locator("#notice")).to_contain_text("cannot be opened")
    expect(page.locator("#games")).to_be_visible()


@slow
def test_a_game_that_another_tab_saves_is_closed_here(visit, address):
    visit.deal("ontheboard", PAIR)
    visit.take("Ana")
    expect(visit.frame.locator("#form > button")).to_be_attached()
    other = visit.page.context.new_page()
    blank = '<!doctype html><link rel="icon" href="data:,">'  # Needs no second Python.
    other.route(address, lambda route: route.fulfill(body=blank, content_type="text/html"))
    other.goto(address)
    game = visit.page.url.partition("#")[2]
    other.evaluate(
        "id => localStorage[Object.keys(localStorage).find((key) => key.endsWith(id))] += ' '", game
    )
    expect(visit.page.locator("#notice")).to_contain_text("another tab")
    expect(visit.page.locator("#games")).to_be_visible()
    other.close()


@slow
def test_a_workbook_is_read_by_a_part_that_is_fetched_only_then(visit):
    page, frame = visit.page, visit.frame
    page.evaluate("location.hash = 'new'")
    expect(frame.locator("#deal")).to_be_visible()
    upload(frame, "town.toml", TOML)
    expect(frame.locator("#pack :checked")).to_have_text("Our town · town.toml")
    assert not any("workbooks" in url for url in visit.requests)
    page.context.route("**/workbooks.zip", lambda route: route.fulfill(body="Log in"), times=1)
    upload(frame, "town.xlsx", workbook())
    expect(frame.locator("#problems")).to_contain_text("could not be loaded")
    upload(frame, "town.xlsx", workbook(mistakes=True))
    expect(frame.locator("#problems li")).to_contain_text(["Sheet “Laws”, cell"] * 2)
    upload(frame, "town.xlsx", workbook())
    expect(frame.locator("#warnings li")).to_contain_text(["Town Law 20"])
    page.select_option("#language", "de")
    expect(frame.locator("#upload")).to_contain_text("Eigene")
    expect(frame.locator("#pack :checked")).to_contain_text("town.xlsx")
    frame.locator("#deal").click()
    expect(frame.locator("#picture")).to_contain_text("Stadtgesetz")
    page.select_option("#language", "en")
    expect(frame.locator("#picture")).to_contain_text("Town Law")
    deal = visit.table().match.state.setup.deal
    assert all(law.startswith("town-law") for law in deal["laws"][:20])


@slow
def test_a_download_that_fails_is_told_of(browser, address):
    context = browser.new_context()
    context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#notice")).to_contain_text("pyodide.asm.wasm")
    context.close()
