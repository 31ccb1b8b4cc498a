"""Pictures and words: users' text stays text, and a page holds only what its seat saw."""

from html.parser import HTMLParser
from random import Random

import attrs
import pytest

from civicgames import Match, Narrator, SetupError, to_html, to_text
from civicgames.core.base.annotations import Prose, fields_of
from civicgames.testing.twinning import twin_steps
from tests.support import every_game, finished, steps

pytestmark = every_game

HOSTILE = "<script>\"'&\x1b[2J\u202e<img src=x onerror=y>"
NAMES = [f"{name}{HOSTILE}" for name in ("Ann", "Bob", "Cy", "Di")]
TAGS = "html head meta title body main article nav a h1 h3 div style section p span table tr th td"
TAGS += " strong ul li"


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def hostile(value):
    """The pack with markup and terminal escapes in all its text."""
    if isinstance(value, tuple):
        return tuple(map(hostile, value))
    if not attrs.has(type(value)):
        return value
    changes = {}
    for field in fields_of(type(value)):
        item = getattr(value, field.name)
        changes[field.name] = item + HOSTILE if field.type == Prose else hostile(item)
    return attrs.evolve(value, **changes)


def test_names_and_card_text_stay_text(game):
    plain = finished(game)
    match = Match.start(game, 4, deal=plain.state.setup.deal, pack=hostile(game.default_pack()))
    for action in plain.actions:
        match = match.play(action)
    pages = [to_html(moment.view(0), NAMES) for moment in steps(match)]
    for page in [*pages, match.at(min(match.step, 40)).to_html(0, NAMES)]:
        markup = Markup(page)
        assert markup.tags <= {*TAGS.split(), "svg", "path", "text"}
        assert not {"src", "onerror"} & markup.attributes
        assert "<script>" in markup.text
    for moment in steps(match):
        text = to_text(moment.view(0), NAMES)
        assert "Ann<script>" in text
        assert not {"\x1b", "\u202e"} & set(text)


def test_correcting_text_keeps_the_digest(game):
    pack = game.default_pack()
    assert hostile(pack) != pack
    assert hostile(pack).digest == pack.digest != game.random_pack(Random(0)).digest


def test_every_view_draws_with_any_pack(game):
    for players in (game.PLAYERS[0], game.PLAYERS[-1]):
        for moment in steps(finished(game, players, varied=True), 6):
            for seat in (None, players - 1):
                assert "Seat 0" in str(moment.view(seat))
                assert moment.view(seat)._repr_html_() == to_html(moment.view(seat))


def test_outcomes_and_matches_draw_themselves_and_states_do_not(game):
    match = finished(game)
    assert "Game over" in match.outcome._repr_html_()
    assert match._repr_html_() == to_html(match.view(None))
    for secret in (match.state, match):
        with pytest.raises(SetupError, match="Only a view"):
            to_html(secret)


def test_a_page_and_a_cursor_are_the_same_whatever_the_secrets(game):
    changed = 0
    for step, seat in [(2, None), (3, 0), (9, 1), (40, 2)]:
        match = finished(game)
        match = match.at(min(step, match.step))
        *_, twin = twin_steps(match, seat, Random(step))
        changed += twin != match
        assert twin.to_html(seat) == match.to_html(seat)
        assert twin.cursor == match.cursor
    assert changed


def test_sentences_use_the_players_own_names(game):
    match = finished(game)
    narrator = Narrator(game, match.view(None), ["Ann", "Bob", "Cy", "Di"])
    story = " ".join(map(narrator.sentence, match.events))
    assert all(name in story for name in ("Ann", "Bob", "Cy", "Di"))
    assert "Seat" not in story
    assert max(len(narrator.label(action)) for action in match.actions) <= 120
    with pytest.raises(SetupError, match="each of the 4 seats"):
        Narrator(game, match.view(None), ["Ann"])
