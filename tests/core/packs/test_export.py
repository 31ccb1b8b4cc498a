"""A pack written as TOML to edit."""

import tomllib
from fractions import Fraction

import pytest
from attrs import evolve

from civicgames import core, deckmocracy
from civicgames.core.cards import card_lists
from civicgames.core.packs.assembly import read_pack
from civicgames.core.packs.export import to_toml
from tests.core.shapes import Jump, Pack, Skip, Tile, Wait
from tests.docs import town_meeting
from tests.support import every_game


@every_game
def test_the_copy_is_the_pack(game, load):
    assert load(to_toml(game.default_pack())) == game.default_pack()


@every_game
@pytest.mark.parametrize("rename", [lambda ids: ["Same"] * len(ids), lambda ids: ids[1:] + ids[:1]])
def test_every_card_can_be_renamed_in_the_copy_even_to_the_id_of_another(game, rename):
    pack = game.default_pack()
    data = tomllib.loads(to_toml(pack))
    names = {cards: list(rename(pack.ids(cards))) for cards in card_lists(type(pack))}
    for cards in names:
        for card, name in zip(data[cards], names[cards], strict=True):
            card["name"] = name
    copy = read_pack(data, type(pack))
    assert copy.digest == pack.digest
    assert {cards: [card.name for card in getattr(copy, cards)] for cards in names} == names


def test_other_packs_are_written_too(load):
    outside = town_meeting.default_pack()
    assert load(to_toml(outside), game=town_meeting) == outside
    bare = evolve(deckmocracy.default_pack(), id="custom", objectives=())
    assert load(to_toml(bare)) == bare


@pytest.mark.parametrize("word", ["a", '"""', "\\", "a\nb", "\x7f\x01", "🗳 ż", "#", "a-b" * 50])
@pytest.mark.parametrize("times", [1, 99])
def test_every_kind_of_field_and_any_text_is_read_back(word, times):
    tile = Tile(
        id="a",
        name="A",
        source_note=" ".join([word] * times),
        size="very-small",
        flag=True,
        share=Fraction(2, 3),
        limit=0,
        twice=3,
        needs=core.Threshold(of="cast"),
        effects=[Wait(), Jump(), Skip(2)] * 9,
        after="a",
    )
    pack = Pack(width=0, tiles=[tile])
    assert read_pack(tomllib.loads(to_toml(pack)), Pack) == pack
