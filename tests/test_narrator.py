"""The narrator's languages, and what it does for a game that has no words."""

import gettext
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from civicgames import (
    LANGUAGES,
    IllegalAction,
    Match,
    Narrator,
    SetupError,
    deckmocracy,
    ontheboard,
    talk,
    to_data,
    to_text,
)
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.words.languages import voice_for
from tests.locale import catalogues
from tests.testing import long_game

MATCH = Match.start(deckmocracy, 3, seed=1)
NAMES = ["Ana", "Ben", "Cem"]
IDLE = next(seat for seat in range(3) if seat not in MATCH.to_act)


def narrator(language="en", names=NAMES):
    return Narrator(deckmocracy, MATCH.view(None), names, language=language)


def too_early():
    card = MATCH.view(IDLE).hand[0]
    return deckmocracy.why_illegal(MATCH.state, deckmocracy.Play(IDLE, card))


@pytest.mark.parametrize("code", ["de", "DE", "de-AT", "de_CH", "de_DE.UTF-8", " de "])
def test_a_code_may_have_any_case_and_a_region(code):
    assert narrator(code).refusal(too_early()).startswith("Das Spiel wartet auf")


@pytest.mark.parametrize("code", ["fr", "", "german", 7, "../de"])
def test_a_language_that_we_lack_is_refused_with_ours(code):
    with pytest.raises(SetupError, match="'en', 'de', 'es' or 'pl'"):
        narrator(code)
    with pytest.raises(SetupError, match="no language"):
        to_text(MATCH.view(0), language=code)


def test_a_refusal_stays_english_and_is_told_with_names():
    refusal, waited_for = too_early(), MATCH.to_act[0]
    assert refusal.message == f"The game is waiting for Seat {waited_for}, not for Seat {IDLE}."
    assert to_data(refusal) == {
        "code": "not-your-turn",
        "message": refusal.message,
        "seat": IDLE,
        "law": None,
        "card": None,
    }
    told = f"La partida espera a {NAMES[waited_for]}, no a {NAMES[IDLE]}."
    assert narrator("es").refusal(refusal) == told
    assert narrator("es").refusal(pickle.loads(pickle.dumps(refusal))) == told


def test_readers_of_different_languages_share_no_state():
    def read(language):
        return narrator(language).refusal(too_early())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, LANGUAGES * 20)) == list(map(read, LANGUAGES)) * 20


def test_polish_has_three_plural_forms():
    say, polish = Phrasebook("core"), voice_for("pl")
    one, many = "The winning score is {count} point.", "The winning score is {count} points."
    endings = [polish(say.plural(one, many, n)).split()[-1] for n in (1, 3, 5, 12, 22)]
    assert endings == ["punkt.", "punkty.", "punktów.", "punktów.", "punkty."]


def own_language(translation):
    catalogue = catalogues.read(catalogues.TEMPLATE)
    catalogue.get(
        "The game is waiting for {players}, not for {player}.", "core"
    ).string = translation
    return gettext.GNUTranslations(BytesIO(catalogues.compiled(catalogue)))


def test_a_user_adds_a_language_from_the_template():
    french = narrator(own_language("On attend {players}, pas {player}."))
    assert french.refusal(too_early()) == f"On attend {NAMES[MATCH.to_act[0]]}, pas {NAMES[IDLE]}."
    assert french.how_to_play() == narrator().how_to_play()


def test_a_translation_with_a_wrong_field_is_named():
    with pytest.raises(SetupError, match="joueurs"):
        narrator(own_language("On attend {joueurs}.")).refusal(too_early())


def test_names_that_read_alike_are_told_apart_and_stay_text():
    assert narrator(names=["Ana", "ana ", "Ana (1)"]).names == ("Ana (2)", "ana  (3)", "Ana (1)")
    assert "{player}" in narrator("de", ["{player}"] * 3).refusal(too_early())


def test_playing_and_being_refused_touch_no_catalogue():
    script = """
import sys, civicgames
sys.addaudithook(lambda event, args: event == "open" and "locale/" in str(args[0]) and sys.exit(3))
for game in civicgames.GAMES.values():
    match = civicgames.Match.start(game, 4, seed=1)
    while match.to_act:
        match = match.play(move := match.default_action(match.to_act[0]))
        game.why_illegal(match.state, move)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_game_with_no_words_gets_plain_ones():
    match = Match.start(long_game, 2).play(long_game.Add(0, 3))
    plain = Narrator(long_game, match.view(1), ["Ann", "Bob"], language="de")
    assert plain.title == "Long Count"
    assert plain.how_to_play().startswith("Wenn du dran bist")
    assert plain.prompt(match.view(1)) == "Wähle einen Zug."
    assert plain.explain(match.view(1), long_game.Add(1, 2)) == "Add: amount 2."
    assert (plain.headline(match.events), plain.headline([])) == ("Added: Ann.", "")


def test_json_where_a_value_belongs_is_an_error_of_ours():
    action = MATCH.legal_actions(MATCH.to_act[0])[0]
    event = MATCH.play(action).events[0]
    for call in (
        lambda: narrator().sentence(to_data(event)),
        lambda: narrator().headline([to_data(event)]),
        lambda: narrator().label(to_data(action)),
        lambda: narrator().prompt(to_data(MATCH.view(0))),
        lambda: narrator().refusal(to_data(too_early())),
        lambda: narrator().explain(MATCH.view(IDLE), action),
    ):
        with pytest.raises(SetupError):
            call()


def test_a_view_of_another_game_is_refused():
    foreign = Match.start(ontheboard, 3).view(0)
    for call in (
        lambda: Narrator(deckmocracy, foreign),
        lambda: Narrator(deckmocracy, Match.start(deckmocracy, 3).view(0)).prompt(foreign),
        lambda: talk.debated(deckmocracy, foreign),
        lambda: talk.debated(deckmocracy, Match.start(deckmocracy, 3)),
    ):
        with pytest.raises(SetupError, match="a view of deckmocracy"):
            call()


def test_several_moves_are_played_all_or_none():
    start = stepped = Match.start(ontheboard, 3, seed=1)
    for _ in range(3):
        stepped = stepped.play(stepped.legal_actions(0)[0])
    moves = stepped.actions
    assert start.play_all(moves, seen=start.cursor) == stepped
    assert start.play_all([]) is start
    anothers = start.legal_actions(1)[0]
    for form, code in [([*moves, anothers], "not-your-seat"), ([moves[0], "x"], "not-an-action")]:
        with pytest.raises(IllegalAction) as error:
            start.play_all(form)
        assert error.value.refusal.code == code
    with pytest.raises(IllegalAction, match="moved since"):
        stepped.play_all(moves, seen=start.cursor)
