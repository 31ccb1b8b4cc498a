"""A host's own cards, and the shipped packs."""

import sys

import pytest

from civicgames import GAMES, Match, keepit, to_data
from civicgames.core import Toolkit
from tests.docs.own_packs import TOML, workbook
from tests.docs.server.harness import running, shelf

ORDER = {"game": "keepit", "names": ["A", "B", "C"], "bots": [None] * 3, "rules": {}}


def upload(server, file, media_type="application/octet-stream"):
    return server.post("/api/packs", content=file, headers={"content-type": media_type}).json()


def deal(server, **changes):
    return server.post("/api/tables", json=ORDER | changes).json()


def setups(folder):
    matches = [Match.from_json(path.read_bytes()) for path in folder.glob("*.json")]
    return [it.state.setup for it in sorted(matches, key=lambda it: it.meta["group"])]


def test_each_shipped_pack_is_listed_in_the_readers_language_and_dealt(tmp_path):
    with running(tmp_path) as server:
        for offer in server.get("/api/games?language=de").json()["games"]:
            shipped = Toolkit.of(GAMES[offer["name"]]).shipped_packs()
            assert [it["key"] for it in offer["packs"]] == [pack.id for pack in shipped]
            for listed, pack in zip(offer["packs"], shipped, strict=True):
                assert listed["name"] not in ("", pack.name)
                assert listed["own_cards"] == 0
                key = deal(server, game=offer["name"], pack=pack.id)["spectator_key"]
                assert server.join(key).table["view"]["pack"]["digest"] == pack.digest


def test_a_workbook_is_dealt_first_and_read_in_each_seats_language(tmp_path):
    with running(tmp_path) as server:
        pack = upload(server, workbook())
        assert (pack["game"], pack["own_cards"]) == ("keepit", 20)
        assert ["Town Law 20" in it["text"] for it in pack["warnings"]] == [True]
        keys = deal(server, pack=pack["key"], own_first=True)["seat_keys"]
        assert "Town Law" in server.join(keys[0]).table["html"]
        german = server.join(keys[1], language="de").table["html"]
        assert ("Stadtgesetz" in german, "Town Law" in german) == (True, False)


def test_options_name_the_packs_own_cards(tmp_path):
    with running(tmp_path) as server:
        key = upload(server, TOML)["key"]
        pack = server.get(f"/api/packs/{key}?language=de").json()
        (option,) = (it for it in pack["options"] if it["names_cards"])
        assert pack["name"] == "Unsere Stadt"
        assert option["parts"][0]["choices"][-1] == {"value": "quiet-hours", "label": "Nachtruhe"}
        rules = {"penalties": [{"law": "quiet-hours", "punishment": "no-actions"}]}
        assert "host_key" in deal(server, pack=key, rules=rules)
        assert deal(server, rules=rules)["options"] == ["penalties"]


def test_the_choice_carries_to_the_next_group_even_after_a_restart(tmp_path):
    with running(tmp_path) as server:
        key = upload(server, TOML)["key"]
        lesson = deal(server, pack=key, own_first=True)["lesson_key"]
    with running(tmp_path) as server:
        deal(server, lesson=lesson)
        deal(server, lesson=lesson, pack="standard")
        deal(server, lesson=lesson, pack=key)
        deal(server, lesson=lesson, game="eupg")
        groups = server.get(f"/api/lessons/{lesson}").json()["groups"]
    assert [it["pack"] for it in groups] == [key, key, "standard", key, "standard"]
    assert [it["own_first"] for it in groups] == [True, True, False, False, False]
    first, second, third, *_ = setups(tmp_path)
    assert to_data(first.pack) == to_data(second.pack)
    assert "quiet-hours" in second.deal["laws"][:12]
    assert third.pack == keepit.default_pack()


def test_every_problem_is_told_with_its_cell(tmp_path):
    with running(tmp_path) as server:
        problems = upload(server, workbook(mistakes=True))["problems"]
    assert [(it["sheet"], it["cell"][1:]) for it in problems] == [("Laws", "2"), ("Laws", "4")]
    assert "two-thrids" in problems[0]["text"]


@pytest.mark.parametrize(
    ("file", "code", "words"),
    [
        (b"", "bad-pack", "empty"),
        (b"Name;Text\nQuiet;Hush\n", "bad-pack", ".xlsx"),
        (b"PK\x03\x04xl/workbook.xml", "bad-pack", "damaged"),
        (TOML + b"#" * shelf.LARGEST_PACK, "large-pack", "2 MB"),
    ],
    ids=["empty", "csv", "damaged", "large"],
)
def test_a_bad_file_is_refused_and_changes_nothing(file, code, words, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_UPLOADS", 1)
    with running(tmp_path) as server:
        good, refusal = upload(server, TOML), upload(server, file)
        assert (refusal["code"], words in refusal["message"]) == (code, True)
        assert server.get(f"/api/packs/{good['key']}").json() == good


def test_an_old_upload_is_forgotten_unless_a_table_has_it(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_UPLOADS", 1)
    with running(tmp_path) as server:
        deal(server, pack=(played := upload(server, TOML)["key"]))
        old, new = (upload(server, TOML.replace(b"town", it))["key"] for it in (b"city", b"isle"))
        codes = [deal(server, pack=key).get("code") for key in (played, old, new)]
        assert codes == [None, "no-pack", None]


def test_an_order_that_does_not_fit_its_pack_is_refused(tmp_path):
    few = b'game = "keepit"\n' + b"".join(b'[[laws]]\nname = "L%d"\n' % n for n in range(4))
    with running(tmp_path) as server:
        key = upload(server, few)["key"]
        assert deal(server, pack=key, own_first=True)["cause"] == "small-pack"
        assert "is for keepit" in deal(server, game="eupg", pack=key)["message"]
        assert deal(server, pack=[key])["code"] == "no-pack"
        assert deal(server, own_first="yes")["code"] == "bad-message"
        assert upload(server, TOML, "text/plain")["code"] == "bad-message"
    assert setups(tmp_path) == []


def test_a_server_without_the_extra_says_what_to_install(tmp_path, monkeypatch):
    file = workbook()
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with running(tmp_path) as server:
        assert "[spreadsheets]" in upload(server, file)["message"]
