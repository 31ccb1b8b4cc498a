"""The real server, played by two people in headless Chromium."""

import re
from io import BytesIO
from random import Random

import pytest
import segno
from playwright.sync_api import expect

from civicgames import GAMES, Narrator, analysis
from tests.docs.server import leaks
from tests.docs.server.browsing import Person, Proxy
from tests.docs.server.harness import lay_table, messages, seat_names, start
from tests.support import every_game, play_on

pytestmark = pytest.mark.slow

NAMES = ["<img src=x onerror=alert(1)>", "Zoë & Co", "Chloe", "Dev"]
LEAKY = [
    "-c",
    "from tests.docs.server.harness import app, messages\n"
    "from tests.docs.server.leaks import neighbours_picture as leak\n"
    "messages.table_message = leak\n"
    "app.main()",
]


def sit_down(window, server, name):
    """Start a table in the lobby for two people, one of them on a phone, and two bots."""
    lobby = window().new_page()
    lobby.goto(server.url)
    lobby.check(f"[name=game][value={name}]")
    for seat, kind in enumerate(["", "", "heuristic", "random"]):
        lobby.get_by_label(f"Name of player {seat + 1}").fill(NAMES[seat])
        lobby.get_by_label(f"Who is player {seat + 1}").select_option(kind)
    lobby.get_by_role("button", name="Deal the cards").click()
    expect(lobby.locator("#links a")).to_have_count(3)
    lobby.reload()
    expect(lobby.locator("#links strong")).to_have_text([*NAMES, "Spectators"])
    links = lobby.locator("#links a").all_inner_texts()
    people = Person(window(1280, 800), links[0]), Person(window(), links[1])
    for person, shown in zip(people, NAMES, strict=False):
        expect(person.page.locator("#who")).to_have_text(f"You are {shown}")
    return people


def play(people, rng, clicks=10**6):
    def settled():
        """Both pages show the same position, and it is not up to a bot."""
        one, other = (person.table() for person in people)
        ready = one["verdict"] or one["moves"] or other["moves"]
        bots_are_done = set(one["view"]["to_act"]) <= {0, 1}
        return ready and bots_are_done and one["cursor"] == other["cursor"]

    for _ in range(clicks):
        people[0].wait(settled)
        if not any(person.move(rng) for person in rng.sample(people, 2)):
            break
    people[0].wait(settled)


@every_game
def test_two_people_play_to_the_end_and_neither_is_sent_the_others_secrets(
    game, window, server, call_off_alarm
):
    server.start()
    people, rng = sit_down(window, server, game.NAME), Random(0)
    play(people, rng, clicks=2)
    server.kill()
    for person in people:
        expect(person.page.locator("#notice")).to_contain_text("No connection")
    server.start()
    people[0].page.reload()
    for person in people:
        expect(person.page.locator("body")).to_have_attribute("data-line", "open")
    play(people, rng)

    match = server.match()
    narrator = Narrator(game, match.view(None), seat_names(match))
    for seat, person in enumerate(people):
        page = person.page
        expect(page.locator("#status")).to_have_text(narrator.verdict(match.outcome))
        log = page.locator("#log li").all_text_contents()[::-1]
        assert log == [narrator.sentence(event) for event in match.events]
        expect(page.locator("#picture")).to_contain_text(NAMES[0])
        expect(page.locator("#picture")).to_contain_text("Chloe [bot]")
        debrief = analysis.debrief(match, seat, names=seat_names(match))
        expect(page.locator("#debrief")).to_contain_text(debrief.questions[0])
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert person.errors == []
    with people[1].page.expect_popup() as replay:
        people[1].page.click("[data-page=replay]")
    expect(replay.value.locator("body")).to_contain_text(NAMES[0])
    assert server.errors() == ""
    call_off_alarm()
    telling = [leaks.check_frames(people[seat].frames, match, seat, 1 - seat) for seat in (0, 1)]
    assert any(telling), "no frame came while the other person had a secret"


def test_a_leak_that_the_page_does_not_show_is_found(window, server, monkeypatch):
    server.start(LEAKY)
    monkeypatch.setattr(messages, "table_message", leaks.neighbours_picture)
    people = sit_down(window, server, "deckmocracy")
    play(people, Random(0), clicks=4)
    with pytest.raises(leaks.Leak, match="html"):
        leaks.check_frames(people[0].frames, server.match(), 0, 1)


def seated(window, server, match, seat, **options):
    lay_table(server.tables, match)
    server.start()
    person = Person(window(**options), f"{server.url}table/t{seat}")
    expect(person.page.locator("body")).to_have_attribute("data-cursor", match.cursor)
    return person


def test_the_moves_are_in_reach_on_a_phone_and_a_second_tap_makes_none(window, server):
    match = start("keepit")
    person = seated(window, server, match, match.to_act[0])
    button = person.page.locator("#moves button").first
    for place in (10_000, 0):
        person.page.evaluate("y => scrollTo(0, y)", place)
        expect(button).to_be_in_viewport(ratio=1)
    assert button.bounding_box()["height"] >= 44
    person.page.click("#fold")
    expect(button).to_be_hidden()
    person.page.click("#fold")
    person.hold_time()
    button.click()
    expect(person.page.locator("body")).not_to_have_attribute("data-cursor", match.cursor)
    button.click(force=True)
    person.page.clock.resume()
    button.click(trial=True)
    assert len(person.sent) == 1


def test_a_set_up_is_one_form_that_outlasts_moves_a_reload_and_a_new_language(window, server):
    match = start("ontheboard")
    form = Narrator(match.game, match.view(0)).form(match.view(0))
    shares, ordering = form.fields[0], form.fields[-1]
    page = (person := seated(window, server, match, 0)).page
    expect(page.locator("#form summary").first).to_have_text(form.notes[0].title)
    expect(page.locator("#moves button")).to_have_count(0)
    page.locator("#form > button").scroll_into_view_if_needed()
    expect(page.locator("#form summary").first).to_be_in_viewport()
    giver, taker = shares.items[:2]
    expect(page.get_by_label(f"More: {taker.label}").first).to_be_disabled()
    page.get_by_label(f"Fewer: {giver.label}").first.click()
    page.click("#form > button")
    expect(page.get_by_role("alert")).to_contain_text("must add up")
    page.get_by_label(f"More: {taker.label}").first.click()
    page.get_by_label("Move down").first.click()

    Person(window(), f"{server.url}table/t1").page.click("#form > button")
    person.wait(lambda: person.frames[-1].get("cursor", match.cursor) != match.cursor)
    page.reload()
    page.select_option("#language", "de")
    expect(page.locator("#form > button")).not_to_have_text(form.button)
    page.click("#form > button")
    expect(page.locator("#form")).to_be_empty()
    values = person.sent[-1]["values"]
    assert values[shares.id][taker.id] == shares.value[taker.id] + 1
    assert values[ordering.id] == [ordering.value[1], ordering.value[0], *ordering.value[2:]]
    assert server.match().to_act == (2,)


def test_a_seat_starts_in_its_phones_language_and_keeps_the_one_that_it_picks(window, server):
    match = play_on(start("ontheboard"), 60)
    page = seated(window, server, match, 0, locale="pl-PL").page
    names = seat_names(server.match())
    for language in ("pl", "es"):
        narrator = Narrator(match.game, match.view(0), names, language=language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("#status")).to_have_text(narrator.prompt(match.view(0)))
        log = [narrator.sentence(event) for event in match.events]
        expect(page.locator("#log li")).to_have_text(log[::-1])
        page.select_option("#language", "es")
    page.reload()
    expect(page.locator("nav button").first).to_have_text("Mesa")


def test_a_line_that_dies_in_silence_is_noticed_and_the_page_catches_up(window, server):
    match = lay_table(server.tables, start("eupg"))
    server.start()
    with Proxy(server.port) as proxy:
        person = Person(window(), f"{proxy.url}table/t0")
        page, other = person.page, Person(window(), f"{server.url}table/t1")
        expect(page.locator("#moves button").first).to_be_visible()
        proxy.dead.set()
        page.locator("#moves button").first.click()
        other.page.locator("#moves button").first.click()
        other.tab("talk")
        other.page.fill("#text", "Are you there?")
        other.page.press("#text", "Enter")
        expect(page.get_by_role("alert")).to_contain_text("No connection")
        assert person.cursor() == match.cursor
        assert len(other.frames) == 3, "a quiet line that is alive was dropped"

        proxy.dead.clear()
        expect(page.locator("body")).to_have_attribute("data-cursor", server.match().cursor)
        expect(page.locator("#notice")).to_be_hidden()
        expect(page.locator("#remarks li")).to_contain_text(["Are you there?"])
        page.locator("#moves button").first.click()
        expect(page.locator("#moves button")).to_have_count(0)
    assert [action.seat for action in server.match().actions] == [1, 0]


def test_a_refusal_goes_away_by_itself(window, server):
    page = seated(window, server, start("ontheboard"), 0).page
    page.get_by_label("Fewer").first.click()
    page.click("#form > button")
    expect(page.locator("#notice")).to_be_in_viewport()
    expect(page.locator("#notice")).to_be_hidden()


def test_the_pages_explain_bad_rules_and_a_wrong_link(window, server):
    server.start()
    page = window().new_page()
    page.goto(server.url)
    page.get_by_text("Optional rules").click()
    page.select_option("[name=teams]", "3")
    page.click("#deal")
    expect(page.get_by_role("alert")).to_contain_text("cannot play as 3 teams")
    page.select_option("#language", "de")
    expect(page.locator("#games")).to_contain_text("If You Can Keep It")
    page.click("#deal")
    label = page.locator("label:has([name=teams]) > span").evaluate("it => it.firstChild.data")
    expect(page.get_by_role("alert")).to_have_text(re.compile(f"^Diese .*Regel: {label}$"))
    page.select_option("[name=teams]", "2")
    expect(page.locator("#notice")).to_be_hidden()
    page.click("#rules summary")
    page.locator("[name=chosen_objectives]").first.check()
    page.dblclick("#deal")
    expect(page.locator("#links a")).to_have_count(2)
    rules, game = server.match().view(None).rules, GAMES["deckmocracy"]  # There is one table.
    assert rules == game.Rules(teams=2, chosen_objectives=(game.default_pack().objectives[0].id,))

    page.goto(f"{server.url}table/nonsense")
    expect(page.get_by_role("alert")).to_contain_text("not for any table")


def test_the_lobby_builds_a_list_of_records_from_menus(window, server):
    server.start()
    page = window().new_page()
    page.goto(server.url)
    page.check("[name=game][value=keepit]")
    page.get_by_text("Optional rules").click()
    page.click("#rules summary")
    for _ in range(2):
        page.get_by_role("button", name="Add").click()
    page.locator("[name=law]").last.select_option("no-backroom-deals")
    page.locator("[name=punishment]").last.select_option("no-actions")
    page.get_by_role("button", name="Remove").first.click()
    page.click("#deal")
    expect(page.locator("#links a")).to_have_count(2)
    (penalty,) = server.match().view(None).rules.penalties
    assert (penalty.law, penalty.punishment) == ("no-backroom-deals", "no-actions")


def test_the_lobby_warns_of_links_that_phones_cannot_open_and_hands_out_good_ones(window, server):
    lay_table(server.tables, start())
    server.start()
    page = window().new_page()
    page.goto(f"{server.url}#t-host")
    expect(page.get_by_text("--host")).to_be_visible()

    school = f"http://school.test:{server.port}/"
    page.goto(f"{school}#t-host")
    page.get_by_role("button", name="Copy").nth(1).click()
    expect(page.locator("#local")).to_be_hidden()
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.press("textarea", "ControlOrMeta+V")
    expect(page.locator("textarea")).to_have_value(f"{school}table/t1")

    for seat in (0, 1):
        page.get_by_text("QR code", exact=True).nth(seat).click()
    (image,) = page.locator("img:visible").all()
    assert image.evaluate("image => image.naturalWidth") > 100
    segno.make_qr(f"{school}table/t1").save(code := BytesIO(), "svg", scale=6, light="white")
    assert image.evaluate("async it => (await fetch(it.src)).text()") == code.getvalue().decode()
