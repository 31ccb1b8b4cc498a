"""The packs that come with the games: choosing, saving, extending and translating them."""

import json
import subprocess
import sys
from io import BytesIO

import pytest

from civicgames import GAMES, LANGUAGES, Match, Narrator, SetupError, eupg, load_pack, shipped_pack
from civicgames.core.cards import card_lists, texts
from tests.support import every_game

every_pack = pytest.mark.parametrize(
    ("game", "pack"),
    [
        pytest.param(game, pack, id=f"{name}-{pack.id}")
        for name, game in GAMES.items()
        for pack in game.shipped_packs()
    ],
)

DIGESTS = {
    ("eupg", "housing"): "0b36768019a5d030ee12037eb3a08851",
    ("eupg", "online"): "cf77958e687fed8343f8467a354b75f0",
    ("ontheboard", "even"): "329fcc09c78d5993e1badb6e993e7d7c",
}


def extension(game, pack):
    return load_pack(BytesIO(f'game = "{game.NAME}"\nextends = "{pack.id}"'.encode()))


@every_game
def test_the_default_comes_first_and_no_two_packs_share_an_id(game):
    packs = game.shipped_packs()
    assert packs[0] is game.default_pack()
    assert len({pack.id for pack in packs}) == len(packs)


def test_the_further_packs_keep_the_digests_that_records_name():
    further = [(name, pack) for name, game in GAMES.items() for pack in game.shipped_packs()[1:]]
    assert {(name, pack.id): pack.digest for name, pack in further} == DIGESTS


def test_dealing_with_the_default_reads_no_other_pack():
    program = """
import sys, civicgames
opened = []
sys.addaudithook(lambda event, about: event == "open" and opened.append(str(about[0])))
for game in civicgames.GAMES.values():
    game.view(game.new_game(4), 0)
print(*[name.endswith("standard.toml") for name in opened if name.endswith(".toml")])
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["True"] * len(GAMES)


@every_pack
def test_a_pack_is_found_by_its_id_or_name_and_can_be_extended(game, pack):
    assert shipped_pack(game, pack.id) is shipped_pack(game, pack.name.upper()) is pack
    assert extension(game, pack).digest == pack.digest
    assert not list(pack.warnings())


@pytest.mark.parametrize("name", ["chess", "", [], 3])
def test_an_unknown_name_gets_the_known_ones(name):
    with pytest.raises(SetupError, match=r"eupg has no pack .*'standard'"):
        shipped_pack(eupg, name)


@every_pack
def test_a_record_names_a_shipped_pack_by_id_and_digest(game, pack):
    text = Match.start(game, 4, seed=0, pack=pack).to_json()
    assert json.loads(text)["pack"] == {"id": pack.id, "digest": pack.digest}
    assert Match.from_json(text).state.setup.pack is pack


@pytest.mark.parametrize("pack", eupg.shipped_packs(), ids=lambda pack: pack.id)
def test_so_does_a_series(pack):
    text = eupg.Series.start(4, rounds=2, pack=pack).to_json()
    assert json.loads(text)["pack"] == {"id": pack.id, "digest": pack.digest}
    assert eupg.Series.from_json(text).pack is pack


@every_pack
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_sentence_on_a_card_is_translated_in_an_extension_too(game, pack, language):
    def sentences(pack):
        cards = tuple(getattr(pack, name) for name in card_lists(type(pack)))
        found = texts((*cards, getattr(pack, "scenario", None)))
        return {text for text in (*found, pack.credit) if text.endswith((".", "?"))}

    for each in (pack, extension(game, pack)):
        view = Match.start(game, 4, seed=0, pack=each).view(None)
        edition = sentences(Narrator(game, view, language=language).pack)
        assert len(edition) == len(sentences(pack))
        assert edition.isdisjoint(sentences(pack))
