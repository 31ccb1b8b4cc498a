"""Messages, whispers and pacts, between people and with computer players."""

from itertools import pairwise

import pytest

from civicgames import talk, to_data
from civicgames.talk import Accept, Message, Pact, Pledge
from tests.docs.server.harness import (
    Haggler,
    at_a_vote,
    computers,
    first_move,
    lay_table,
    running,
    saved,
    start,
    vote,
)
from tests.support import every_game, play_on

PONG = {"type": "pong"}


@pytest.fixture
def _haggler(monkeypatch):
    monkeypatch.setitem(computers.BOTS, "haggler", Haggler())


def remarks(client):
    tables = (frame for frame in client.frames if frame["type"] == "table")
    return [said["remark"] for table in tables for said in table["talk"]["remarks"]]


def statuses(table):
    return [promise["status"] for promise in table["talk"]["promises"]]


def test_a_whisper_reaches_its_listener_and_sends_the_others_nothing(tmp_path):
    lay_table(tmp_path, start())
    whisper, aloud = Message(0, "Psst <b>", (1,)), Message(1, "Hello")
    with running(tmp_path) as server:
        ada, ben, *others = (server.join(key) for key in ("t0", "t1", "t2", "t-watch"))
        ada.say(whisper)
        ben.receive()
        assert [other.ask("ping") for other in others] == [PONG, PONG]
        ben.say(aloud)
        ben.receive()
        assert remarks(ben) == to_data([whisper, aloud])
        for other in others:
            assert other.receive()["talk"]["since"] == 0
            assert remarks(other) == to_data([aloud])
        pages = [server.get(f"/table/t{seat}/replay").text for seat in (1, 2)]
        assert ["Psst" in page for page in pages] == [True, False]


def test_talk_is_saved_and_a_client_that_returns_gets_what_it_missed(tmp_path):
    match = lay_table(tmp_path, start())
    said = [Message(0, text) for text in "abc"]
    with running(tmp_path) as server:
        client = server.join("t0")
        for message in said:
            client.say(message)
            client.receive()
    with running(tmp_path) as server:
        for heard, since in (("1", 1), ("3", 3), ("4", 0), ("-1", 0), ("x", 0), ("9" * 5000, 0)):
            client = server.join("t1", match.cursor, heard=heard)
            assert client.table["talk"]["since"] == since
            assert remarks(client) == to_data(said[since:])


def test_bad_remarks_and_those_that_the_host_forbids_change_nothing(tmp_path):
    match, card = at_a_vote()
    match = lay_table(tmp_path, match, talk={"free_text": False, "whispers": False})
    pledges = (Pledge(0, "yes", card), Pledge(1, "yes", card))
    tries = [
        (Message(0, "Hello"), "no-free-text"),
        (Pact(0, pledges, text="Hello"), "no-free-text"),
        (Pact(0, pledges, to=(1,)), "no-whispers"),
        (Pact(1, pledges), "not-your-seat"),
        (Accept(0, "nothing"), "unknown-pact"),
        ({"type": "Shout"}, "malformed-remark"),
    ]
    with running(tmp_path) as server:
        client, spectator = server.join("t0"), server.join("t-watch")
        for remark, code in tries:
            client.say(remark)
            assert client.refusal()["code"] == code
        spectator.say(Pact(0, pledges))
        assert spectator.refusal()["code"] == "not-your-seat"
        assert spectator.ask("pledges")["code"] == "bad-message"
        assert saved(tmp_path) == match
        client.say(Pact(0, pledges))
        assert client.receive()["talk"]["pacts"]


def test_only_the_host_changes_what_is_allowed_during_a_game(tmp_path):
    lay_table(tmp_path, start())
    allowed = {"free_text": True, "whispers": False}
    with running(tmp_path) as server:
        client = server.join("t0")
        assert server.post("/api/tables/t0/talk", json=allowed).status_code == 404
        assert server.post("/api/tables/t-host/talk", json={}).status_code == 400
        assert server.post("/api/tables/t-host/talk", json=allowed).json()["talk"] == allowed
        assert client.receive()["talk"]["whispers"] is False
        client.say(Message(0, "Psst", (1,)))
        assert client.refusal()["code"] == "no-whispers"
    assert saved(tmp_path).meta["talk"] == allowed


@every_game
def test_the_menu_has_only_pledges_that_may_be_made_and_the_debated_first(game, tmp_path):
    match = start(game.NAME)
    while match.step < 60 and not talk.debated(game, match.view(None)):
        match = match.play(first_move(match))
    lay_table(tmp_path, match)
    debated = talk.debated(game, match.view(None))
    with running(tmp_path) as server:
        client = server.join("t0")
        offered = [Pledge(**each["pledge"]) for each in client.ask("pledges")["pledges"]]
    assert bool(offered) == bool(debated) == client.table["talk"]["can_pledge"]
    assert not any(match.why_not_say(Pact(0, (pledge,))) for pledge in offered)
    for seat in range(3):
        theirs = [pledge for pledge in offered if pledge.seat == seat]
        wanted = [Pledge(seat, choice, card) for card in debated for choice in ("yes", "no")]
        wanted = [pledge for pledge in wanted if not match.why_not_say(Pact(0, (pledge,)))]
        assert theirs[: len(wanted)] == wanted


@pytest.mark.usefixtures("_haggler")
def test_bots_wait_while_a_person_bargains_and_then_vote_knowing_the_pact(tmp_path):
    match, card = at_a_vote()
    lay_table(tmp_path, match, [None, "haggler", "heuristic"])
    with running(tmp_path) as server:
        client = server.join("t0")
        (pact,) = client.until(lambda table: table["talk"]["pacts"])["talk"]["pacts"]
        assert client.table["bargaining"]["yours"]
        assert {each["pledge"]["seat"] for each in client.ask("pledges")["pledges"]} == {0, 1}
        client.say(Accept(0, pact["id"]))
        client.say(Pact(0, (Pledge(1, "no", proposer=2),)))
        client.until(lambda table: statuses(table) == ["open"] * 3)
        assert saved(tmp_path).step == match.step
        client.send(vote(match, 0, "no"))
        table = client.until(lambda table: statuses(table)[0] != "open")
    assert statuses(table)[:2] == ["kept", "broken"]
    assert table["talk"]["promises"][0]["news"]
    assert saved(tmp_path).votes[len(match.votes)].card == card


@pytest.mark.usefixtures("_haggler")
@pytest.mark.parametrize("talk_time", [0.05, 600])
def test_bots_go_on_when_the_time_is_up_or_everyone_is_ready(talk_time, tmp_path):
    lay_table(tmp_path, at_a_vote()[0], [None, None, "haggler"])
    with running(tmp_path, talk_time) as server:
        ada, ben = server.join("t0"), server.join("t1")
        if talk_time > 1:
            assert ben.ask("ready")["bargaining"]["yours"] is False
            assert 2 in ben.table["view"]["to_act"]
            ada.socket.send_json({"type": "ready"})
        assert ben.until(lambda table: 2 not in table["view"]["to_act"])["bargaining"] is None


@pytest.mark.usefixtures("_haggler")
def test_a_bot_keeps_to_what_the_host_allows(tmp_path):
    allowed = {"free_text": False, "whispers": False}
    lay_table(tmp_path, at_a_vote()[0], [None, "haggler", None], talk=allowed)
    with running(tmp_path) as server:
        client = server.join("t2")
        client.until(lambda table: table["talk"]["pacts"])
    assert [(it["type"], it["to"], it["text"]) for it in remarks(client)] == [("Pact", None, "")]


@pytest.mark.usefixtures("_haggler")
def test_a_bot_in_a_persons_party_promises_nothing_for_it(tmp_path):
    match = start("eupg", 5)
    while not talk.debated(match.game, match.view(None)):
        match = match.play(first_move(match))
    parties = match.view(None).parties
    person, partner = (seat for seat in range(5) if parties.count(parties[seat]) == 2)
    lay_table(tmp_path, match, [None if seat == person else "haggler" for seat in range(5)])
    with running(tmp_path) as server:
        client = server.join(f"t{person}")
        client.socket.send_json({"type": "pledges"})
        while (frame := client.receive())["type"] != "pledges":
            pass
    assert {each["pledge"]["seat"] for each in frame["pledges"]} == {*range(5)} - {partner}


def test_bots_that_never_stop_haggling_still_finish_the_game(tmp_path, monkeypatch):
    class Stubborn(Haggler):
        def speak(self, game, view, conversation, rng):
            return [Pact(view.seat, (Pledge((view.seat + 1) % 3, "yes", proposer=view.seat),))]

    monkeypatch.setitem(computers.BOTS, "haggler", Stubborn())
    lay_table(tmp_path, start("eupg"), ["haggler"] * 3)
    with running(tmp_path) as server:
        client = server.join("t-watch")
        client.until(lambda table: table["verdict"])
    assert remarks(client)


def test_a_debrief_comes_at_the_end_and_has_only_the_promises_that_its_seat_heard(tmp_path):
    match, card = at_a_vote()
    lay_table(tmp_path, match, name="early")
    lay_table(tmp_path, play_on(match), name="silent")
    lay_table(tmp_path, play_on(match.say(Pact(0, (Pledge(0, "yes", card),), to=(1,)))))
    with running(tmp_path) as server:
        assert server.get("/table/early0/debrief").json()["code"] == "not-over"
        assert server.get("/table/t9/debrief").status_code == 404
        for seat, heard in ((1, True), (2, False), ("-watch", False)):
            pages = {server.get(f"/table/{name}{seat}/debrief").text for name in ("t", "silent")}
            assert len(pages) == 1 + heard


@pytest.mark.usefixtures("_haggler")
def test_a_step_towards_a_vote_does_not_end_the_time_to_bargain(tmp_path):
    whole = play_on(start("ontheboard", 4), seed=1)
    phases = [view.phase for view in whole.views(None)]
    step = list(pairwise(phases)).index(("parliament", "council"))
    match, soft_power = whole.at(step), whole.actions[step]
    person = soft_power.seat
    lay_table(tmp_path, match, [None if seat == person else "haggler" for seat in range(4)])
    with running(tmp_path) as server:
        client = server.join(f"t{person}")
        client.send(soft_power)
        assert client.until(lambda table: table["cursor"] != match.cursor)["bargaining"]["yours"]


@pytest.mark.usefixtures("_haggler")
def test_a_bot_that_talks_nonsense_is_reported_and_silences_no_other(tmp_path, monkeypatch, caplog):
    class Muddled(Haggler):
        def speak(self, game, view, conversation, rng):
            return Accept(view.seat, "nothing")

    monkeypatch.setitem(computers.BOTS, "muddled", Muddled())
    lay_table(tmp_path, at_a_vote()[0], [None, "muddled", "haggler"])
    with running(tmp_path) as server:
        server.join("t0").until(lambda table: table["talk"]["pacts"])
    assert "could not speak" in caplog.text


@pytest.mark.usefixtures("_haggler")
def test_after_a_restart_bots_do_not_wait_for_someone_who_has_voted_or_is_ready(tmp_path):
    match, _ = at_a_vote(4)
    lay_table(tmp_path, match, [None, None, None, "haggler"])
    with running(tmp_path, 600) as server:
        ada, ben = server.join("t0"), server.join("t1")
        ada.send(vote(match, 0, "yes"))
        ben.socket.send_json({"type": "ready"})
        for client in (ada, ben):
            client.until(lambda table: not table["bargaining"]["yours"])
    with running(tmp_path, 600) as server:
        client = server.join("t2")
        client.send(vote(match, 2, "yes"))
        client.until(lambda table: table["view"]["to_act"] == [1])
