"""A teacher brings her own cards to the lobby, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from tests.docs.own_packs import MARKUP, TOML, upload, workbook
from tests.docs.server.browsing import Person
from tests.docs.server.test_packs import setups

pytestmark = pytest.mark.slow


def test_a_workbook_is_mended_dealt_and_carried_to_the_next_group(window, server):
    server.start()
    page = window().new_page()
    page.goto(server.url)
    expect(page.locator("#deal")).to_be_visible()
    upload(page, "town.xlsx", workbook(mistakes=True))
    expect(page.locator("#problems li")).to_contain_text(["Sheet “Laws”, cell", MARKUP[:12]])
    expect(page.locator("[name=game][value=deckmocracy]")).to_be_checked()
    assert page.locator("img").count() == 0
    upload(page, "town.xlsx", workbook())
    expect(page.locator("[name=game][value=keepit]")).to_be_checked()
    expect(page.locator("#warnings li")).to_contain_text(["Town Law 20"])
    upload(page, "photo.xlsx", bytes(3_000_000))
    expect(page.locator("#problems")).to_contain_text("larger than 2 MB")
    page.select_option("#language", "pl")
    expect(page.locator("#warnings")).to_contain_text("po angielsku")
    expect(page.locator("#pack :checked")).to_contain_text("town.xlsx")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click("#deal")
    pupil = Person(window(locale="de-DE"), page.locator("#links a").first.inner_text())
    expect(pupil.page.locator("#picture")).to_contain_text("Stadtgesetz")

    page.evaluate("sessionStorage.clear()")
    page.click("#another")
    expect(page.locator("#own-first")).to_be_checked()
    page.click("#deal")
    expect(page.locator("#links a")).to_have_count(2)
    first, second = setups(server.tables)
    assert first.pack == second.pack
    assert all(law.startswith("town-law") for law in second.deal["laws"][:20])
    assert server.errors() == ""


def test_options_follow_the_chosen_pack(window, server):
    server.start()
    page = window().new_page()
    page.goto(server.url)
    expect(page.locator("#deal")).to_be_visible()
    upload(page, "town.toml", TOML)
    expect(page.locator("#own")).to_be_visible()
    page.get_by_text("Optional rules").click()
    page.check("[name=variant]")
    page.click("#rules summary")
    page.get_by_role("button", name="Add").click()
    page.select_option("[name=law]", "quiet-hours")
    page.select_option("#pack", "standard")
    expect(page.locator("#own")).to_be_hidden()
    page.click("#deal")
    expect(page.locator("#links a")).to_have_count(2)
    (setup,) = setups(server.tables)
    assert (setup.pack.id, setup.rules.variant, setup.rules.penalties) == ("standard", True, ())
