"""Seating, clients' messages, and saving."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import IllegalAction, Match, RecordError, SetupError, keepit, ontheboard, to_data
from civicgames.hosting import Player, Table
from civicgames.talk import Message, Pact, Pledge
from tests.hosting.tables import move, people, play_on, players, say, settled, voting
from tests.support import ROOT, every_game

MIXED = players(None, "negotiator", "heuristic", None)
VOTING, _ = voting()
STORED = ROOT / "tests/stored"


def refusal(table, seat, message):
    with pytest.raises(IllegalAction) as caught:
        table.receive(seat, message)
    return caught.value.refusal.code


@every_game
def test_a_game_goes_on_the_same_way_after_a_save_at_any_point(game):
    table = Table.start(game, MIXED, seed=2, meta={"room": 7})
    for _ in range(6):
        table = play_on(table, 3)
        table = table.advance() or table
        loaded = Table.from_json(table.to_json())
        assert (loaded, loaded.meta, loaded.players) == (table, {"room": 7}, tuple(MIXED))
        assert settled(loaded) == settled(table) == settled(pickle.loads(pickle.dumps(table)))
        assert Match.from_json(table.to_json()) == table.match


@every_game
def test_every_token_is_short_and_makes_its_move_once(game):
    table = play_on(Table.start(game, people(), seed=0), 5)
    seat = table.match.to_act[0]
    for offered in table.screen(seat).moves:
        assert offered.token.isascii()
        assert len(offered.token) <= 32
        later = table.receive(seat, {"token": offered.token})
        assert later.match.actions[-1] == offered.action
        assert refusal(later, seat, {"token": offered.token}) == "already-acted"
        assert refusal(table, (seat + 1) % 4, {"token": offered.token}) == "unknown-token"


def test_a_token_outlives_the_sealed_votes_of_others():
    table, _ = voting()
    tokens = [table.screen(seat).moves[0].token for seat in range(4)]
    for seat in (2, 0, 3, 1):
        table = table.receive(seat, json.dumps({"token": tokens[seat]}))
    assert table.match.votes[-1].tally.yes == 4


def test_a_form_is_played_whole_and_once():
    table = Table.start(ontheboard, people(), seed=0)
    screen = table.screen(1)
    values = {field["id"]: field["value"] for field in to_data(screen.form)["fields"]}
    later = table.receive(1, {"values": values, "seen": screen.cursor})
    assert later.waiting_for == (0, 2, 3)
    assert refusal(later, 1, {"values": values, "seen": screen.cursor}) == "already-acted"
    assert refusal(table, 1, {"values": {}, "seen": screen.cursor}) == "malformed-form"


VOTE = {"type": "Vote", "seat": 1, "choice": "yes"}


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"action": VOTE}, "bad-message"),
        ({"action": VOTE, "seen": None}, "bad-message"),
        ({"action": VOTE, "seen": ""}, "unknown-cursor"),
        ({"action": VOTE | {"seat": 2}, "seen": "0-0"}, "not-your-seat"),
        ({"action": [], "seen": "0-0"}, "malformed-action"),
        ({"token": 1}, "bad-message"),
        ({"token": "."}, "unknown-cursor"),
        ({"type": "ready", "seat": 2}, "bad-message"),
        ({"remark": {"type": "Message", "seat": 2, "text": "hi"}}, "not-your-seat"),
        ("[" * 5000, "bad-message"),
        (b"\xff", "bad-message"),
        (None, "bad-message"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_gets_a_code(message, code):
    assert refusal(voting()[0], 1, message) == code


KEYS = st.sampled_from(["token", "action", "seen", "values", "remark", "type", "seat", "text"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(JUNK)
def test_any_junk_is_refused(message):
    assert refusal(VOTING, 1, message)


def test_nobody_moves_for_a_computer_or_from_the_audience():
    table, _ = voting(players(None, "heuristic", None, None))
    message = {"action": VOTE, "seen": table.match.cursor}
    assert refusal(table, 1, message) == refusal(table, None, message) == "not-your-seat"


def test_the_host_can_turn_off_free_text_and_whispers_and_a_save_keeps_that():
    table, card = voting(free_text=False)
    table = Table.from_json(table.allow(whispers=False).to_json())
    pledges = (Pledge(0, "yes", card), Pledge(1, "yes", card))
    for remark, code in [
        (Message(0, "hello"), "no-free-text"),
        (Pact(0, pledges, text="please"), "no-free-text"),
        (Pact(0, pledges, to=(1,)), "no-whispers"),
    ]:
        assert refusal(table, 0, {"remark": to_data(remark)}) == code
    assert say(table, Pact(0, pledges)).screen(None).pacts
    assert say(table.allow(free_text=True), Message(0, "hello")).screen(None).remarks


def test_a_stop_is_final():
    table, _ = voting()
    token = table.screen(1).moves[0].token
    stopped = Table.from_json(table.stop().to_json())
    assert refusal(stopped, 1, {"token": token}) == "game-over"
    assert (stopped.advance(), stopped.waiting_for, stopped.stop()) == (None, (), stopped)
    for change in (lambda: stopped.time_out(1), lambda: stopped.hand_over(1, Player("Zoe"))):
        with pytest.raises(IllegalAction):
            change()


def test_laws_pass_again_once_computers_take_the_absent_seats():
    table = Table.start(keepit, people(), seed=1)
    for seat in (1, 2, 3):
        table = table.hand_over(seat, Player(f"Bot {seat}", "heuristic"))
    assert play_on(table, 30).match.view(None).laws


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": ["Ana", "Ben"]}, "a Player for each seat"),
        ({"players": players(None, "genius")}, "no bot 'genius'"),
        ({"players": people(), "meta": {"names": []}}, "its own 'names'"),
        ({"players": people(), "bots": [1]}, "by kind"),
        ({"players": people(), "whispers": "no"}, "whispers"),
    ],
)
def test_a_table_that_cannot_be_set_says_why(arguments, words):
    with pytest.raises(SetupError, match=words):
        Table.start(keepit, **arguments)


@pytest.mark.parametrize("path", sorted(STORED.glob("saves-*/*-*.json")), ids=str)
def test_earlier_saves_of_the_terminal_and_the_classroom_open(path):
    text = path.read_text(encoding="utf-8")
    table, meta = Table.from_json(text), json.loads(text)["meta"]
    assert [each.name for each in table.players] == meta["names"]
    kinds = meta.get("bots") or [
        None if seat < meta["humans"] else meta["bot"] for seat in range(len(table.players))
    ]
    assert [each.bot for each in table.players] == kinds
    assert table.meta.get("host_key") == meta.get("host_key")
    assert Table.from_json(table.to_json()) == table


@pytest.mark.parametrize(
    ("meta", "words"),
    [
        ({}, "which players are people"),
        ({"bots": [None]}, "each of 4 seats"),
        ({"bots": [None] * 4, "talk": 3}, "meta.talk"),
        ({"bots": [None] * 4, "progress": {}}, "meta.progress"),
        ({"bots": ["mine"] * 4}, "no bot 'mine'"),
    ],
)
def test_a_record_that_is_no_table_says_why(meta, words):
    with pytest.raises(RecordError, match=words):
        Table.from_json(Match.start(keepit, 4, meta=meta).to_json())


def test_a_table_is_never_sent():
    table, _ = voting()
    with pytest.raises(SetupError, match="holds secrets"):
        to_data(table)
    assert repr(move(table, keepit.Vote(1, "no"))) == "<Table of keepit: 4 players, 2 moves>"
