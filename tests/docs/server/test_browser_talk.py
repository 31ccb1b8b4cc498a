"""Talk between people on phones, and with a computer player, in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from civicgames import to_data
from civicgames.talk import Pledge
from tests.docs.server.browsing import Person
from tests.docs.server.harness import at_a_vote, lay_table, vote

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)> &amp; {name}"
WITH_A_HAGGLER = [
    "-Wignore:Using `httpx`",  # The harness imports Starlette's test client.
    "-c",
    "from tests.docs.server.harness import Haggler, app, computers\n"
    "computers.BOTS['haggler'] = Haggler()\n"
    "app.main()",
]


def write(person, text, to=""):
    person.tab("talk")
    person.page.select_option("#listener", str(to))
    person.page.fill("#text", text)
    person.page.press("#text", "Enter")


def propose(person, *pledges):
    person.tab("talk")
    person.page.click("#builder summary")
    for number, pledge in enumerate(pledges):
        row = person.page.locator("#pledges > div").nth(number)
        row.locator(".who").select_option(str(pledge.seat))
        row.locator(".what").select_option(json.dumps(to_data(pledge), separators=(",", ":")))
    person.page.check("#secretly")
    person.page.get_by_role("button", name="Propose", exact=True).click()
    expect(person.page.locator("#pact")).to_be_hidden()


def cast(person, match, seat, choice):
    person.tab("table")
    number = match.legal_actions(seat).index(vote(match, seat, choice))
    person.page.locator("#moves button").nth(number).click()


def test_two_whisper_and_make_a_pact_and_a_third_is_sent_nothing_of_it(window, server):
    match, card = at_a_vote()
    lay_table(server.tables, match)
    server.start()
    people = [Person(window(), f"{server.url}table/t{key}") for key in (0, 1, 2, "-watch")]
    ada, ben, *others = people
    for person in people:
        expect(person.page.locator("body")).to_have_attribute("data-line", "open")

    write(ada, MARKUP, to=1)
    expect(ben.page.locator("nav [value=talk]")).to_have_attribute("data-unread", "1")
    expect(ada.page.locator("#text")).to_have_value("")
    propose(ada, Pledge(0, "yes", card), Pledge(1, "yes", card))
    ben.page.locator("#dock").get_by_role("button", name="Accept").click()
    expect(ada.page.locator("#promises :is(.open, .due)")).to_have_count(2)
    write(ben, "Hello, all")
    for other in others:  # Frames come in order, so any that a whisper caused came before this.
        expect(other.page.locator("#remarks li")).to_contain_text(["Hello, all"])
        first, second = other.frames
        (said,) = second["talk"]["remarks"]
        assert said["remark"]["text"] == "Hello, all"
        news = {"since": match.cursor, "log": [], "talk": first["talk"] | {"remarks": [said]}}
        news |= {"news": [], "all_news": False}
        assert second == first | news

    for seat, choice in enumerate(["yes", "no", "no"]):
        cast(people[seat], match, seat, choice)
    expect(ada.page.locator("#news .kept")).to_contain_text("Pupil 0")
    expect(ada.page.locator("#news .broken")).to_contain_text("Pupil 1")
    for other in others:
        expect(other.page.locator("body")).to_have_attribute("data-cursor", ada.cursor())
        assert not other.table()["talk"]["promises"]
    ben.page.reload()
    expect(ben.page.locator("#remarks li")).to_have_count(4)
    expect(ben.page.locator("#remarks li").first).to_contain_text(MARKUP)
    assert ben.page.locator("img").count() == 0
    assert [person.errors for person in people] == [[]] * 4
    assert server.errors() == ""


def test_the_host_turns_talk_off_and_a_whisper_under_way_is_not_said_aloud(window, server):
    match = lay_table(server.tables, at_a_vote()[0])
    server.start()
    ada, lobby = Person(window(), f"{server.url}table/t0"), window().new_page()
    lobby.goto(f"{server.url}#t-host")
    expect(lobby.locator("#links a")).to_have_count(4)
    ada.tab("talk")
    ada.page.select_option("#listener", "1")
    ada.page.fill("#text", "A secret")
    ada.page.click("#builder summary")
    ada.page.locator(".what").first.select_option(index=1)
    ada.page.check("#secretly")
    ada.page.get_by_role("button", name="Propose", exact=True).click()
    expect(ada.page.locator("#lonely")).to_be_visible()
    lobby.uncheck("[name=whispers]")
    ada.wait(lambda: ada.frames[-1].get("talk", {}).get("whispers") is False)
    ada.page.press("#text", "Enter")
    expect(ada.page.get_by_role("alert")).to_contain_text("Whispers are turned off")
    expect(ada.page.locator("#text")).to_have_value("A secret")
    lobby.uncheck("[name=free_text]")
    expect(ada.page.locator("#chat")).to_be_hidden()
    assert server.match() == match


def test_a_computer_player_offers_a_pact_waits_for_the_answer_and_takes_one(window, server):
    match, _ = at_a_vote()
    lay_table(server.tables, match, [None, "haggler", "heuristic"])
    server.start(WITH_A_HAGGLER)
    page = (ada := Person(window(), f"{server.url}table/t0")).page
    expect(page.locator("#countdown")).to_contain_text("Time to bargain")
    page.locator("#dock").get_by_role("button", name="Accept").click()
    propose(ada, Pledge(0, "no", proposer=2), Pledge(1, "no", proposer=2))
    expect(page.locator("#promises :is(.open, .due)")).to_have_count(4)
    assert server.match().step == match.step
    expect(page.locator("#due .due")).to_have_text([re.compile("Due in this vote.*Pupil 0")])
    cast(ada, match, 0, "yes")
    expect(page.locator("#news .kept")).to_have_count(2)
    assert server.errors() == ""
