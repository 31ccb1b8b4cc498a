"""The debrief on paper and on a phone, and small cards on a phone, in Chromium."""

import shutil
from io import BytesIO

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from civicgames import LANGUAGES, deckmocracy, to_html
from civicgames.analysis import debrief
from tests.analysis.test_debrief import bargained
from tests.support import every_game, finished

BROKEN_WORDS = """() => [...document.querySelectorAll(".small .tile strong")].flatMap(title =>
  [...title.textContent.matchAll(/\\p{L}+/gu)].filter(word => {
    const range = new Range();
    range.setStart(title.firstChild, word.index);
    range.setEnd(title.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(word => word[0]))"""


@pytest.mark.slow
@every_game
def test_a_full_tables_debrief_prints_on_three_sheets_and_fits_a_phone(game):
    told = debrief(bargained(game, game.PLAYERS[-1]))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 720})
        for language, paper in [("de", "A4"), ("es", "Letter"), ("pl", "Letter")]:
            page.set_content(f"<!doctype html>{to_html(told, language=language)}")
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            assert len(PdfReader(BytesIO(page.pdf(format=paper))).pages) <= 3


@pytest.mark.slow
def test_the_chart_keeps_long_names_and_can_be_read_on_a_phone():
    names = [
        f"Maria-Magdalena Wiśniewska-Kowalczyk the {n}"
        for n in ("First", "Second", "Third", "Last")
    ]
    told = debrief(finished(deckmocracy), names=names)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 720})
        page.set_content(f"<!doctype html>{to_html(told)}")
        assert sorted(page.locator(".legend bdi").all_inner_texts()) == sorted(names)
        for text in page.locator(".chart text, .legend bdi").all():
            box = text.bounding_box()
            assert box["height"] >= 14
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 360


@pytest.mark.slow
def test_no_word_on_a_small_card_is_broken_on_a_phone():
    match = finished(deckmocracy)
    views = [match.at(step).view(step % 4) for step in range(3, match.step, 4)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 720})
        for language in LANGUAGES:
            page.set_content("".join(to_html(view, language=language) for view in views))
            assert page.locator(".small .tile strong").count() >= 60
            assert page.evaluate(BROKEN_WORDS) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
