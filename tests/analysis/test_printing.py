"""The debrief on paper and on a phone, in Chromium."""

import shutil
from io import BytesIO

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from civicgames import to_html
from civicgames.analysis import debrief
from tests.analysis.test_debrief import bargained
from tests.support import every_game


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
