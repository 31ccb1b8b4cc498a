"""Sheets as a browser prints them."""

import io
import shutil

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from civicgames import to_html
from tests.support import every_game

pytestmark = pytest.mark.slow

# A word in the first and last corner of each card shows which page those are on.
MARKS = """<style>.tile{position:relative}
.tile::before,.tile::after{position:absolute;left:0;font-size:6px}
.tile::before{content:"CARDTOP";top:0}.tile::after{content:"CARDEND";bottom:0}</style>"""


@every_game
def test_no_card_is_cut_across_pages(game):
    chromium = shutil.which("chromium")
    assert chromium, "This test needs `chromium` on the PATH."
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(f"<!doctype html>{MARKS}{to_html(game.default_pack())}")
        cards = page.locator(".tile").count()
        pdfs = [page.pdf(format=paper) for paper in ("A4", "Letter")]
    for pdf in pdfs:
        pages = [each.extract_text() for each in PdfReader(io.BytesIO(pdf)).pages]
        tops = [text.count("CARDTOP") for text in pages]
        assert tops == [text.count("CARDEND") for text in pages]
        assert sum(tops) == cards
