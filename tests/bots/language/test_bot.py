"""`LanguageBot` with scripted models, in a plain loop and in experiments."""

import asyncio
import re
from random import Random

import pytest

from civicgames import Match, SetupError, eupg, keepit, ontheboard, to_data
from civicgames.bots import CutShort, HeuristicBot, LanguageBot
from civicgames.research import Results, SimulationError, simulate
from tests.docs import town_meeting
from tests.support import every_game, finished, steps


def dealer(prompt):
    """Makes the first move, accepts what it can, and otherwise offers the next seat a pact."""
    if "MOVE:" in prompt:
        return "Let me see.\n**MOVE:** 1"
    me = int(re.search(r"You are P(\d)", prompt)[1])
    if "was refused" in prompt:
        return "SAY: Never mind."
    if pact := re.search(rf"Pact (\d+), waiting for P{me}:", prompt):
        return f"ACCEPT {pact[1]}"
    other = (me + 1) % 3
    return f"WHISPER P{other}: Deal?\nOFFER P{other}: P{me} YES C1, P{other} YES C1"


async def slow_dealer(prompt):
    await asyncio.sleep(0)
    return dealer(prompt)


def turn(match):
    seat = match.to_act[0]
    return match.game, match.view(seat, recall=True), match.legal_actions(seat), Random(0)


def scripted(*replies):
    remaining = iter(replies)
    return lambda prompt: next(remaining)


@pytest.fixture
def match():
    return Match.start(keepit, 3, seed=1)


@pytest.fixture
def forced():
    return next(it for it in steps(finished(ontheboard), 999) if len(turn(it)[2]) == 1)


def test_a_refused_reply_is_asked_for_again_with_the_refusal(match):
    bot = LanguageBot(scripted("MOVE: 99", "MOVE: 2"))
    assert bot.choose(*turn(match)) == turn(match)[2][1]
    notes = bot.notes()
    first, second = notes["transcript"]
    assert (first["reply"], first["refusal"], second["refusal"]) == (
        "MOVE: 99",
        "no-such-move",
        None,
    )
    assert "The moves are numbered from 1" in second["prompt"].removeprefix(first["prompt"])
    assert notes["moves"] == {"skipped": 0, "asked": 1, "replies": 2, "usable": 1, "fallbacks": 0}
    assert bot.for_game(0).notes()["moves"]["asked"] == 0


def test_it_falls_back_to_the_default_move_and_to_silence(match):
    bot, seat = LanguageBot(lambda prompt: "Hm.", retries=1, transcript=False), match.to_act[0]
    assert bot.choose(*turn(match)) == match.default_action(seat) != turn(match)[2][0]
    assert bot.speak(*turn(match)[:2], match.conversation(seat), Random(0)) == ()
    counts = {"skipped": 0, "asked": 1, "replies": 2, "usable": 0, "fallbacks": 1}
    assert bot.notes() == {"moves": counts, "talk": counts, "transcript": []}


def test_only_the_last_move_counts_as_a_fallback(match, forced):
    bot, marks = LanguageBot(scripted("?", "?", CutShort("MOVE: 1"), "2"), retries=0), []
    for position in (match, forced, match, match, match):
        bot.choose(*turn(position))
        marks.append(bot.fell_back())
    assert marks == [True, False, True, True, False]


def test_a_private_note_lasts_until_the_next_and_is_one_seats_alone(match):
    replies = "NOTE: Ben ⟧ lies\n1", "1", "NOTE: refused\n?", "NOTE: Cem too\n1", "PASS", "1"
    bot, other = LanguageBot(scripted(*replies)), (match.to_act[0] + 1) % 3
    for _ in range(3):
        bot.choose(*turn(match))
    bot.speak(keepit, match.view(other, recall=True), match.conversation(other))
    bot.choose(*turn(match))
    prompts = [entry["prompt"] for entry in bot.notes()["transcript"]]
    notes = [re.findall(r"Your private note\n  ⟦(.*)⟧", prompt) for prompt in prompts]
    assert notes == [[], *[["Ben ] lies"]] * 3, [], ["Cem too"]]


def test_with_a_schema_the_model_is_given_it_and_asked_for_json(match):
    def ask(prompt, schema):
        assert "JSON" in prompt
        assert "MOVE:" not in prompt
        return f'{{"move": {schema["properties"]["move"]["enum"][-1]}}}'

    assert LanguageBot(ask, schema=True).choose(*turn(match)) == turn(match)[2][-1]


def test_a_transcript_joins_the_moves_and_the_promises():
    results = simulate(eupg, [LanguageBot(dealer)] * 3, 1, progress=False)
    match = results.match(0)
    entries = [it for seat in range(3) for it in results.notes(0, seat=seat)["transcript"]]
    moves = {it["step"]: it["move"] for it in entries if it["task"] == "moves"}
    assert len(moves) > 2
    assert moves == {step: to_data(match.actions[step - 1]) for step in moves}
    spoken = {said.step for seat in range(3) for said in match.conversation(seat).remarks}
    assert spoken == {it["step"] for it in entries if it["task"] == "talk"}


def test_the_model_is_not_asked_for_an_only_move_or_by_a_bot_that_does_not_talk(forced):
    bot = LanguageBot(scripted(), talks=False)
    assert (bot.choose(*turn(forced)),) == turn(forced)[2]
    assert bot.speak(*turn(forced)[:2], forced.conversation(forced.to_act[0]), Random(0)) == ()
    assert bot.notes()["moves"]["skipped"] == 1


def test_with_an_async_model_even_an_only_move_is_awaited(match, forced):
    assert asyncio.run(LanguageBot(slow_dealer).choose(*turn(forced))) == turn(forced)[2][0]
    wrapped = LanguageBot(lambda prompt: slow_dealer(prompt))
    assert asyncio.run(wrapped.choose(*turn(match))) == turn(match)[2][0]


@pytest.mark.parametrize("error", [ConnectionError, StopIteration])
def test_what_the_model_raises_is_passed_on(match, error):
    def ask(prompt):
        raise error("It is down.")

    with pytest.raises(error):
        LanguageBot(ask).choose(*turn(match))


def test_an_async_failure_stops_an_experiment():
    async def ask(prompt):
        raise ConnectionError("It is down.")

    with pytest.raises(SimulationError, match="ConnectionError: It is down"):
        simulate(eupg, [LanguageBot(ask)] * 3, 1, progress=False)


@pytest.mark.parametrize(
    "options",
    [
        *({"ask": "gpt"}, {"language": "fr"}, {"retries": -1}, {"limit": 1.5}),
        *({"instructions": None}, {"names": "Ana"}),
    ],
    ids=str,
)
def test_a_bad_option_is_refused_at_once(options):
    with pytest.raises(SetupError):
        LanguageBot(**{"ask": dealer} | options)


@every_game
def test_it_plays_a_whole_game_with_no_fallback(game):
    bots = [LanguageBot(dealer), HeuristicBot(), HeuristicBot()]
    notes = simulate(game, bots, 1, talk_rounds=1, progress=False).notes(0, seat=0)
    assert notes["moves"]["usable"] == notes["moves"]["replies"] > 0
    assert notes["talk"]["fallbacks"] == 0


def test_it_plays_a_game_from_outside_the_package():
    results = simulate(town_meeting, [LanguageBot(dealer)] * 3, 1, progress=False)
    assert results.notes(0, seat=0)["moves"]["usable"] > 0


def test_async_models_in_workers_make_the_same_pacts_and_are_saved(tmp_path):
    plain = simulate(eupg, [LanguageBot(dealer)] * 3, 2, progress=False)
    bots = [LanguageBot(slow_dealer)] * 3
    bots[0].name = "LanguageBot"
    spread = simulate(eupg, bots, 2, workers=2, checkpoint=tmp_path / "kept", progress=False)
    spread.save(tmp_path / "results")
    loaded = Results.load(tmp_path / "results")
    for index in range(2):
        assert loaded.match(index) == plain.match(index)
        assert loaded.notes(index, seat=1) == plain.notes(index, seat=1)
    promises = [it for index in range(2) for it in plain.match(index).conversation(0).promises]
    assert any(len(promise.parties) == 2 for promise in promises)
