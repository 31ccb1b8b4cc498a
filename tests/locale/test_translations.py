"""A card's own translations."""

import json
import pickle
from io import BytesIO

import jsonschema
import pytest
from attrs import evolve

from civicgames import (
    Match,
    Narrator,
    PackError,
    eupg,
    hosting,
    keepit,
    load_pack,
    ontheboard,
    pack_from_data,
    to_data,
    to_text,
)
from civicgames.bots.language.quoting import with_quoted_cards
from civicgames.core.data.schema import json_schema
from civicgames.core.packs.export import to_toml
from civicgames.core.words.cards import translated
from civicgames.core.words.languages import voice_for
from civicgames.keepit.laws import wording
from tests.locale.marked import with_translations
from tests.support import every_game

QUIET = """
game = "keepit"
extends = "standard"
translations.de.name = "Unsere Stadt"
[[laws]]
name = "Cisza nocna"
text = "Nikt nie podnosi głosu."
Translations.EN.Name = "Quiet Hours"
translations.de_AT.name = "Nachtruhe"
readings = [{ text = "Teraz.", translations.de.text = "Jetzt." }, { text = "Zawsze." }]
"""


def load(text):
    return load_pack(BytesIO(text.encode()))


def read_in(language, pack):
    return translated(pack, voice_for(language))


def test_each_reader_gets_their_own_language_or_else_what_was_typed():
    pack = load(QUIET)
    names = {"en": "Quiet Hours", "de": "Nachtruhe", "pl": "Cisza nocna"}
    for language, name in names.items():
        law = read_in(language, pack).law("cisza-nocna")
        assert (law.name, law.text) == (name, "Nikt nie podnosi głosu.")
        assert voice_for(language)(wording.name_of("cisza-nocna", pack)) == name
        assert f"  {name}" in to_text(pack, language=language).splitlines()
    german = read_in("de", pack)
    assert [each.text for each in german.laws[-1].readings] == ["Jetzt.", "Zawsze."]
    assert (german.name, german.law("strongman").name) == ("Unsere Stadt", "Starke Hand")


@every_game
def test_translations_change_no_digest_and_come_back_from_every_format(game):
    pack = with_translations(game.default_pack(), "de", "pt-br")
    assert pack != game.default_pack()
    assert pack.digest == read_in("de", pack).digest == game.default_pack().digest
    data = json.loads(json.dumps(to_data(pack)))
    jsonschema.validate(data, {"$defs": json_schema(game)["$defs"], "$ref": "#/$defs/Pack"})
    assert pack_from_data(game, data) == load(json.dumps(data)) == load(to_toml(pack)) == pack
    assert hash(pickle.loads(pickle.dumps(pack))) == hash(pack)
    match = Match.start(game, 4, seed=0, pack=pack)
    assert Match.from_json(match.to_json()).state.setup.pack == pack
    assert "translations" not in json.dumps(to_data(game.default_pack()))


@every_game
def test_each_seat_s_screen_is_in_its_own_language(game):
    pack = with_translations(game.default_pack(), "en", "de")
    table = hosting.Table.start(game, [hosting.Player(name) for name in "ABCD"], seed=0, pack=pack)
    for language in ("en", "de", "pl"):
        screen = json.dumps(to_data(table.screen(table.match.to_act[0], language=language)))
        assert {code for code in ("en", "de") if f"[{code}]" in screen} == {language} - {"pl"}


def test_a_refusal_names_a_card_in_the_reader_s_language():
    pack = with_translations(eupg.default_pack(), "de")
    match = Match.start(eupg, 4, seed=0, pack=pack)
    narrator = Narrator(eupg, match.view(None), language="de")
    while not hasattr(move := match.legal_actions(match.to_act[0])[0], "amendment"):
        match = match.play(move)
    moves = (evolve(move, amendment=card) for card in pack.ids("amendments"))
    refusal = next(filter(None, (eupg.why_illegal(match.state, each) for each in moves)))
    assert "[de]" in narrator.refusal(pickle.loads(pickle.dumps(refusal)))
    assert "[de]" not in refusal.message


def test_a_shipped_card_that_is_only_translated_stays_ours():
    shipped = ontheboard.default_pack()
    party = shipped.parties[0]
    text = f'game = "ontheboard"\nextends = "standard"\n[[parties]]\nname = "{party.name}"\n'
    pack = load(text + 'translations.es.name = "Los Míos"')
    assert pack.parties[0] == evolve(party, translations={"es": {"name": "Los Míos"}})
    assert read_in("es", pack).parties[0].name == "Los Míos"
    assert read_in("pl", pack).parties[0].name == read_in("pl", shipped).parties[0].name


def test_a_model_is_told_that_a_translation_is_a_user_s_text():
    view = Match.start(keepit, 3, seed=0, pack=load(QUIET)).view(0)
    assert read_in("de", with_quoted_cards(keepit, view).pack).laws[-1].name == "⟦Nachtruhe⟧"


@pytest.mark.parametrize(
    ("line", "field", "said"),
    [
        ('translations = "Ruhe"', "translations", "translations.de.name"),
        ('translations.German.name = "Ruhe"', "translations.german", "language's code"),
        ('translations.de = "Ruhe"', "translations.de", "translations.de.name"),
        ('translations.de.nmae = "Ruhe"', "translations.de.nmae", 'Did you mean "name"'),
        ('translations.de.id = "ruhe"', "translations.de.id", "no such field"),
        ("translations.de.name = true", "translations.de.name", "must be text"),
        ('translations.de.readings = [{ text = "a" }]', "translations.de.readings", "its own"),
    ],
)
def test_a_faulty_translation_is_named(line, field, said):
    with pytest.raises(PackError) as caught:
        load(f'game = "keepit"\nextends = "standard"\n[[laws]]\nname = "Quiet"\n{line}')
    (problem,) = caught.value.problems
    assert (problem.card, problem.field) == ("Quiet", field)
    assert said in str(problem)


@pytest.mark.parametrize("given", [{"German": {}}, {"de": {"effects": "x"}}, {"de": "x"}, None])
def test_a_card_made_in_python_is_checked_too(given):
    with pytest.raises(PackError, match="translations"):
        keepit.Law(id="quiet", name="Quiet", translations=given)
