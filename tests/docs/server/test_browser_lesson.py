"""A lesson as its teacher, its pupils and its projector see it, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from civicgames import GAMES, talk
from civicgames.hosting import Table
from civicgames.talk import Message, Pact, Pledge
from tests.docs.server.browsing import Person
from tests.docs.server.harness import at_a_vote, first_move, lay_table, start
from tests.support import play_on

pytestmark = pytest.mark.slow


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def test_a_teacher_runs_two_groups_from_one_page(window, server):
    server.start()
    page = window(1280, 720).new_page()
    page.goto(server.url)
    page.check("[name=game][value=deckmocracy]")
    for seat in (2, 3, 4):
        page.get_by_label(f"Who is player {seat}").select_option("")
    page.get_by_text("Optional rules").click()
    page.select_option("[name=teams]", "2")
    page.uncheck("[name=free_text]")
    page.click("#deal")
    expect(page).to_have_title("Group 1 · Deckmocracy")
    page.click("#another")
    expect(page).to_have_title("Start a game for group 2")
    expect(page.locator("[name=free_text]")).not_to_be_checked()
    expect(page.locator("[name=teams]")).to_have_value("2")
    expect(page.get_by_label("Who is player 4")).to_have_value("")
    page.check("[name=game][value=ontheboard]")
    page.click("#deal")
    expect(page).to_have_title("Group 2 · On The Board")
    ada = Person(window(), page.locator("#links a").first.inner_text()).page
    page.click("#lesson")
    expect(page.locator(".group h2")).to_have_text([re.compile("1 · Deck"), re.compile("2 · On")])
    first, second = page.locator(".group").all()

    button(second, "Move on").first.click()
    expect(ada.locator("#timed-out")).to_contain_text("made for you")
    expect(ada.locator("#form")).to_be_empty()
    button(second, "Give the seat").first.click()
    page.get_by_label("Name of player 1").fill("Ben")
    page.click("#confirm")
    expect(page.locator("#refused")).to_have_text("Two players have the same name.")
    page.get_by_label("Name of player 1").fill("Zoe")
    page.click("#confirm")
    expect(ada.get_by_role("alert")).to_contain_text("it has a new link")
    expect(ada.locator("#picture")).to_be_hidden()
    ada.goto(page.locator("dialog a").inner_text())
    expect(ada.locator("#who")).to_have_text("You are Zoe")
    page.click("#close")

    button(first, "End the game").click()
    page.click("#confirm")
    expect(page.get_by_role("link", name="Debrief")).to_have_count(1)
    page.click("#stop-all")
    page.click("#confirm")
    expect(page.get_by_role("link", name="Debrief")).to_have_count(2)
    expect(ada.locator("#debrief")).to_contain_text("Zoe")
    assert "public=1" in ada.get_attribute("[data-page=debrief]", "href")
    ada.emulate_media(media="print")  # The open tab is the rules.
    expect(ada.locator("#debrief")).to_be_visible()
    expect(ada.locator("#help, #dock, #picture").locator("visible=true")).to_have_count(0)
    assert server.errors() == ""


def test_offers_leave_the_vote_in_reach_take_one_tap_and_lapse_with_a_word(window, server):
    match, card = at_a_vote(4)
    for other in (1, 2, 3):
        pledges = (Pledge(0, "yes", card), Pledge(other, "yes", proposer=0))
        match = match.say(Pact(other, pledges, (0,), "Think of all that we could do. " * 6))
    lay_table(server.tables, match)
    server.start()
    page = (ada := Person(window(360, 640), f"{server.url}table/t0")).page
    accept = button(page.locator("#dock"), "Accept")
    expect(accept).to_have_count(3)
    in_reach = [accept.first, button_starting(page, "Vote yes"), button_starting(page, "Vote no")]
    for each in in_reach:
        expect(each).to_be_in_viewport(ratio=0.95)
    accept.first.click(trial=True)
    ada.hold_time()
    accept.first.click()
    expect(accept).to_have_count(2)
    accept.first.click(force=True)
    page.clock.resume()
    for each in (*in_reach, page.locator("#due .due")):
        expect(each).to_be_in_viewport(ratio=0.95)
    assert len(ada.sent) == 1
    for seat in range(4):
        order = {"seat": seat, "step": match.step}
        page.request.post(f"{server.url}api/tables/t-host/time-out", data=order)
    expect(page.locator("#news .lapsed")).to_have_count(2)
    expect(accept).to_have_count(0)


def button_starting(page, words):
    return page.locator("#moves button", has_text=re.compile(f"^{words}"))


def test_a_reply_to_a_whisper_goes_to_those_who_heard_it(window, server):
    match = start(players=4).say(Message(3, "Hush", (0,))).say(Message(1, "Psst", (0, 2)))
    lay_table(server.tables, match)
    server.start()
    ada = Person(window(), f"{server.url}table/t0")
    ada.tab("talk")
    expect(ada.page.locator("#remarks li")).to_have_count(2)
    for count in (3, 4):
        ada.page.fill("#text", "Agreed")
        ada.page.press("#text", "Enter")
        expect(ada.page.locator("#remarks li")).to_have_count(count)
        button(ada.page, "Reply").first.click()
    assert [message["remark"]["to"] for message in ada.sent] == [[1, 2], [3]]


def test_news_stays_until_it_has_been_in_sight_for_long_enough(window, server):
    match = lay_table(server.tables, start())
    server.start()
    page = (context := window()).new_page()
    context.clock.install()
    page.goto(f"{server.url}table/t0")  # It opens on the rules, where a phone shows no news.
    expect(page.locator("body")).to_have_attribute("data-cursor", match.cursor)

    def play_on_server(moves):
        for _ in range(moves):
            now = server.match()
            order = {"seat": now.to_act[0], "step": now.step}
            page.request.post(f"{server.url}api/tables/t-host/time-out", data=order)
        expect(page.locator("body")).to_have_attribute("data-cursor", server.match().cursor)
        return [it.text for it in Table.from_match(server.match()).screen(0).news][::-1]

    news = play_on_server(9)
    page.reload()
    expect(page.locator("#news li")).to_have_text(news)
    page.click("#understood")
    expect(page.locator("#more-news")).to_contain_text("have not seen")
    page.click("#more-news")
    for _ in range(6):  # In steps, or the page would think that its line had died.
        context.clock.run_for(2500)
    news = play_on_server(3)
    expect(page.locator("#news li")).to_have_text(news[:1])
    expect(page.locator("#story li")).to_have_text(news)


def test_a_projector_shows_the_debate_the_scores_and_the_news_unscrolled(window, server):
    for name, game in GAMES.items():
        match = play_on(start(name, 4), 8)
        while name != "deckmocracy" and not talk.debated(game, match.view(None)):
            match = match.play(first_move(match))
        lay_table(server.tables, match.say(Message(0, "Hear me out")), name=name)
    server.start()
    page = window(1280, 720).new_page()
    for name in GAMES:
        page.goto(f"{server.url}table/{name}-watch")
        expect(page.locator("#scores tr")).to_have_count(5)
        for part in ("#scores section", "#picture section", "#news li", "#remarks li"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)
        assert page.locator("#scores .scroll").evaluate("it => it.scrollWidth <= it.clientWidth")
        expect(page.locator("#picture section").first).to_contain_text("Waiting for")
