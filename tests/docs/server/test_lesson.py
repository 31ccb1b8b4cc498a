"""The teacher's view of all groups, and how she steps in."""

import pytest

from civicgames.talk import Message, Pact, Pledge
from tests.docs.server.harness import at_a_vote, lay_table, running, saved, start
from tests.support import every_game, play_on

ORDER = {"game": "keepit", "names": ["Ada", "Ben", "Cy"], "bots": [None] * 3, "rules": {}}
QUIET = {"free_text": False, "whispers": True}


def test_a_lesson_lists_its_own_groups_in_order_and_their_talk_carries_on(tmp_path):
    with running(tmp_path) as server:
        first = server.post("/api/tables", json=ORDER).json()
        key = first["lesson_key"]
        server.post(f"/api/tables/{first['host_key']}/talk", json=QUIET)
        server.post("/api/tables", json=ORDER)  # Somebody else's.
        for game in ("eupg", "deckmocracy"):
            last = server.post("/api/tables", json=ORDER | {"game": game, "lesson": key}).json()
        for wrong in (first["seat_keys"][0], first["spectator_key"]):
            assert server.get(f"/api/lessons/{wrong}").status_code == 404
            assert server.post(f"/api/lessons/{wrong}/stop", json={}).status_code == 404
            assert server.post(f"/api/tables/{wrong}/stop", json={}).status_code == 404
            assert server.post("/api/tables", json=ORDER | {"lesson": wrong}).status_code == 404
    with running(tmp_path) as server:
        groups = server.get(f"/api/lessons/{key}").json()["groups"]
        alone = server.get(f"/api/lessons/{last['host_key']}")
    assert [it["game"] for it in groups] == ["keepit", "eupg", "deckmocracy"]
    assert [(it["group"], it["talk"]) for it in groups] == [(1, QUIET), (2, QUIET), (3, QUIET)]
    assert alone.json()["groups"] == groups[2:]
    assert key not in alone.text


@every_game
def test_ending_a_lesson_gives_its_games_a_result_and_a_debrief(game, tmp_path):
    for name, lesson in (("t", "ours"), ("u", "ours"), ("other", "theirs")):
        lay_table(tmp_path, play_on(start(game.NAME), 5), name=name, lesson_key=lesson)
    with running(tmp_path) as server:
        client = server.join("t0")
        server.post("/api/tables/t-host/stop", json={})
        assert client.receive()["verdict"]
        assert not saved(tmp_path, "u").stopped
        server.post("/api/lessons/ours/stop", json={})
        assert all(it["verdict"] for it in server.get("/api/lessons/ours").json()["groups"])
        assert server.get("/table/u-watch/debrief").status_code == 200
        late = {"seat": 0, "name": "Zoe", "bot": None}
        assert server.post("/api/tables/u-host/hand-over", json=late).json()["code"] == "game-over"
    assert [saved(tmp_path, name).stopped for name in ("t", "u", "other")] == [True, True, False]


@every_game
def test_a_slow_player_is_moved_on_once_and_only_that_player_is_told(game, tmp_path):
    match = lay_table(tmp_path, start(game.NAME))
    seat = match.to_act[0]
    order = {"seat": seat, "step": 0}
    with running(tmp_path) as server:
        slow, other, watcher = (server.join(f"t{it}") for it in (seat, (seat + 1) % 3, "-watch"))
        had_form = bool(slow.table["form"])
        assert server.post("/api/tables/t-host/time-out", json=order).status_code == 200
        assert (
            server.post("/api/tables/t-host/time-out", json=order).json()["code"] == "not-waiting"
        )
        assert [it.receive()["timed_out"] for it in (slow, other, watcher)] == [True, False, False]
        assert slow.table["form"] is None
        order = {"seat": seat, "name": "Zoe", "bot": None}
        keys = server.post("/api/tables/t-host/hand-over", json=order).json()["seat_keys"]
        assert not server.join(keys[seat]).table["timed_out"]
    after = saved(tmp_path)
    assert after.stand_ins == tuple(range(after.step))
    assert (after.step > 1) == had_form


def test_a_newcomer_gets_a_new_link_and_no_whispers_and_the_old_link_is_shut(tmp_path):
    match, _ = at_a_vote()
    lay_table(tmp_path, match.say(Message(1, "Psst", (0,))).say(Message(1, "Hello")))
    with running(tmp_path) as server:
        former, other = server.join("t0"), server.join("t1")
        order = {"seat": 0, "name": "Zoe", "bot": None}
        key = server.post("/api/tables/t-host/hand-over", json=order).json()["seat_keys"][0]
        assert former.refusal()["code"] == "no-table"
        assert former.socket.receive()["code"] == 4404
        assert server.get("/table/t0/replay").status_code == 404
        assert "Zoe takes over" in other.receive()["news"][0]["text"]
        table = server.join(key).table
        assert table["view"] == former.table["view"]
        assert [it["remark"]["text"] for it in table["talk"]["remarks"]] == ["Hello"]
    with running(tmp_path) as server:
        assert server.join(key).table["names"][0] == "Zoe"
        assert server.join("t0").frames[0]["code"] == "no-table"


def test_a_computer_that_is_given_a_seat_plays_it(tmp_path):
    match = lay_table(tmp_path, start())
    seat = match.to_act[0]
    with running(tmp_path) as server:
        order = {"seat": seat, "name": "Robo", "bot": "heuristic"}
        links = server.post("/api/tables/t-host/hand-over", json=order).json()
        server.join("t-watch").until(lambda table: table["cursor"] != match.cursor)
    assert (links["seat_keys"][seat], saved(tmp_path).actions[0].seat) == (None, seat)


@pytest.mark.parametrize(
    ("how", "order", "cause"),
    [
        ("time-out", {"seat": 0}, "with the keys"),
        ("time-out", {"seat": 3, "step": 0}, "0 to 2"),
        ("time-out", {"seat": True, "step": 0}, "0 to 2"),
        ("time-out", {"seat": 0, "step": 1}, "step counts"),
        ("hand-over", {"seat": 0, "name": "", "bot": None}, "1 to 40"),
        ("hand-over", {"seat": 0, "name": "<i>Pupil 1", "bot": None}, "same name"),
        ("hand-over", {"seat": 0, "name": "Zoe", "bot": "oracle"}, "A bot is one of"),
    ],
)
def test_a_bad_request_of_the_host_changes_nothing(how, order, cause, tmp_path):
    match = lay_table(tmp_path, start())
    with running(tmp_path) as server:
        assert cause in server.post(f"/api/tables/t-host/{how}", json=order).json()["message"]
    assert saved(tmp_path) == match


def test_the_debrief_to_project_has_nobodys_whispers(tmp_path):
    match, card = at_a_vote()
    lay_table(tmp_path, play_on(match.say(Pact(0, (Pledge(0, "yes", card),), to=(1,)))))
    with running(tmp_path) as server:
        own, public, rooms = (
            server.get(f"/table/{path}").text
            for path in ("t1/debrief", "t1/debrief?public=1", "t-watch/debrief")
        )
    assert own != public == rooms
