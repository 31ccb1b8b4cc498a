"""The strict readers, the writer, and the limits on documents."""

import json
import sys
from fractions import Fraction
from types import SimpleNamespace
from typing import Annotated, Literal

import numpy as np
import pytest
from attrs import frozen

from civicgames import (
    CivicGamesError,
    Deal,
    IllegalAction,
    Match,
    PackError,
    RecordError,
    SetupError,
    action_from_data,
    core,
    pack_from_data,
    rules_from_data,
    to_data,
)
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.data.documents import Unreadable, decode, parse_json, parse_toml
from civicgames.storage import saved
from tests.core.shapes import Jump, Pack, Plain, Rank, Size, Skip, Tile, Wait
from tests.docs import town_meeting

PACK = Pack(width=1, tiles=[Tile(id="a", name="A", effects=[Wait(), Skip(2)], share="2/3")])
GAME = SimpleNamespace(NAME="shapes", default_pack=lambda: PACK, Rules=Plain)


def same(one, other):
    return one == other and type(one) is type(other)


@pytest.mark.parametrize(
    ("data", "kind", "value"),
    [
        (2**53, int, 2**53),
        (np.int8(3), int, 3),
        (np.True_, bool, True),
        ("2 / 3", Fraction, Fraction(2, 3)),
        ("2", Fraction, Fraction(2)),
        (2, Fraction, Fraction(2)),
        ("large", Size, Size.LARGE),
        (1, Rank, Rank.LOW),
        ("b", Literal["a", "b"], "b"),
        (None, int | None, None),
        ("x", int | bool | str, "x"),
        (True, int | bool | str, True),
        (1, int | str, 1),
        ([[1], []], tuple[tuple[int, ...], ...], ((1,), ())),
        ({"type": "Skip"}, Wait | Jump | Skip, Skip(1)),
        (Jump(2), Wait | Jump, Jump(2)),
        (0, Annotated[int, core.Between(0, 3)], 0),
        (3, Annotated[int, core.Between(0, 3)], 3),
    ],
)
def test_what_is_read(data, kind, value):
    assert same(structure(data, kind), value)


@pytest.mark.parametrize(
    ("data", "kind", "message"),
    [
        (2**53 + 1, int, "it must be a whole number within 2**53, not 9007199254740993."),
        (True, int, "it must be a whole number, not True."),
        (1, bool, "it must be true or false, not 1."),
        (True, Rank, "it must be 1, not True."),
        ("LARGE", Size, "it must be 'very-small' or 'large', not 'LARGE'."),
        ("c", Literal["a", "b"], "it must be 'a' or 'b', not 'c'."),
        (None, int | str, "it must be text, not None."),
        ("1", int | None, "it must be a whole number, not '1'."),
        ([[1, "2"]], tuple[tuple[int, ...], ...], "[0][1] must be a whole number, not '2'."),
        ([1], Wait | Jump, "it must be an object, not [1]."),
        ({"type": "Wait"}, Jump, "type must be 'Jump', not 'Wait'."),
        (
            {"type": "Threshold"},
            core.Threshold,
            "it has an unknown field 'type'. It can be 'share', 'of' or 'ties_pass'.",
        ),
        (
            {"type": "Jump", "square": 1},
            Jump,
            "it has an unknown field 'square'. Did you mean 'squares'?",
        ),
        (
            {"share": 2},
            core.Threshold,
            "it is not valid: A threshold of more than 2 of those entitled to vote is impossible.",
        ),
        ([], Annotated[tuple[int, ...], core.Distinct(1)], "it needs at least 1, not 0."),
        ([1], Annotated[tuple[int, ...], core.Distinct(2, 2)], "it needs 2, not 1."),
        ([1, 2, 3], Annotated[tuple[int, ...], core.Distinct(1, 2)], "it needs 1 to 2, not 3."),
    ],
)
def test_what_is_refused(data, kind, message):
    with pytest.raises(Mismatch) as caught:
        structure(data, kind)
    assert str(caught.value) == message


def test_what_is_written():
    values = [Size.LARGE, Rank.LOW, Fraction(2, 3), np.int8(1), -(2**53), frozenset("ba"), Plain()]
    expected = ["large", 1, "2/3", 1, -(2**53), ["a", "b"], {"type": "Plain", "number": 0}]
    assert all(map(same, to_data({"values": values})["values"], expected))
    for value in (2**53 + 1, 1.5, {"a": 1, 2: 3}, {"a"}, core.BaseAction(True)):
        with pytest.raises(SetupError, match="no form in JSON"):
            to_data(value)


def test_a_client_gives_every_field_of_an_action_but_need_not_tag_its_rules():
    @frozen
    class Bid(core.BaseAction):
        amount: int = 0

    with pytest.raises(IllegalAction, match="amount is missing"):
        action_from_data(SimpleNamespace(Action=Bid), {"type": "Bid", "seat": 0}, seat=0)
    assert (
        rules_from_data(GAME, {"number": 2}) == rules_from_data(GAME, to_data(Plain(2))) == Plain(2)
    )


def test_a_pack_comes_back_whole_or_with_its_own_problems():
    data = json.loads(json.dumps(to_data(PACK)))
    assert pack_from_data(GAME, data) == PACK
    for change, field in [({"game": "chess"}, "game"), ({"width": -1}, "width"), ({"id": 1}, "id")]:
        with pytest.raises(PackError) as caught:
            pack_from_data(GAME, data | change)
        assert [problem.field for problem in caught.value.problems] == [field]


def test_the_limit_on_nesting_is_exact():
    for parse, text in [
        (parse_json, lambda depth: "[" * depth + "]" * depth),
        (parse_json, lambda depth: f"[{'[],' * 99}{'[' * (depth - 1)}{']' * depth}"),
        (parse_toml, lambda depth: f"a = {'[' * depth}{']' * depth}"),
        (parse_toml, lambda depth: "a" + ".a" * (depth - 1) + " = 1"),
    ]:
        assert parse(text(32)) is not None
        with pytest.raises(Unreadable, match="nested"):
            parse(text(33))


def test_documents_name_the_right_cause():
    assert parse_toml(f'a = "{"[" * 40}"\nb = "{"[" * 40}"')["b"] == "[" * 40
    with pytest.raises(Unreadable) as caught:
        parse_toml('a = "\u201c" b')
    assert "quotes" not in str(caught.value)
    assert decode("é".encode("utf-8-sig")) == "é"
    with pytest.raises(Unreadable, match="not text"):
        decode(b"\xef\xbb\xbf\xe9")


def test_what_could_not_be_read_back_is_not_written(monkeypatch):
    match = Match.start(town_meeting, 3, seed=0)
    text = match.to_json()
    monkeypatch.setattr(saved, "MAX_SIZE", len(text))
    assert Match.from_json(match.to_json(), game=town_meeting) == match
    monkeypatch.setattr(saved, "MAX_SIZE", len(text) - 1)
    with pytest.raises(RecordError, match="could not be read back"):
        match.to_json()


def test_a_record_has_a_line_for_each_move():
    text = saved.write_saved("draft", {"moves": [{"a": 1}], "none": [], "seats": [1, 2]})
    assert text.splitlines()[3:] == [
        *('  "moves": [', '    {"a": 1}', "  ],", '  "none": [],', '  "seats": [1, 2]', "}")
    ]
    with pytest.raises(RecordError, match=r"has format 0\.$"):
        Match.from_json('{"kind": "civicgames-record", "format": 0}')


def test_a_game_may_ship_more_packs_than_one():
    older = town_meeting.Pack(id="older", projects=town_meeting.CARDS[:10])
    game = SimpleNamespace(**vars(town_meeting), shipped_packs=lambda: [town_meeting.PACK, older])
    text = Match.start(game, 3, pack=older).to_json()
    assert json.loads(text)["pack"] == {"id": "older", "digest": older.digest}
    assert Match.from_json(text, game=game).state.setup.pack is older


def test_what_is_missing_is_named(monkeypatch):
    for thing, cause in [("eupg", "GAMES"), (Deal(), "lacks NAME")]:
        with pytest.raises(SetupError, match=cause):
            Match.start(thing, 3)
    monkeypatch.setitem(sys.modules, "tqdm", None)
    with pytest.raises(CivicGamesError, match=r"tqdm.*\[research\]"), needs_extra("research"):
        __import__("tqdm")
