"""All that a player of any game reads, in whole games."""

from enum import Enum
from random import Random

import pytest
from attrs import asdict

from civicgames import GAMES, LANGUAGES, Match, Narrator, to_data, to_html, to_text
from tests.locale.pseudo import NAMES, english_in, pseudo, visible
from tests.support import DEEP, play_on, steps

pytestmark = pytest.mark.parametrize(
    "game", [name for name in GAMES if hasattr(GAMES[name], "WORDS")], indirect=True
)
SEEDS = range(40 if DEEP else 4)


def played(game, seed):
    """A whole game with the shipped cards; with an odd seed, under generated rules."""
    rng = Random(seed)
    players = 4 if seed == 0 else rng.choice(game.PLAYERS)
    rules = game.random_rules(players, game.default_pack(), rng) if seed % 2 else None
    return play_on(Match.start(game, players, seed=seed, rules=rules), seed=seed)


def wrong_moves(match, rng):
    setup = match.state.setup
    seat = rng.choice([*match.to_act, rng.randrange(setup.players)])
    every = match.game.all_actions(setup.players, setup.rules, setup.pack, seat)
    tried = [match.game.why_illegal(match.state, rng.choice(every)) for _ in range(12)]
    return filter(None, tried)


def everything_read(match, language, moments):
    game, rng = match.game, Random(0)
    names = NAMES[: match.state.setup.players]
    narrator = Narrator(game, match.view(None), names, language=language)
    yield from (narrator.title, narrator.how_to_play(), *narrator.captions.values())
    yield from map(narrator.sentence, match.events)
    yield narrator.verdict(match.outcome)
    for moment in steps(match, moments):
        seat = moment.to_act[0] if moment.to_act else 0
        view = moment.view(seat)
        yield from (narrator.prompt(view), narrator.prompt(moment.view(None)))
        yield to_text(view, names, language=language)
        yield visible(to_html(moment.view(None), names, language=language))
        for action in moment.legal_actions(seat):
            yield from (narrator.label(action), narrator.label(action, view))
            yield narrator.explain(view, action)
        yield from map(narrator.refusal, wrong_moves(moment, rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_english_is_left_in_a_pseudo_language(game, seed):
    match = played(game, seed)
    agreed = {
        word for text in free_text(to_data(match.state.setup.rules)) for word in english_in(text)
    }
    for text in everything_read(match, pseudo(), 15):
        assert set(english_in(text)) <= agreed, text


def free_text(rules):
    """What the table typed in itself, which is nobody's to translate."""
    if isinstance(rules, dict):
        yield rules.get("forfeit") or ""
        rules = list(rules.values())
    for part in rules if isinstance(rules, list) else ():
        yield from free_text(part)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_whole_in_every_language(game, language):
    for text in everything_read(played(game, 0), language, 6):
        assert type(text) is str
        assert text.strip()
        assert not any(fault in text for fault in ("{", "}", ".,", " .", "None)")), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_seats_moves_have_different_labels(game, language):
    match = played(game, 1)
    narrator = Narrator(
        game, match.view(None), ["Ana"] * match.state.setup.players, language=language
    )
    for moment in steps(match, 25):
        for seat in moment.to_act[:1]:
            view, actions = moment.view(seat), moment.legal_actions(seat)
            assert len({narrator.label(action, view) for action in actions}) == len(actions)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translated_pack_has_the_same_ids_and_digest(game, language):
    view = game.view(game.new_game(4, seed=0), None)
    pack = Narrator(game, view, language=language).pack
    assert (pack.id, pack.digest) == (view.pack.id, view.pack.digest)
    assert pack != view.pack


@pytest.mark.parametrize("seed", SEEDS)
def test_every_code_is_listed_and_every_reason_has_words(game, seed):
    match, rng = played(game, seed), Random(seed)
    codes = {refusal.code for moment in steps(match, 15) for refusal in wrong_moves(moment, rng)}
    assert codes <= set(game.REFUSALS)
    assert match.outcome.reason in game.REASONS
    assert {f"reason.{reason}" for reason in game.REASONS} <= game.WORDS.captions.keys()


def test_a_move_written_with_plain_strings_has_the_same_words(game):
    match = played(game, 0)
    for step, action in enumerate(match.actions):
        view = match.at(step).view(action.seat)
        fields = asdict(action, recurse=False).items()
        plain = type(action)(**{k: v.value if isinstance(v, Enum) else v for k, v in fields})
        narrator = Narrator(game, view)
        assert narrator.label(plain, view) == narrator.label(action, view)
        assert narrator.explain(view, plain) == narrator.explain(view, action)
