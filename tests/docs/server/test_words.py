"""What the server says, and in which language."""

import json
import re

import pytest

from civicgames import LANGUAGES, Narrator, to_data
from civicgames.hosting import Table
from tests.docs.server.harness import (
    SERVER,
    at_a_vote,
    computers,
    lay_table,
    messages,
    running,
    saved,
    seat_names,
    start,
    vote,
)
from tests.support import every_game, play_on

WORDS = json.loads((SERVER / "static" / "words.json").read_text(encoding="utf-8"))


def test_no_language_lacks_a_key_or_a_field():
    def fields(words):
        return {key: text and sorted(re.findall(r"{\w+}", text)) for key, text in words.items()}

    assert tuple(WORDS) == LANGUAGES
    for language in LANGUAGES:
        assert fields(WORDS[language]) == fields(WORDS["en"])


def test_the_pages_use_only_keys_that_exist():
    pages = "".join(path.read_text(encoding="utf-8") for path in SERVER.glob("static/*"))
    used = set(re.findall(r'(?:data-say=|data-label=|say\()"([^"]+)"', pages))
    assert len(used) > 50
    assert used | {f"bot.{bot}" for bot in computers.BOTS} <= WORDS["en"].keys()


@every_game
def test_each_seat_reads_the_narrator_in_its_own_language(game, tmp_path):
    match = lay_table(tmp_path, play_on(start(game.NAME), 2))
    seat = match.to_act[0]
    view = match.view(seat)
    with running(tmp_path) as server:
        for language in LANGUAGES:
            narrator = Narrator(game, view, seat_names(match), language=language)
            client = server.join(f"t{seat}", language=language)
            table, move = client.table, match.legal_actions(seat)[0]
            assert table["help"] == narrator.how_to_play()
            assert table["prompt"] == narrator.prompt(view)
            assert table["moves"][0] == {
                "label": narrator.label(move, view),
                "explanation": narrator.explain(view, move),
                "action": to_data(move),
            }
            client.send(move, "0-0")
            is_english = client.refusal()["message"] == refusal_of(match, move).message
            assert is_english == (language == "en")


def refusal_of(match, move):
    with pytest.raises(ValueError, match="position") as error:
        match.play(move, seen="0-0")
    return error.value.refusal


def test_an_unknown_language_is_refused(tmp_path):
    lay_table(tmp_path, start())
    with running(tmp_path) as server:
        assert "en, de, es, pl" in server.join("t0", language="xx").frames[0]["message"]
        for path in ("/api/games", "/table/t0/replay"):
            assert server.get(f"{path}?language=xx").status_code == 400
        assert server.get("/table/t9/replay").status_code == 404
        assert server.get(f"/api/qr?link={'x' * 5000}").status_code == 400


def test_the_result_of_a_vote_stays_in_the_headline_until_the_seat_moves_again(tmp_path):
    match, _ = at_a_vote()
    for seat in range(3):
        match = match.play(vote(match, seat, "yes"))
    counted = match.state.events
    idle = next(seat for seat in range(3) if seat not in match.to_act)
    match = lay_table(tmp_path, match.play(match.default_action(match.to_act[0])))
    narrator = Narrator(match.game, match.view(None), seat_names(match))
    with running(tmp_path) as server:
        assert server.join(f"t{idle}").table["headline"] == narrator.headline(counted)


def test_a_form_is_played_whole_or_not_at_all(tmp_path):
    match = lay_table(tmp_path, start("ontheboard"))
    with running(tmp_path) as server:
        client, spectator = server.join("t0"), server.join("t-watch")
        values = {field["id"]: field["value"] for field in client.table["form"]["fields"]}
        for sender, given, code in (
            (client, {}, "malformed-form"),
            (spectator, values, "not-your-seat"),
        ):
            sender.socket.send_json({"values": given, "seen": match.cursor})
            assert sender.refusal()["code"] == code
        assert saved(tmp_path) == match
        client.socket.send_json({"values": values, "seen": match.cursor})
        assert (client.receive()["form"], client.table["moves"]) == (None, [])


def test_a_person_who_opens_the_debrief_early_is_told_so_in_their_language(tmp_path):
    lay_table(tmp_path, start())
    browser = {"accept": "text/html", "accept-language": "fr, pl-PL;q=0.8"}
    with running(tmp_path) as server:
        for query, language in (("", "pl"), ("?language=es", "es")):
            page = server.get(f"/table/t0/debrief{query}", headers=browser).text
            assert WORDS[language]["refusal.not-over"] in page


@every_game
def test_a_client_is_sent_each_item_of_news_once(game, tmp_path):
    whole = lay_table(tmp_path, play_on(start(game.NAME), 50))
    feed = messages.Feed(0, "en")
    frames = [feed.next_frame(Table.from_match(whole.at(step))) for step in (0, 1, 5, whole.step)]
    news = Table.from_match(whole).screen(0).news
    assert news
    assert [it["text"] for frame in frames for it in frame["news"]] == [it.text for it in news]
    assert [frame["all_news"] for frame in frames] == [True, False, False, False]
