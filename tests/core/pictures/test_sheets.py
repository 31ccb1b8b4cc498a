"""A pack as a sheet of cards."""

from html import escape

import pytest
from attrs import evolve

from civicgames import core, deckmocracy, eupg, keepit, ontheboard, to_html, to_text
from civicgames.core.cards import card_lists
from civicgames.core.words.cards import reworded
from tests.core.shapes import Pack, Skip, Tile, Wait
from tests.docs import town_meeting
from tests.support import every_game


def listed(pack, **options):
    return " ".join(to_text(pack, **options).split())


def cards_of(pack):
    return [card for cards in card_lists(type(pack)) for card in getattr(pack, cards)]


@every_game
def test_a_sheet_has_the_credit_and_all_the_text_of_every_card(game):
    pack = game.default_pack()
    html, text = to_html(pack), listed(pack)
    assert pack._repr_html_() == html
    assert html.count('class="corner"') >= len(cards_of(pack))
    texts = []
    reworded(pack, lambda each: texts.append(each) or each)
    cards = [*cards_of(pack), *([pack.scenario] if game is eupg else [])]
    notes = {card.source_note for card in cards}
    for each in set(texts) - notes:
        assert all(escape(line) in html for line in each.splitlines())
        assert each.split()[0] in text
    assert escape(pack.credit) in html


@pytest.mark.parametrize("game", [deckmocracy, eupg, keepit, ontheboard, town_meeting])
def test_a_cards_text_stays_text(game):
    pack = reworded(game.default_pack(), lambda each: "<img src=x>{0}\x1b[2J")
    for language in ("en", "de"):
        assert "<img" not in to_html(pack, language=language)
        assert "<img src=x>{0}\\x1b" in to_text(pack, language=language)


@pytest.mark.parametrize(
    ("game", "face"),
    [
        (deckmocracy, "◆ Education [1] - Red"),
        (deckmocracy, "Tolerance ◆ 1 Education"),
        (eupg, "Tradition Use it for one of these: Against Action Plan #4 For Action Plan #1"),
        (keepit, "Reading 2: Every hand is open"),
        (keepit, "It contradicts: Freedom of Speech."),
        (ontheboard, "From the top down: 9, 8, 7"),
        (ontheboard, "Parties in favour: ◆ Socialists ★ Liberals ⚑"),
        (ontheboard, "If defeated: Retention of Telecom Records: 3 points"),
        (town_meeting, "Projects Park Points: 2"),
    ],
)
def test_a_card_says_what_play_needs(game, face):
    assert face in listed(game.default_pack())


def test_a_law_that_someone_wrote_or_changed_gives_its_effects():
    shipped = keepit.default_pack()
    changed = evolve(shipped.laws[0], effects=[keepit.effects.Entrenched()])
    own = keepit.Law(id="a", name="A", effects=[keepit.effects.Actions(4)])
    text = listed(evolve(shipped, laws=[changed, own, keepit.Law(id="b", name="B")]))
    for rule in ("cannot be flipped", "up to 4 actions", "can be accused"):
        assert rule in text


def test_any_games_fields_are_put_in_words():
    first = Tile(id="a", name="First", size="very-small", flag=True, effects=[Wait(), Skip(2)])
    second = Tile(id="b", name="Second", after="a", needs=core.Threshold("2/3"))
    text = listed(Pack(width=1, credit="By us.", tiles=[first, second]))
    for words in (
        "Shapes By us. Width 1 Tiles First Size: Very small",
        "Flag: Yes",
        "Effects: Wait, Skip (Squares: 2)",
        "Needs: more than 2/3 of those entitled",
        "After: First",
    ):
        assert words in text


def test_a_sheet_is_in_the_readers_language():
    assert "Parteien, von links nach rechts" in to_html(ontheboard.default_pack(), language="de")
    assert "Czerwony" in listed(deckmocracy.default_pack(), language="pl")
