"""`play --resume`: who sits where, in the saves of every release."""

import re
import shutil
import sys
from itertools import chain, repeat
from pathlib import Path

import pytest

from civicgames import Match, deckmocracy
from civicgames.hosting import Table, computers
from tests.storage.saves import every_save, opened_whole
from tests.support import finished

NAMES = ["Ana", "Ben", "Cem", "Dev"]
CLASSROOM = {"bots": ["random", None, "search", None], "seat_keys": [None, "b", None, "d"]}


@pytest.fixture
def movers(monkeypatch):
    """The seat and the kind of every bot that has moved."""
    moved = set()

    class Watched:
        def __init__(self, kind):
            self.kind = kind

        def choose(self, game, view, actions, rng):
            moved.add((view.seat, self.kind))
            return actions[0]

    monkeypatch.setattr(computers, "BOTS", {kind: Watched(kind) for kind in computers.BOTS})
    return moved


def lay(**meta):
    match = Match.start(deckmocracy, 4, seed=1, meta={"names": NAMES, **meta})
    Path("g.json").write_text(match.to_json())
    return match


def saved():
    return Match.from_json(Path("g.json").read_bytes())


@every_save("*")
@pytest.mark.slow
def test_a_releases_save_opens_whole_and_is_played_to_its_end(stored, play):
    before = opened_whole(stored)
    shutil.copy(stored, "g.json")
    shown = play(repeat("1"), "--resume", "g.json", "--seed", "1")
    after, meta = saved(), before.meta
    assert after.outcome
    assert after.at(before.step).state == before.state
    assert Table.from_match(after).players == Table.from_match(before).players
    assert "seat_keys" not in meta or after.meta == meta
    remarks = before.conversation(1).remarks
    assert after.conversation(1).remarks[: len(remarks)] == remarks
    bots = meta.get("bots", [None, None, "random", "random"])
    questions = re.split(r"(?<=> )\n", shown)
    for seat, name in enumerate(meta["names"]):
        moves = sum(action.seat == seat for action in after.actions[before.step :])
        asked = [each for each in questions if each.endswith(f"{name}> ")]
        for_a_move = sum("Go on without answering" not in each for each in asked)
        assert for_a_move == (0 if bots[seat] else moves)


@pytest.mark.parametrize(
    ("meta", "flags", "bots"),
    [
        (CLASSROOM, "", {0: "random", 2: "search"}),
        (CLASSROOM | {"humans": 1, "bot": "heuristic"}, "", {0: "random", 2: "search"}),
        (CLASSROOM, "--humans 2", {0: "random", 2: "search"}),
        (CLASSROOM, "--humans 3", {2: "search"}),
        (CLASSROOM, "--humans 1", {0: "random", 2: "search", 3: "heuristic"}),
        (CLASSROOM, "--bot heuristic", {0: "heuristic", 2: "heuristic"}),
        ({"bots": ["oracle", None, None, None]}, "--bot random", {0: "random"}),
        ({"humans": 2, "bot": "search"}, "", {2: "search", 3: "search"}),
        ({"humans": 2, "bot": "search"}, "--humans 3 --bot random", {3: "random"}),
        ({}, "--humans 2", {2: "heuristic", 3: "heuristic"}),
    ],
)
def test_people_stay_people_and_bots_keep_their_kind(meta, flags, bots, play, movers):
    before = lay(**meta)
    play(["1"] * 8, "--resume", "g.json", *flags.split())
    assert movers == set(bots.items())
    if "seat_keys" in meta:
        assert saved().meta == before.meta
    else:
        assert saved().meta["bots"] == [bots.get(seat) for seat in range(4)]


def test_undo_takes_back_a_persons_move_in_any_seat(play, movers):
    lay(bots=["random", "random", None, "random"])
    play(["1", "1", "undo"], "--resume", "g.json")
    assert sum(action.seat == 2 for action in saved().actions) == 1


def test_a_record_that_names_no_people_is_asked_about_once(play, movers, monkeypatch):
    lay()
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    shown = play(chain(["", "5", "Ben", "4, 2"], ["", "1"] * 4), "--resume", "g.json")
    assert (shown.count("Which players are people?"), "  4. Dev" in shown) == (4, True)
    assert movers == {(0, "heuristic"), (2, "heuristic")}
    movers.clear()
    assert "Which players" not in play(["", "1"] * 4, "--resume", "g.json")
    assert movers == {(0, "heuristic"), (2, "heuristic")}


@pytest.mark.parametrize("at_keyboard", [False, True])
@pytest.mark.parametrize(
    ("meta", "remedy"),
    [
        ({}, "--humans"),
        ({"humans": 9}, "--humans"),
        ({"humans": NAMES}, "--humans"),
        ({"bots": [None]}, "--humans"),
        ({"bots": ["oracle", None, None, None]}, "--bot"),
    ],
)
def test_with_no_answer_nothing_is_played(meta, remedy, at_keyboard, play, monkeypatch):
    before = lay(**meta)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: at_keyboard)
    assert remedy in play([] if at_keyboard else ["1"], "--resume", "g.json", status=1)
    assert Path("g.json").read_text() == before.to_json()


def test_a_finished_record_needs_no_people(play):
    Path("g.json").write_text(finished(deckmocracy, 2).to_json())
    assert "the debrief" in play([], "--resume", "g.json")
    assert saved().meta == {}
