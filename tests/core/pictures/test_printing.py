"""Sheets as a browser prints them."""

import io
import shutil

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from civicgames import GAMES, LANGUAGES, to_html
from civicgames.core.pictures.cutting import SIZES, to_cards
from civicgames.core.pictures.views import panels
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


OVERFLOWING = """cards => cards.filter(card => {
    const end = card.lastChild.getBoundingClientRect().bottom;
    const padding = parseFloat(getComputedStyle(card).paddingBottom);
    return end > card.getBoundingClientRect().bottom - padding + 1;
}).map(card => card.innerText)"""
CORNERS = """<style>.card{position:relative}
.card::before{content:"CORNER";position:absolute;left:0;top:0;font-size:6px}</style>"""


def corners(page):
    """Where each card of a PDF's page starts, in millimetres."""
    found = []

    def note(text, outer, inner, *font):
        if "CORNER" in text:
            found.append([(inner[4 + n] * outer[3 * n] + outer[4 + n]) * 25.4 / 72 for n in (0, 1)])

    page.extract_text(visitor_text=note)
    return found


def test_cards_have_their_standard_size_on_paper_and_their_text_fits():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size in SIZES.items():
            packs = [pack for game in GAMES.values() for pack in game.shipped_packs()]
            sheets = (panels(pack, None, language) for pack in packs for language in LANGUAGES)
            page.set_content("<!doctype html>" + "".join(to_cards(it, name) for it in sheets))
            assert page.eval_on_selector_all(".card", OVERFLOWING) == []
            drawn = panels(packs[0], None, "en")
            page.set_content(f"<!doctype html>{CORNERS}{to_cards(drawn, name)}")
            for paper in ("A4", "Letter"):
                _, *pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
                assert len(pages) == page.locator(".cg-cut").count()
                first = corners(pages[0])
                assert len(first) == size.columns * size.rows
                assert first[1][0] - first[0][0] == pytest.approx(size.width, abs=0.3)
                assert first[0][1] - first[size.columns][1] == pytest.approx(size.height, abs=0.3)
