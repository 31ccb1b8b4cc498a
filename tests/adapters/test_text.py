"""The text environment: its turns, rewards and secrets, TextArena, and the fine-tuning example."""

import json
import pickle
import re
import subprocess
import sys
from copy import deepcopy
from random import Random

import pytest
from jsonschema import validate

from civicgames import GAMES, SetupError, eupg, talk
from civicgames.adapters import text
from civicgames.bots import CutShort, HeuristicBot, LanguageBot, Prompter
from civicgames.hosting import Player, Table
from civicgames.testing.twinning import twin_steps
from tests.docs import town_meeting
from tests.support import ROOT, code_blocks, every_game


def first(prompt):
    return "MOVE: 1" if "MOVE:" in prompt else "PASS"


def dealer(prompt):
    """Accepts the pacts of seat 0 alone, and offers the next seat one."""
    if "MOVE:" in prompt or "was refused" in prompt:
        return first(prompt)
    me = int(re.search(r"You are P(\d)", prompt)[1])
    if pact := re.search(rf"Pact (\d+), waiting for P{me}: Seat (\d)", prompt):
        return f"ACCEPT {pact[1]}" if pact[2] == "0" else "PASS"
    other = (me + 1) % 3
    return f"WHISPER P{other}: Deal?\nOFFER P{other}: P{other} YES P{me}"


def played(env, policy, players=3, seed=1, most=10**6):
    """Each turn's seat, prompt and match."""
    env.reset(num_players=players, seed=seed)
    turns, done = [], False
    while not done and len(turns) < most:
        seat, prompt = env.get_observation()
        turns.append((seat, prompt, env.match))
        done, _ = env.step(policy(prompt))
    return turns


def talking(**options):
    env = text.env("eupg", **options)
    played(env, first, most=3)
    assert env.task == "talk"
    return env


@pytest.mark.parametrize("game", ["eupg", town_meeting])
def test_an_episode_pays_every_seat_and_a_seed_repeats_it(game):
    wins, scores = text.env(game), text.env(game, reward="score")
    assert played(wins, first) == played(scores, first)
    outcome, (rewards, info) = wins.match.outcome, wins.close()
    assert sum(rewards.values()) == pytest.approx(1)
    assert [it["won"] for it in info.values()] == [seat in outcome.winners for seat in range(3)]
    assert scores.close()[0] == dict(enumerate(outcome.scores))


def test_an_unreadable_move_is_asked_for_again_and_then_ends_the_episode():
    env = text.env("keepit", retries=1)
    env.reset(3, seed=1)
    seat, prompt = env.get_observation()
    assert env.step("MOVE: 99") == (
        False,
        {"seat": seat, "task": "move", "refusal": "no-such-move"},
    )
    assert "was refused" in env.get_observation()[1].removeprefix(prompt)
    assert env.close()[0] is None
    assert env.step(CutShort("MOVE: 1"))[0]
    rewards, info = env.close()
    assert rewards == {it: -(it == seat) for it in range(3)}
    assert [it for it in info if info[it]["invalid_move"]] == [seat]
    with pytest.raises(SetupError, match="reset"):
        env.step("MOVE: 1")
    env.reset(3, seed=1)
    assert (env.get_observation(), env.close()[0]) == ((seat, prompt), None)


def test_unreadable_talk_is_silence():
    env = text.env("eupg", retries=0)
    played(env, lambda prompt: "MOVE: 1")
    assert env.match.outcome
    assert not env.match.conversation(0).remarks


def test_seats_speak_answer_and_move_as_the_computers_at_a_table_do():
    env, asked = text.env("eupg"), []
    turns = played(env, dealer)
    bot = LanguageBot(lambda prompt: asked.append(prompt) or dealer(prompt))
    seated = [Player(f"Seat {seat}", bot="model") for seat in range(3)]
    table, order = Table.start(eupg, seated, seed=1, bots={"model": bot}), Random("order of talk 1")
    while later := table.advance(order):
        table = later
    assert [it.partition("## Your task")[0] for it in asked] == [
        prompt.partition("## Your task")[0] for _, prompt, _ in turns
    ]
    heard = [env.match.conversation(seat) for seat in range(3)]
    assert heard == [table.match.conversation(seat) for seat in range(3)]
    remarks = {type(said.remark) for each in heard for said in each.remarks}
    assert remarks == {talk.Message, talk.Pact, talk.Accept, talk.Decline}


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=[pytest.mark.slow] * (it != "eupg")) for it in GAMES]
)
def test_a_prompt_is_the_same_in_a_twin_game_without_the_whispers_of_others(name):
    def whisperer(prompt):
        me = int(re.search(r"You are P(\d)", prompt)[1])
        return "MOVE: 1" if "MOVE:" in prompt else f"WHISPER P{(me + 1) % 4}: From {me}"

    env = text.env(name, talk_rounds=1)
    turns = played(env, whisperer, players=4, most=90)
    differed = False
    for seat, prompt, match in turns[:: len(turns) // 9]:
        *_, hidden = twin_steps(match, seat, Random(1))
        if hidden.step < match.step:
            continue
        differed |= (hidden.state.setup, hidden.actions) != (match.state.setup, match.actions)
        twin = hidden.at(0)
        for step in range(match.step + 1):
            for said in match.conversation(seat).remarks:
                twin = twin.say(said.remark) if said.step == step else twin
            twin = twin.play_all(hidden.actions[step : step + 1]) if step < match.step else twin
        prompter = Prompter(match.game, twin.view(seat, recall=True), twin.conversation(seat))
        if "MOVE:" in prompt:
            assert prompt == prompter.for_move(twin.legal_actions(seat))
        else:
            assert prompt == prompter.for_talk()
    assert differed


def test_a_whispered_pact_and_a_note_change_nothing_for_a_third_seat():
    def plotter(prompt):
        if "You are P1" in prompt or "MOVE:" in prompt or "was refused" in prompt:
            return first(prompt)
        if "ACCEPT #" in prompt:
            return "NOTE: Fool P1\nACCEPT 1"
        return "OFFER P2: P2 YES C1" if "You are P0" in prompt else "WHISPER P0: Psst"

    env = text.env("eupg")
    quiet, plotting = played(text.env("eupg"), first), played(env, plotter)
    assert env.match.conversation(0).promises
    assert {seat for seat, prompt, _ in plotting if "Fool P1" in prompt} == {2}
    assert [it[1] for it in quiet if it[0] == 1] == [it[1] for it in plotting if it[0] == 1]


def test_a_copy_goes_on_alike_and_a_reply_that_fits_the_schema_is_taken():
    env, reply = talking(language="pl"), {"reasoning": "", "note": "", "talk": ["SAY: Cześć"]}
    validate(reply, env.schema)
    copies = [env, deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert [it.step(json.dumps(reply))[1]["refusal"] for it in copies] == [None] * 3
    (observation,) = {it.get_observation() for it in copies}
    assert "Twoje zadanie" in observation[1]
    assert "Cześć" in observation[1]


@pytest.mark.parametrize(
    "options", [{"language": "fr"}, {"talk_rounds": -1}, {"reward": "x"}, {"retries": 0.5}], ids=str
)
def test_a_bad_option_is_refused_at_once(options):
    with pytest.raises(SetupError):
        text.env("eupg", **options)


def test_it_needs_a_reset_and_a_reply_that_is_text():
    env = text.env("eupg")
    for use in (env.get_observation, env.close, lambda: env.step("1")):
        with pytest.raises(SetupError, match="reset"):
            use()
    with pytest.raises(SetupError, match="must be text"):
        talking().step(None)


@pytest.mark.slow
@every_game
def test_textarena_makes_and_wraps_it(game):
    import textarena

    def policy(prompt):
        if env.task != "move":
            return "SAY: Hello"
        seat = env.match.to_act[0]
        view, actions = env.match.view(seat, recall=True), env.match.legal_actions(seat)
        return str(1 + actions.index(HeuristicBot().choose(game, view, actions, rng)))

    textarena.register(f"{game.NAME}-v0", "civicgames.adapters.text:env", name=game.NAME)
    made, rng = textarena.make(f"{game.NAME}-v0", talk_rounds=1), Random(0)
    env = textarena.wrappers.ClipCharactersActionWrapper(made, 1000)
    played(env, policy)
    rewards, info = env.close()
    assert env.match.outcome
    assert (env.env_id, list(rewards), list(info)) == (f"{game.NAME}-v0", [0, 1, 2], [0, 1, 2])


@pytest.mark.slow
def test_the_guide_registers_it_with_textarena():
    scope = {}
    exec(*code_blocks(ROOT / "docs" / "text-environment.md", "py"), scope)
    assert "If You Can Keep It" in scope["env"].get_observation()[1]


@pytest.mark.slow
@every_game
def test_the_example_writes_games_for_fine_tuning(game, tmp_path):
    script, file = ROOT / "docs/examples/training/demonstrations.py", tmp_path / "turns.jsonl"
    arguments = [game.NAME, file, "--games", "1", "--players", "3"]
    subprocess.run([sys.executable, script, *arguments], check=True)
    turns = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    replies = {re.match(r"\w+", turn["messages"][1]["content"])[0] for turn in turns}
    assert replies >= ({"MOVE", "OFFER"} if hasattr(game, "PLEDGES") else {"MOVE"})
    assert sum({turn["seat"]: turn["reward"] for turn in turns}.values()) == pytest.approx(1)
