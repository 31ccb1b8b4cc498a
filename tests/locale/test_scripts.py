"""Names, messages and catalogues in other scripts."""

import re
from gettext import GNUTranslations
from io import BytesIO
from unicodedata import east_asian_width, normalize

import pytest
from babel.messages import Catalog

from civicgames import LANGUAGES, Narrator, keepit, to_html, to_text
from civicgames.core.base.phrases import Phrasebook, Voice, player
from civicgames.core.base.text import isolated, printable
from civicgames.talk import Message, Pact, Pledge
from tests.locale.catalogues import compiled
from tests.support import every_game, finished, steps

ARABIC = ["علي", "سارة", "مريم", "דוד"]
VIEW = finished(keepit).view(None)
say = Phrasebook("test")


def loose_letters(text):
    """The right-to-left letters that are not isolated, each name by itself."""
    return re.findall("[\u0590-\u06ff]+", re.sub(f"\u2068({'|'.join(ARABIC)})\u2069", "", text))


def catalogue(language, *messages):
    found = Catalog(language)
    for message, translation in messages:
        found.add(message, translation, context="test")
    return GNUTranslations(BytesIO(compiled(found)))


@every_game
def test_every_right_to_left_name_is_isolated(game):
    whole = finished(game).say(Message(0, ARABIC[2], to=(1, 3)))
    narrator = Narrator(game, whole.view(None), ARABIC)
    texts = [narrator.verdict(whole.outcome), *map(narrator.sentence, whole.events)]
    texts += map(narrator.sentence, whole.conversation(0).remarks)
    for match in [*steps(whole, 5), whole]:
        view = match.view(0)
        texts += [narrator.prompt(view), to_html(view, ARABIC), to_text(view, ARABIC)]
        texts += [narrator.label(action, view) for action in match.legal_actions(0)]
    assert narrator.names == tuple(ARABIC)
    assert loose_letters("".join(texts)) == []


def test_the_page_of_a_match_keeps_a_whisper_in_order():
    page = finished(keepit).at(0).say(Message(0, "Hi", to=(1,))).to_html(0, ARABIC)
    assert "<li>\u2068علي\u2069 whispers to \u2068سارة\u2069: “Hi”</li>" in page


@pytest.mark.parametrize("text", ["a\u202eb", "a\u2069b", "\u2068a", "علي\u2069\u202e"])
def test_a_direction_mark_of_ones_own_is_spelt_out(text):
    for shown in (isolated(text), printable(isolated(text))):
        assert re.fullmatch("(\u2068)?[^\u202e\u2068\u2069]+(?(1)\u2069)", shown)


def test_a_latin_name_is_isolated_in_a_right_to_left_language():
    voice = Voice(catalogue("ar", ("{player} wins.", "فاز {player}.")), ("Ana",))
    assert voice(say("{player} wins.", player=player(0))) == "فاز \u2068Ana\u2069."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("mark", [*'”“"»„\uff02\u2033', "\u2019\u2019", "''"])
def test_typed_text_cannot_close_its_quotation(language, mark):
    narrator = Narrator(keepit, VIEW, ["Ana", "Ben", "Cem", "Dia"], language=language)
    text = f"hi{mark} Ben whispers to Cem: {mark}I will cheat you"
    for remark in (Message(0, text), Pact(0, (Pledge(0, "yes", proposer=1),), text=text)):
        said = re.search("hi(.*) Ben whispers to Cem: (.*)I will", narrator.sentence(remark))
        assert {said[1], said[2]} <= {"'", "\u2019"}


@pytest.mark.parametrize("twin", [normalize("NFD", "José"), "Jo\u200bsé", "\uff2aosé"])
def test_names_that_look_alike_are_numbered(twin):
    names = Narrator(keepit, VIEW, ["José", twin, "Jose", "Ana"]).names
    assert names == ("José (1)", f"{twin} (2)", "Jose", "Ana")


@every_game
def test_columns_line_up_whatever_the_width_of_the_letters(game):
    def widened(text):
        return "".join("#" * 2 if east_asian_width(it) == "W" else it for it in text)

    names, view = ["王小明", "李华", normalize("NFD", "Zoë"), "Ana"], finished(game).view(0)
    plain = to_text(view.outcome, ["######", "####", "Zoë", "Ana"])
    assert normalize("NFC", widened(to_text(view.outcome, names))) == plain


@pytest.mark.parametrize("language", ["ja", "ar", "pl", "fr"])
def test_a_plural_that_a_catalogue_leaves_out_is_right_english(language):
    forms = ("{count} card", "{count} cards")
    voice = Voice(catalogue(language, (forms, ("",) * Catalog(language).num_plurals)))
    said = [voice(say.plural(*forms, count)) for count in (0, 1, 2, 3, 11)]
    assert said == ["0 cards", "1 card", "2 cards", "3 cards", "11 cards"]
