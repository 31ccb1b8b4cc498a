"""Links, bad input, saves and computer players."""

import ast
import json
import mimetypes
import os
import threading
from random import Random

import pytest

from civicgames import GAMES, to_data
from tests.docs.server import leaks
from tests.docs.server.harness import (
    SERVER,
    classroom,
    computers,
    first_move,
    lay_table,
    messages,
    room,
    running,
    saved,
    start,
)
from tests.support import every_game, play_on

ORDER = {"game": "deckmocracy", "names": ["Ada", "Ben"], "bots": [None, None], "rules": {}}
OVERTAKEN = ("stale-move", "already-acted")


def play_out(client):
    """Click at random until the game is over."""
    rng = Random(0)
    while not client.table["verdict"]:
        if moves := client.table["moves"]:
            client.send(rng.choice(moves)["action"])
            client.socket.send_json({"type": "ping"})
            while (frame := client.receive())["type"] != "pong":
                assert frame["type"] == "table" or frame["code"] in OVERTAKEN, frame
        if not client.table["verdict"] and (not moves or client.table["moves"] is moves):
            client.receive()


def test_the_example_imports_only_the_public_api_and_names_no_game():
    for path in SERVER.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
        ours = {module for module in modules if module.startswith("civicgames")}
        assert ours <= {"civicgames", "civicgames.bots", "civicgames.core", "civicgames.hosting"}
    for path in [*SERVER.glob("*.py"), *SERVER.glob("static/*")]:
        assert not [name for name in GAMES if name in path.read_text(encoding="utf-8").lower()]


@every_game
def test_the_lobby_starts_a_table_with_a_link_for_each_person(game, tmp_path):
    with running(tmp_path) as server:
        offer = {each["name"]: each for each in server.get("/api/games").json()["games"]}[game.NAME]
        assert set(offer["hints"]) == set(offer["rules"])
        names, bots = ["Ada", "Ben", "سارا"], [None, "random", None]
        order = {"game": game.NAME, "names": names, "bots": bots, "rules": offer["rules"]}
        meta = server.post("/api/tables", json=order).json()
        ada, computer, sara = meta["seat_keys"]
        keys = {ada, sara, meta["spectator_key"], meta["host_key"]}
        assert computer is None
        assert len(keys) == 4
        assert min(map(len, keys)) >= 22
        assert server.join(sara).table["view"]["seat"] == 2
        spectator = server.join(meta["spectator_key"]).table
        assert (spectator["view"]["seat"], spectator["moves"]) == (None, [])
    del meta["lesson_key"]  # One group's key must not lead to the others.
    with running(tmp_path) as server:
        assert server.get(f"/api/tables/{meta['host_key']}").json() == meta
        for key in keys - {meta["host_key"]}:
            assert server.get(f"/api/tables/{key}").status_code == 404


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "The games are"),
        ({"game": ["eupg"]}, "The games are"),
        ({"names": "AB"}, "must be lists"),
        ({"bots": [None]}, "must be lists"),
        ({"bots": [None, "oracle"]}, "A bot is one of"),
        ({"bots": [None, {}]}, "A bot is one of"),
        ({"names": ["Ada", " "]}, "1 to 40"),
        ({"names": ["Ada", 7]}, "1 to 40"),
        ({"names": ["Ada", "B" * 41]}, "1 to 40"),
        ({"names": ["Ada", "\x1b[2J"]}, "control"),
        ({"names": ["Ada", "\ud800"]}, "control"),
        ({"names": ["Ada", "Ada"]}, "same name"),
        ({"names": ["Ada"], "bots": [None]}, "players"),
        ({"rules": {"teams": 2}}, "teams"),
        ({"rules": {"taems": 2}}, "taems"),
        ({"rules": {"\ud800": 2}}, "not rules"),
        ({"rules": None}, "not rules"),
        ({"talk": {"whispers": False}}, "talk needs"),
        ({"talk": {"whispers": 0, "free_text": True}}, "talk needs"),
        ({"seed": 1}, "with the keys"),
        ({"names": ["A" * 20_000]}, "at most"),
    ],
)
def test_a_bad_order_is_refused_and_leaves_no_file(change, cause, tmp_path):
    with running(tmp_path) as server:
        headers = {"content-type": "application/json"}
        answer = server.post("/api/tables", content=json.dumps(ORDER | change), headers=headers)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
    assert [path.name for path in tmp_path.iterdir()] == [classroom.LOCK]


def test_a_plain_form_cannot_start_a_table_and_a_full_server_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "MOST_TABLES", 1)
    with running(tmp_path) as server:
        assert server.post("/api/tables", content=json.dumps(ORDER)).status_code == 400
        assert server.post("/api/tables", json=ORDER).status_code == 201
        assert server.post("/api/tables", json=ORDER).json()["code"] == "full"


def test_a_wrong_link_is_told_so(tmp_path):
    lay_table(tmp_path, start())
    with running(tmp_path) as server:
        for key in ("t9", "t-host"):
            client = server.join(key)
            assert client.frames[0]["code"] == "no-table"
            assert client.socket.receive()["code"] == 4404


def test_bad_messages_are_refused_and_harm_nothing(tmp_path):
    match = lay_table(tmp_path, start())
    action = first_move(match)
    good = {"action": to_data(action), "seen": match.cursor}

    def move(**fields):
        return json.dumps(good | {"action": good["action"] | fields})

    tries = {
        "bad-message": [
            *("", "{", "null", "[]", "{}", "[" * 10_000, "9" * 5000),
            *(json.dumps(good | change) for change in ({"seen": None}, {"seen": 0}, {"seat": 0})),
        ],
        "malformed-action": [
            *(move(seat=True), move(seat=1.5), move(type="Win"), move(card=None), move(extra=1)),
            *(move(type="\ud800"), json.dumps(good | {"action": []})),
        ],
        "not-your-seat": [move(seat=(action.seat + 1) % 3)],
        "unknown-cursor": [json.dumps(good | {"seen": seen}) for seen in ("", "0-0", "99-ab")],
    }
    with running(tmp_path) as server:
        client, spectator = server.join(f"t{action.seat}"), server.join("t-watch")
        for code, texts in tries.items():
            for text in texts:
                client.socket.send_text(text)
                assert client.refusal()["code"] == code, text
        client.socket.send_bytes(b"\xff")
        assert client.refusal()["code"] == "bad-message"
        spectator.send(action)
        assert spectator.refusal()["code"] == "not-your-seat"
        assert saved(tmp_path) == match

        client.send(action)
        client.catch_up(match.play(action))
        client.send(action, match.cursor)
        assert client.refusal()["code"] == "already-acted"
        assert spectator.receive()["since"] == match.cursor


def test_simultaneous_moves_from_the_same_position_all_count(tmp_path):
    match = lay_table(tmp_path, start("eupg"))
    with running(tmp_path) as server:
        clients = [server.join(f"t{seat}") for seat in range(3)]
        for seat, client in enumerate(clients):
            client.send(first_move(match, seat))
        for client in clients:
            client.until(lambda table: table["view"]["phase"] == "debate")
    assert set(saved(tmp_path).actions) == {first_move(match, seat) for seat in range(3)}


def test_a_cursor_brings_only_the_missed_log_and_a_strange_one_all_of_it(tmp_path):
    match = lay_table(tmp_path, play_on(start(), 7))
    with running(tmp_path) as server:
        whole = server.join("t0").log
        missed = server.join("t0", match.at(5).cursor).table["log"]
        assert 0 < len(missed) < len(whole)
        assert missed == whole[len(match.at(5).events) :]
        afresh = server.join("t0", "3-nonsense").table
        assert (afresh["since"], afresh["log"]) == (None, whole)


def test_damaged_files_are_reported_and_kept_and_the_rest_go_on(tmp_path, caplog):
    match = lay_table(tmp_path, start(), name="good")
    other = lay_table(tmp_path, start(), name="other")
    (tmp_path / "other.json").unlink()
    changes = [
        *({"bots": ["oracle"] * 3}, {"names": ["Ada"], "bots": [None]}, {"host_key": None}),
        {"talk": []},
        *({"seat_keys": None}, {"seat_keys": ["a", "b", None]}, {"seat_keys": ["a", "b", [1]]}),
    ]
    damaged = {
        "cut": match.to_json()[:200],
        "empty": "",
        "foreign": start().to_json(),
        "twice": match.to_json(),
        **{f"meta{n}": other.with_meta(other.meta | c).to_json() for n, c in enumerate(changes)},
    }
    for name, text in damaged.items():
        (tmp_path / f"{name}.json").write_text(text, encoding="utf-8")
    (tmp_path / "folder.json").mkdir()
    with running(tmp_path) as server:
        action = first_move(match)
        client = server.join(f"good{action.seat}")
        client.send(action)
        client.catch_up(match.play(action))
    assert saved(tmp_path, "good").step == 1
    for name, text in damaged.items():
        assert f"Skipped {tmp_path / name}.json" in caplog.text
        assert (tmp_path / f"{name}.json").read_text(encoding="utf-8") == text


def test_a_move_that_cannot_be_saved_is_refused_and_the_old_file_stays(tmp_path, monkeypatch):
    def disk_full(handle):
        raise OSError("No space left on device")

    match = lay_table(tmp_path, start())
    action = first_move(match)
    with running(tmp_path) as server:
        client = server.join(f"t{action.seat}")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_full)
            client.send(action)
            assert client.refusal()["code"] == "not-saved"
        assert {path.name for path in tmp_path.iterdir()} == {"t.json", classroom.LOCK}
        assert saved(tmp_path) == match
        client.send(action)
        client.catch_up(match.play(action))
    assert os.name != "posix" or (tmp_path / "t.json").stat().st_mode & 0o077 == 0


def test_bots_go_on_after_a_restart_and_after_a_failure(tmp_path, monkeypatch, caplog):
    class Flaky:
        failures = iter([True])

        def choose(self, game, view, actions, rng):
            assert not next(self.failures, False)
            return actions[0]

    monkeypatch.setitem(computers.BOTS, "random", Flaky())
    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    lay_table(tmp_path, play_on(start(), 52), ["random", "heuristic", "search"])
    with running(tmp_path) as server:
        server.join("t-watch").until(lambda table: table["verdict"])
    assert "could not move" in caplog.text


def test_each_seat_gets_a_bot_of_its_own(tmp_path, monkeypatch):
    asked = set()

    class Seated:
        seat = None

        def for_game(self, seat):
            bot = Seated()
            bot.seat = seat
            return bot

        def choose(self, game, view, actions, rng):
            asked.add((self.seat, view.seat))
            return actions[0]

    monkeypatch.setitem(computers.BOTS, "random", Seated())
    lay_table(tmp_path, play_on(start(), 57), ["random"] * 3)
    with running(tmp_path) as server:
        server.join("t-watch").until(lambda table: table["verdict"])
    assert asked == {(0, 0), (1, 1), (2, 2)}


def test_the_server_answers_while_a_bot_thinks(tmp_path, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    class Ponderous:
        def choose(self, game, view, actions, rng):
            thinking.set()
            done.wait(60)
            return actions[0]

    monkeypatch.setitem(computers.BOTS, "search", Ponderous())
    slow = lay_table(tmp_path, start(), ["search"] * 3, name="slow")
    match = lay_table(tmp_path, start())
    action = first_move(match)
    with running(tmp_path) as server:
        assert thinking.wait(60)
        client = server.join(f"t{action.seat}")
        client.send(action)
        client.catch_up(match.play(action))
        assert server.join("slow-watch").table["cursor"] == slow.cursor
        done.set()


def test_bots_move_for_parties_with_no_person_and_never_for_a_persons_party(tmp_path):
    match = lay_table(tmp_path, start("eupg", 8), [*["random"] * 7, None])
    parties = match.view(None).parties
    assert parties.count(parties[7]) > 1
    with running(tmp_path) as server:
        client = server.join("t7")
        client.until(lambda table: len(table["view"]["parties_committed"]) == 3)
        assert client.table["waiting"] == ["<i>Pupil 7"]
        assert client.table["idle_partners"] == [parties.index(parties[7])]
        play_out(client)
    movers = {action.seat for action in saved(tmp_path).actions}
    assert [seat for seat in movers if parties[seat] == parties[7]] == [7]


@every_game
def test_a_player_among_bots_is_sent_no_secret(game, tmp_path):
    lay_table(tmp_path, start(game.NAME), ["heuristic", None, "heuristic"], name="key-")
    with running(tmp_path) as server:
        client = server.join("key-1")
        play_out(client)
    frames = client.frames[:: 1 + len(client.frames) // 15]
    leaks.check_frames(frames, saved(tmp_path, "key-"), 1, 0)


@pytest.mark.parametrize(
    ("name", "leak", "found"),
    [
        *((name, leaks.neighbours_picture, "html") for name in GAMES),
        ("eupg", leaks.moves_so_far, "history"),
        ("ontheboard", leaks.moves_so_far, "history"),
        ("deckmocracy", leaks.whole_meta, "key"),
    ],
)
def test_the_search_for_secrets_finds_a_leak(name, leak, found, tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "table_message", leak)
    match = start(name)
    seat = match.game.to_act(match.state)[0]
    match = lay_table(tmp_path, match.play(first_move(match)), name="key-")
    viewer = (seat - 1) % 3
    with running(tmp_path) as server:
        frames = server.join(f"key-{viewer}").frames
    with pytest.raises(leaks.Leak, match=found):
        leaks.check_frames(frames * 5, match, viewer, seat)


def test_files_keep_their_types_where_the_system_calls_them_all_plain_text(tmp_path, monkeypatch):
    files, mistaken = list(SERVER.glob("static/*")), mimetypes.MimeTypes()
    for file in files:
        mistaken.add_type("text/plain", file.suffix)
    monkeypatch.setattr(mimetypes, "_db", mistaken)
    paths = ["/", "/lesson", "/table/any", *(f"/static/{file.name}" for file in files)]
    with running(tmp_path) as server:
        types = {path: server.get(path).headers["content-type"].split(";")[0] for path in paths}
    assert "text/plain" not in types.values()
    assert (types["/"], types["/static/table.js"]) == ("text/html", "text/javascript")


def test_what_makes_the_pages_messages_needs_no_server():
    for name in ("computers", "lobby", "messages", "orders", "pages"):
        source = (SERVER / f"{name}.py").read_text(encoding="utf-8")
        assert not [it for it in ("starlette", "asyncio", "thread", "concurrent") if it in source]
