"""With a checkpoint, nothing that a bot was asked is asked again. What dies is a real process."""

import asyncio
import os
import signal
import stat
import subprocess
import sys
import threading
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from civicgames import Match, deckmocracy, eupg, ontheboard, talk
from civicgames.bots import CutShort, LanguageBot, NegotiatorBot, RandomBot, ask_once
from civicgames.research import SimulationError, simulate
from tests.research.test_files import everything
from tests.support import ROOT


class Model:
    """Notes each call in a file, which any process can add to. One call may go wrong instead."""

    def __init__(self, log, trouble=None, at=0):
        self.log, self.trouble, self.at = log, trouble, at

    def __call__(self, prompt):
        number = zlib.crc32(prompt.encode())
        if self.trouble and len(calls(self.log)) >= self.at and self.is_first_to_fail():
            self.trouble()
        with open(self.log, "a") as file:
            print(number, file=file)
        answer = "MOVE: 1" if "MOVE" in prompt else "SAY: Hello."
        return ["Hm.", CutShort("MOVE: 2"), f"NOTE: {number}\n{answer}", answer][number % 4]

    def is_first_to_fail(self):
        try:
            Path(f"{self.log}.failed").touch(exist_ok=False)
        except FileExistsError:
            return False
        return True


class SlowModel(Model):
    """It charges for a call as soon as it is asked, and answers later."""

    async def __call__(self, prompt):
        reply = super().__call__(prompt)
        await asyncio.sleep(0.005)
        return reply


def calls(log):
    return Path(log).read_text().split() if os.path.exists(log) else []


def run(model, count=2, **options):
    bot = LanguageBot(model, retries=1)
    bot.name = "model"
    bots = [bot, NegotiatorBot(), bot]
    return simulate(eupg, bots, count, talk_rounds=1, progress=False, **options)


def time_out():
    raise TimeoutError


def interrupt():
    raise KeyboardInterrupt


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    log = tmp_path_factory.mktemp("unbroken") / "log"
    results = run(Model(log))
    entries = [entry for seat in (0, 2) for entry in results.notes(0, seat)["transcript"]]
    assert {None, "cut-short"} < {entry["refusal"] for entry in entries}
    return everything(results), Counter(calls(log))


def assert_goes_on(model, folder, unbroken, **options):
    assert 0 < len(calls(folder / "log")) < unbroken[1].total()
    results = run(model(folder / "log"), checkpoint=folder / "run", **options)
    assert (everything(results), Counter(calls(folder / "log"))) == unbroken
    assert not (folder / "run.unfinished").exists()


@pytest.mark.parametrize("model", [Model, SlowModel])
def test_a_run_that_fails_at_every_call_in_turn_pays_for_each_once(model, unbroken, tmp_path):
    """So it also fails between a reply and its retry, and between two remarks."""
    for at in range(1, 9):
        with pytest.raises(SimulationError, match="TimeoutError"):
            run(model(tmp_path / "log", time_out, at), checkpoint=tmp_path / "run")
        (tmp_path / "log.failed").unlink()
    assert_goes_on(model, tmp_path, unbroken)


@pytest.mark.parametrize("model", [Model, SlowModel])
def test_after_an_interrupt(model, unbroken, tmp_path):
    with pytest.warns(UserWarning, match="Interrupted"):
        run(model(tmp_path / "log", interrupt, 9), checkpoint=tmp_path / "run")
    assert_goes_on(model, tmp_path, unbroken)


@pytest.mark.parametrize("model", [Model, SlowModel])
@pytest.mark.parametrize("means", ["workers", "threads"])
def test_a_failure_in_one_worker_loses_no_reply_of_another(model, means, unbroken, tmp_path):
    with ThreadPoolExecutor(2) as threads:
        options = {"workers": 2} if means == "workers" else {"executor": threads}
        with pytest.raises(SimulationError, match="TimeoutError"):
            run(model(tmp_path / "log", time_out, 9), checkpoint=tmp_path / "run", **options)
    assert_goes_on(model, tmp_path, unbroken)


def test_after_a_worker_is_killed(unbroken, tmp_path):
    def go(model):
        return run(model, 1, checkpoint=tmp_path / "run", workers=2)

    with pytest.raises(SimulationError, match="A worker process died"):
        go(Model(tmp_path / "log", kill, 9))
    assert_goes_on(Model, tmp_path, unbroken, workers=2)


SCRIPT = """
import os, signal, sys
from tests.research.test_paying import SlowModel, run

folder, sent, workers = sys.argv[1], getattr(signal, sys.argv[2]), int(sys.argv[3])
signal.signal(signal.SIGINT, signal.default_int_handler)
parent = os.getpid()
model = SlowModel(f"{folder}/log", lambda: os.kill(parent, sent), 9)
concurrency = 1 if sent == signal.SIGKILL else 8
run(model, checkpoint=f"{folder}/run", workers=workers, concurrency=concurrency)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("sent", "workers"), [("SIGKILL", 1), ("SIGINT", 1), ("SIGINT", 2)])
def test_after_a_real_signal(sent, workers, unbroken, tmp_path):
    command = [sys.executable, "-c", SCRIPT, tmp_path, sent, str(workers)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300)
    assert done.returncode == (-signal.SIGKILL if sent == "SIGKILL" else 0), done.stderr
    assert_goes_on(SlowModel, tmp_path, unbroken)


def fail_early(folder):
    with pytest.raises(SimulationError):
        run(Model(folder / "log", time_out, 6), checkpoint=folder / "run")
    return folder / "run.unfinished" / "0.jsonl"


def test_a_half_written_line_is_cut_off_and_a_damaged_one_is_named(unbroken, tmp_path):
    journal = fail_early(tmp_path)
    whole = journal.read_bytes()
    journal.write_bytes(whole + b'{"turn":99}\n')
    with pytest.raises(SimulationError, match=r"the checkpoint failed.*0\.jsonl is damaged"):
        run(Model(tmp_path / "log"), checkpoint=tmp_path / "run")
    journal.write_bytes(whole + b'{"turn":')
    (tmp_path / "log.failed").unlink()
    with pytest.raises(SimulationError, match="TimeoutError"):
        run(Model(tmp_path / "log", time_out, 8), checkpoint=tmp_path / "run")
    assert_goes_on(Model, tmp_path, unbroken)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_its_owner_can_read_an_unfinished_game(tmp_path):
    journal = fail_early(tmp_path)
    assert [stat.S_IMODE(it.stat().st_mode) for it in (journal, journal.parent)] == [0o600, 0o700]


def test_a_new_checkpoint_takes_no_reply_of_a_deleted_one(tmp_path):
    fail_early(tmp_path)
    (tmp_path / "run").unlink()
    results = run(lambda prompt: "MOVE: 1", 1, checkpoint=tmp_path / "run")
    assert {entry["reply"] for entry in results.notes(0, 0)["transcript"]} == {"MOVE: 1"}


def test_what_a_broken_client_returned_is_not_kept(unbroken, tmp_path):
    def go(client):
        return run(lambda prompt: client(prompt), checkpoint=tmp_path / "run")

    with pytest.raises(SimulationError, match="must be text"):
        go(lambda prompt: None)
    assert everything(go(Model(tmp_path / "log"))) == unbroken[0]


class Costly:
    """A bot of one's own with no memory, whose every call costs money. It draws much luck."""

    def __init__(self, fails_at=None):
        self._fails, self._calls = fails_at, []

    name = "Costly"

    def _pay(self):
        if len(self._calls) == self._fails:
            raise TimeoutError
        self._calls.append(1)

    def speak(self, game, view, conversation, rng):
        self._pay()
        return talk.Message(view.seat, f"{rng.gauss():.3f}")

    def choose(self, game, view, actions, rng, conversation):
        self._pay()
        return rng.choices(actions, k=100)[0]


@pytest.mark.filterwarnings("ignore:The bot .* changed")
def test_a_bot_with_no_memory_is_not_called_again_and_keeps_its_luck(tmp_path):
    def go(bot, **options):
        return simulate(ontheboard, [bot, RandomBot(), bot], 1, talk_rounds=1, **options)

    whole, first, second = Costly(), Costly(45), Costly()
    expected = everything(go(whole))
    with pytest.raises(SimulationError):
        go(first, checkpoint=tmp_path / "run")
    assert everything(go(second, checkpoint=tmp_path / "run")) == expected
    assert len(first._calls) + len(second._calls) == len(whole._calls)


class Advised:
    """A bot of one's own with a memory. It asks two advisers the same question at once."""

    name = "Advised"

    def __init__(self, ask, question="Which?"):
        self._advise, self._wording, self._advice = ask, question, []

    def for_game(self, seat):
        return Advised(self._advise, self._wording)

    async def choose(self, game, view, actions, rng):
        question = f"{self._wording} {len(self._advice)}"
        both = [ask_once(self._advise, question, options=len(actions)) for _ in range(2)]
        self._advice.append(await asyncio.gather(*both))
        return actions[self._advice[-1][0]["place"] % len(actions)]

    def notes(self):
        return self._advice


def adviser(asked, fails_at=None):
    async def ask(question, options):
        if len(asked) == fails_at:
            raise TimeoutError
        asked.append(question)
        number = len(asked)
        await asyncio.sleep(0.002 * (number % 2))  # The second answers first.
        return {"place": number}

    return ask


def test_ask_once_gives_a_bot_with_a_memory_its_replies_again(tmp_path):
    def go(bot, **options):
        return simulate(deckmocracy, [bot, RandomBot()], 1, **options)

    whole, asked = [], []
    expected = everything(go(Advised(adviser(whole))))
    with pytest.raises(SimulationError):
        go(Advised(adviser(asked, 20)), checkpoint=tmp_path / "run")
    assert everything(go(Advised(adviser(asked)), checkpoint=tmp_path / "run")) == expected
    assert asked == whole


def test_a_reply_is_never_given_to_another_question(tmp_path):
    def go(bot):
        return simulate(deckmocracy, [bot, RandomBot()], 1, checkpoint=tmp_path / "run")

    with pytest.raises(SimulationError):
        go(Advised(adviser([], 20)))
    asked = []
    with pytest.raises(SimulationError):
        go(Advised(adviser(asked, 6), "What?"))
    assert len(go(Advised(adviser(asked), "What?")).notes(0, 0)) == 30
    assert asked == [f"What? {turn}" for turn in range(30) for _ in range(2)]


def test_a_game_goes_on_from_where_it_was_even_if_a_bot_would_now_move_otherwise(tmp_path):
    class Moody:
        name = "Moody"

        def __init__(self, place, moves=99):
            self._mood, self._left = place, moves

        def for_game(self, seat):
            return Moody(self._mood, self._left)

        def choose(self, game, view, actions, rng):
            self._left -= 1
            return actions[self._mood] if self._left else None

    with pytest.raises(SimulationError, match="illegal") as caught:
        simulate(deckmocracy, [Moody(0, 9), RandomBot()], 1, checkpoint=tmp_path / "run")
    so_far = Match.from_json(caught.value.record)
    resumed = simulate(deckmocracy, [Moody(-1), RandomBot()], 1, checkpoint=tmp_path / "run")
    assert resumed.match(0).at(so_far.step) == so_far


def test_ask_once_takes_any_data_until_it_has_to_keep_it(tmp_path):
    class Odd:
        def choose(self, game, view, actions, rng):
            return ask_once(lambda number: actions[number], 0)

    assert len(simulate(deckmocracy, [Odd(), RandomBot()], 1)) == 1
    with pytest.raises(SimulationError, match="keeps the reply of a call as JSON"):
        simulate(deckmocracy, [Odd(), RandomBot()], 1, checkpoint=tmp_path / "run")


def test_a_worker_on_another_drive_is_reported(tmp_path, monkeypatch):
    def is_dir(path):
        return threading.current_thread() is threading.main_thread() and os.path.isdir(path)

    monkeypatch.setattr(Path, "is_dir", is_dir)
    with ThreadPoolExecutor(1) as thread, pytest.warns(UserWarning, match="cannot reach"):
        assert len(run(Model(tmp_path / "log"), 1, checkpoint=tmp_path / "run", executor=thread))


def test_a_run_whose_folder_is_emptied_says_so(tmp_path):
    def tidy(match):
        for path in (tmp_path / "run.unfinished").iterdir():
            path.unlink()
        return {}

    with pytest.raises(SimulationError, match="Files were removed") as caught:
        run(Model(tmp_path / "log"), checkpoint=tmp_path / "run", columns=tidy)
    assert len(caught.value.results) == 1
