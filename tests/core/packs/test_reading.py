"""Packs of any game: built by hand, and read from typed tables."""

from fractions import Fraction

import pytest
from attrs import evolve, frozen

from civicgames import PackError, SetupError, core
from civicgames.core.packs import user_files
from civicgames.core.packs.assembly import read_pack
from tests.core.shapes import Jump, Pack, Size, Skip, Tile, Wait

BASE = Pack(id="base", width=1, tiles=[Tile(id="one", name="First", count=2, source="rulebook")])


def tile(name, **fields):
    return Tile(id=name.lower(), name=name, **fields)


def read(*tiles, shipped=(), **header):
    return read_pack({"width": 0, "tiles": list(tiles), **header}, Pack, shipped)


def faults(make, *arguments, **options):
    with pytest.raises(PackError) as caught:
        make(*arguments, **options)
    return [(each.card, each.field, each.suggestion) for each in caught.value.problems]


def test_a_pack_built_by_hand_is_checked():
    def built(*tiles):
        return faults(Pack, width=0, tiles=tiles)

    assert built(tile("Ab", near=["abc"]), tile("C", after="ab")) == [("Ab", "near", "ab")]
    assert built(tile("A", after="zzz")) == [("A", "after", None)]
    assert built(Tile(id="A b", name="A"), Tile(id="", name="B")) == [
        ("A", "id", "a-b"),
        ("B", "id", None),
    ]
    assert built(tile("A"), tile("A", count=1), tile("B")) == [("A", "id", None)]
    assert built(tile("A", limit=13)) == [("A", "limit", None)]
    assert built() == [(None, "tiles", None)]
    assert faults(tile, "A", count=4) == [("A", "count", None)]


def test_cards_are_found_by_id_and_told_apart_by_title():
    pack = Pack(width=0, tiles=[tile("A"), Tile(id="b", name="A"), tile("C")])
    assert [pack.title("tiles", each) for each in pack.ids("tiles")] == ["A (a)", "A (b)", "C"]
    for card in ("z", []):
        with pytest.raises(SetupError, match="do not include"):
            pack.card("tiles", card)


def test_a_digest_follows_play_and_survives_a_new_field():
    @frozen(kw_only=True)
    class LaterTile(Tile):
        novelty: int = 0

    def digest(kind=Tile, **fields):
        return Pack(width=0, tiles=[kind(id="a", name="A", **fields)]).digest

    assert digest() == digest(LaterTile) == digest(source_note="x")
    changes = [
        {},
        {"effects": [Jump()]},
        {"effects": [Skip()]},
        {"share": "1/2"},
        {"size": "very-small"},
    ]
    assert len({digest(**change) for change in changes}) == len(changes)


def test_a_problem_reads_as_a_sentence():
    problems = [
        core.Problem("A", "suit", "it is odd.", suggestion="red"),
        core.Problem(None, "", "No."),
    ]
    assert str(PackError(problems, "p.toml")).splitlines() == [
        "p.toml has 2 problems:",
        '- card "A", suit: it is odd. Did you mean "red"?',
        "- the pack: No.",
    ]
    assert str(PackError("No.")).startswith("The pack has 1 problem:")


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("size", "Very Small", Size.VERY_SMALL),
        ("count", " +3 ", 3),
        ("count", 3.0, 3),
        ("flag", "Yes", True),
        ("flag", "FALSE", False),
        ("share", "2 / 3", Fraction(2, 3)),
        ("side", "RIGHT", "right"),
        ("limit", None, None),
        ("limit", "4", 4),
        ("twice", "21", 42),
        ("twice", 21, 21),
        ("source_note", 1989, "1989"),
        ("source_note", " a  b \r\n c ", "a b\nc"),
        ("needs", {"Ties Pass": "yes"}, core.Threshold(ties_pass=True)),
        ("effects", ["wait", {"Type": "skip", "squares": "2"}], (Wait(), Skip(2))),
        ("after", 7, "7"),
        ("near", "7", ("7",)),
    ],
)
def test_what_is_forgiven(field, typed, value):
    assert getattr(read({"name": 7, field: typed}).tiles[0], field) == value


@pytest.mark.parametrize(
    ("fields", "at", "suggestion"),
    [
        ({"size": "lrage"}, "size", "large"),
        ({"count": 4}, "count", None),
        ({"count": 1.5}, "count", None),
        ({"count": None}, "count", None),
        ({"flag": "maybe"}, "flag", None),
        ({"flag": 1.0}, "flag", None),
        ({"source_note": True}, "source_note", None),
        ({"twice": "x"}, "twice", None),
        ({"needs": "half"}, "needs", None),
        ({"needs": {"share": "3/2"}}, "needs", None),
        ({"needs": {"shar": 1}}, "needs.shar", "share"),
        ({"effects": ["jmp"]}, "effects", "jump"),
        ({"effects": [{"squares": 1}]}, "effects.type", None),
        ({"effects": [{"type": "jump", "squares": "x"}]}, "effects.squares", None),
        ({"near": ["tale"]}, "near", "Tile"),
        ({"flag": True, "count": 3}, "flag", None),
        ({"id": []}, "id", None),
    ],
)
def test_what_is_not(fields, at, suggestion):
    assert faults(read, {"name": "Tile", **fields}) == [("Tile", at, suggestion)]


def test_the_pack_as_a_whole():
    assert faults(read_pack, {"tiles": [{"name": "A"}]}, Pack) == [(None, "width", None)]
    assert faults(read, {"name": "A"}, name="Ours", width="x") == [(None, "width", None)]
    assert faults(read, {"name": "A"}, 5) == [("tiles #2", "tiles", None)]
    assert faults(read, *({"name": n} for n in range(1, 8))) == [(None, "tiles", None)]
    assert faults(read, {"name": "A"}, extends="base") == [(None, "extends", None)]
    assert faults(read, {"name": "A"}, format="x") == [(None, "format", None)]
    assert faults(read, {"name": "A"}, remove=[[]]) == [(None, "remove", None)]
    assert faults(read, {"id": "a", "name": ""}) == [("a", "name", None)]
    assert read({"name": "A"}, name="!").id == read({"name": "A"}).id == "custom"
    assert read({"name": "A"}, name="Ours", id="x").id == "x"
    for number, newer in [(0, False), (2, True)]:
        with pytest.raises(PackError) as caught:
            read({"name": "A"}, format=number)
        assert ("newer" in str(caught.value)) == newer


def test_a_name_that_two_cards_share_refers_to_neither_and_an_id_wins():
    twins = {"id": "a", "name": "Twin"}, {"id": "b", "name": "Twin"}
    assert faults(read, *twins, {"name": "C", "after": "twin"}) == [("C", "after", None)]
    assert read(twins[0], {"name": "C", "after": "twin"}).tiles[1].after == "a"
    assert read(*twins, {"id": "c", "name": "A", "after": "A"}).tiles[2].after == "a"


def test_one_bad_card_hides_no_other_problem_and_invents_none():
    cards = [{"name": "A", "count": 9}, {"name": "B", "after": "A"}, {"name": "C", "after": "B"}]
    cards.append({"name": "D", "limit": 13})
    own = [("A", "count", None), ("D", "limit", None)]
    assert faults(read, *cards, width=4) == own
    assert faults(read, *cards, width=-1) == [*own, (None, "width", None)]
    assert faults(read, cards[3], width=2) == [own[1], (None, "width", None)]


def test_an_extension_changes_a_card_by_its_name_and_takes_its_source_away():
    pack = read({"name": "FIRST", "flag": True}, extends="base", shipped=[BASE])
    assert pack.tiles == (evolve(BASE.tiles[0], name="FIRST", flag=True, source="custom"),)
    full = evolve(BASE, tiles=[tile("A", effects=[Jump()], needs=core.Threshold("2/3"))])
    assert read(extends="base", shipped=[BASE, full][::-1]).tiles == full.tiles


def test_the_search_for_spellings_is_bounded():
    found = faults(read, {"name": "Tile", "near": ["tale"] * 31_000})
    assert (found[0][2], found[30_999][2]) == ("Tile", None)


def test_the_limit_on_size_is_exact(tmp_path):
    path = tmp_path / "big.json"
    path.write_text("{}".ljust(2_000_000))
    assert user_files.read_tables(user_files.read_file(path), path.name, None) == {}
    path.write_text("[]")
    with pytest.raises(PackError, match="must be an object"):
        user_files.read_tables(user_files.read_file(path), path.name, None)
