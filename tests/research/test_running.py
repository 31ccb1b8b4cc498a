"""Bots that remember or wait, and runs that are cut short. What dies here is a real process."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from civicgames import Match, SetupError, deckmocracy
from civicgames.bots import HeuristicBot, RandomBot, SearchBot
from civicgames.research import Results, SimulationError, simulate, tournament
from tests.research.players import Forgetful, Remembering
from tests.support import ROOT

RANDOM = [RandomBot()] * 2


def until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_kept(error, least=1):
    """The error has games, and they are those of an unbroken run."""
    rows = error.results.rows()
    whole = simulate(deckmocracy, RANDOM, rows[-1]["game"] + 1).rows()
    assert len(error.results) >= least
    assert error.results.interrupted
    assert all(row == whole[2 * row["game"] + row["seat"]] for row in rows)
    assert Match.from_json(error.record).game is deckmocracy


def at_game(number, trouble):
    """Columns that call `trouble` at the end of one game, in whichever process plays it."""
    deal = simulate(deckmocracy, RANDOM, number + 1).match(number).state.setup.deal
    return lambda match: trouble() if match.state.setup.deal == deal else {}


@pytest.mark.filterwarnings("error::UserWarning")
def test_with_for_game_results_depend_on_the_seed_alone():
    def rows(**options):
        bots = [Remembering(), Remembering(), RandomBot()]
        return tournament(deckmocracy, bots, 5, **options).rows()

    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2) as processes:
        assert rows() == rows(workers=2) == rows(executor=processes) == rows(executor=threads)
    assert {row["bot"] for row in rows()} == {"Remembering", "RandomBot"}


@pytest.mark.parametrize("means", ["here", "workers", "threads"])
def test_a_bot_that_changes_gets_one_warning_and_keeps_its_name(means):
    threads = ThreadPoolExecutor(2)
    options = {"here": {}, "workers": {"workers": 2}, "threads": {"executor": threads}}[means]
    with threads, pytest.warns(UserWarning, match="for_game") as caught:
        results = simulate(deckmocracy, [Forgetful(), Forgetful()], 4, **options)
    (warning,) = [each for each in caught if each.category is UserWarning]
    assert "'Forgetful' changed its 'seen'" in str(warning.message)
    assert warning.filename == __file__
    assert {row["bot"] for row in results.rows()} == {"Forgetful"}


def test_a_change_is_noticed_in_slots_and_beside_what_cannot_be_pickled():
    class Counting:
        __slots__ = ("lock", "seen")

        def __init__(self):
            self.lock, self.seen = threading.Lock(), defaultdict(lambda: 0)

        def choose(self, game, view, actions, rng):
            self.seen[view.seat] += 1
            return actions[0]

    with pytest.warns(UserWarning, match="'seen'"):
        simulate(deckmocracy, [Counting(), RandomBot()], 1)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_thread_pool_uses_the_bots_themselves():
    asked = set()

    class Connected:
        def __init__(self):
            self.connection, self.pack = threading.Lock(), deckmocracy.default_pack()

        def choose(self, game, view, actions, rng):
            with self.connection:
                asked.add(self)
            return actions[0]

    bots = [Connected(), HeuristicBot(), SearchBot(1)]
    with ThreadPoolExecutor(2) as threads:
        assert len(simulate(deckmocracy, bots, 3, executor=threads)) == 3
    assert asked == {bots[0]}
    with pytest.raises(SetupError, match=r"cannot be sent to workers.*for_game"):
        simulate(deckmocracy, bots, 3, workers=2)


def test_for_game_is_told_its_seat_and_must_return_a_bot():
    class Seated(Forgetful):
        def for_game(self, seat):
            return RandomBot() if seat == 0 else None

    assert len(simulate(deckmocracy, [Seated(), RandomBot()], 2)) == 2
    with pytest.raises(SimulationError, match=r"seat 1, Seated.*must return a bot, not None"):
        simulate(deckmocracy, [RandomBot(), Seated()], 2)


class Waiting:
    """Plays like `RandomBot`, after a wait."""

    name = "RandomBot"

    def __init__(self, wait=lambda: asyncio.sleep(0)):
        self.wait = wait

    async def choose(self, game, view, actions, rng):
        await self.wait()
        return RandomBot().choose(game, view, actions, rng)


def test_as_many_games_are_in_flight_as_concurrency_says():
    barrier, now, most = asyncio.Barrier(3), [], set()

    async def meet():
        now.append(1)
        most.add(len(now))
        await asyncio.wait_for(barrier.wait(), 30)
        now.pop()

    for _ in range(2):  # A barrier, like a connection, works on only one loop.
        results = simulate(deckmocracy, [Waiting(meet)] * 2, 3, concurrency=3)
        assert results.rows() == simulate(deckmocracy, RANDOM, 3).rows()

    async def count():
        now.append(1)
        most.add(len(now))
        await asyncio.sleep(0.001)
        now.pop()

    most.clear()
    simulate(deckmocracy, [Waiting(count), RandomBot()], 5, concurrency=2)
    assert max(most) == 2


def test_each_worker_has_games_in_flight_from_the_start():
    barrier = asyncio.Barrier(6)
    bots = [Waiting(lambda: asyncio.wait_for(barrier.wait(), 30))] * 2
    with ThreadPoolExecutor(2) as threads:
        assert len(simulate(deckmocracy, bots, 6, executor=threads, concurrency=3)) == 6


def test_async_bots_play_the_same_under_a_running_loop_and_on_workers():
    def rows(**options):
        return simulate(deckmocracy, [Waiting()] * 2, 6, **options).rows()

    async def notebook_cell():
        return rows(), rows(workers=2)

    expected = simulate(deckmocracy, RANDOM, 6).rows()
    assert asyncio.run(notebook_cell()) == (expected, expected)


def test_a_bot_that_is_not_async_may_run_a_loop_of_its_own():
    class Blocking:
        def choose(self, *arguments):
            return asyncio.run(Waiting().choose(*arguments))

    assert len(simulate(deckmocracy, [Blocking(), Waiting()], 2)) == 2


@pytest.mark.parametrize("error", [OSError, SystemExit, asyncio.CancelledError])
def test_an_async_bot_that_fails_loses_no_finished_game(error):
    calls = []

    async def wait():
        calls.append(1)
        if len(calls) == 400:
            raise error

    with pytest.raises(SimulationError, match=f"Waiting, failed. {error.__name__}") as caught:
        simulate(deckmocracy, [Waiting(wait)] * 2, 20, concurrency=2)
    assert_kept(caught.value, 4)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "A worker process died"),
        (lambda: sys.exit("enough"), "SystemExit: enough"),
    ],
)
def test_a_worker_that_ends_loses_no_finished_game(trouble, cause):
    with pytest.raises(SimulationError, match=cause) as caught:
        simulate(deckmocracy, RANDOM, 500, workers=2, columns=at_game(40, trouble))
    assert_kept(caught.value)


@pytest.mark.parametrize("count", [12, 500])
def test_an_executor_that_is_shut_down_loses_no_finished_game(count):
    """With few games all have been sent by then, so the only sign is a cancelled future."""
    with ThreadPoolExecutor(1) as threads:

        def shut_down():
            time.sleep(0.2)
            return threads.shutdown(wait=False, cancel_futures=True) or {}

        with pytest.raises(SimulationError, match=r"shut ?down") as caught:
            simulate(deckmocracy, RANDOM, count, executor=threads, columns=at_game(9, shut_down))
    assert_kept(caught.value, 9)


class Large:
    """Notes in a file each time that it arrives in a process."""

    name = "RandomBot"

    def __init__(self, log):
        self.log, self.weights = log, os.urandom(2_000_000)

    def __setstate__(self, state):
        vars(self).update(state)
        with open(self.log, "a") as file:
            print(os.getpid(), file=file)

    def choose(self, *arguments):
        return RandomBot().choose(*arguments)


def test_a_bot_is_not_sent_with_each_batch(tmp_path):
    sizes = []

    class Counting(ProcessPoolExecutor):
        def submit(self, function, *arguments):
            sizes.append(sum(len(each) for each in arguments if isinstance(each, bytes)))
            return super().submit(function, *arguments)

    with Counting(1) as pool:
        simulate(deckmocracy, [Large(tmp_path / "log")] * 2, 200, executor=pool)
    assert sum(map(bool, sizes)) <= 2 < sizes.count(0) - 2
    assert len((tmp_path / "log").read_text().split()) == 1


SCRIPT = """
import multiprocessing, sys
from civicgames import deckmocracy
from civicgames.bots import RandomBot
from civicgames.research import simulate

multiprocessing.set_start_method(sys.argv[2])
simulate(deckmocracy, [RandomBot()] * 2, 10**7, workers=2, checkpoint=sys.argv[1])
"""


@pytest.mark.parametrize(
    "start", ["fork", *(pytest.param(m, marks=pytest.mark.slow) for m in ("spawn", "forkserver"))]
)
def test_a_killed_run_takes_its_workers_along_and_goes_on_from_its_checkpoint(tmp_path, start):
    path = tmp_path / "run.jsonl"
    parent = subprocess.Popen([sys.executable, "-c", SCRIPT, path, start], cwd=ROOT)
    try:
        until(lambda: path.exists() and path.read_bytes().count(b"\n") > 20)
        workers = psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
        parent.wait()

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(workers) >= 2
    until(lambda: all(map(has_ended, workers)), 20)
    kept = Results.load(path)
    assert kept.interrupted
    assert len(kept) >= 20
    count = kept.rows()[-1]["game"] + 10
    resumed = simulate(deckmocracy, RANDOM, count, checkpoint=path)
    assert resumed.rows() == simulate(deckmocracy, RANDOM, count).rows()


@contextmanager
def cluster_of(workers, **options):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=workers, **local, **options) as cluster, Client(cluster) as client:
        yield cluster, client


@pytest.mark.slow
def test_a_dask_cluster_may_start_empty_and_each_worker_is_sent_a_bot_once(tmp_path):
    log, enough = tmp_path / "log", tmp_path / "enough"
    log.touch()

    def columns(match):
        time.sleep(0 if enough.exists() else 0.2)
        return {"pid": os.getpid()}

    with cluster_of(0) as (cluster, client), ThreadPoolExecutor(1) as thread:
        sent, run_on_workers = [], client.run

        def run(function, *arguments, workers, **options):
            if any(isinstance(each, bytes) for each in arguments):
                sent.extend(workers)
            return run_on_workers(function, *arguments, workers=workers, **options)

        client.run = run
        bots = [Large(log)] * 2
        running = thread.submit(simulate, deckmocracy, bots, 600, executor=client, columns=columns)
        time.sleep(1)
        for workers in (1, 2):
            cluster.scale(workers)
            until(lambda workers=workers: len(log.read_text().split()) == workers)
        enough.touch()
        rows = running.result(120).rows()
    assert len({row.pop("pid") for row in rows}) == 2
    assert len(sent) == len(set(sent)) == len(log.read_text().split()) == 2
    assert rows == simulate(deckmocracy, RANDOM, 600).rows()


@pytest.mark.slow
@pytest.mark.parametrize("closing", ["client", "cluster"])
def test_closing_dask_loses_no_finished_game(tmp_path, closing):
    path = tmp_path / "run.jsonl"
    with cluster_of(1) as (cluster, client), ThreadPoolExecutor(1) as thread:
        running = thread.submit(
            simulate, deckmocracy, RANDOM, 10**6, executor=client, checkpoint=path
        )
        until(lambda: path.exists() and path.read_bytes().count(b"\n") > 20)
        {"client": client, "cluster": cluster}[closing].close()
        error = running.exception(120)
        assert isinstance(error, SimulationError)
        with pytest.raises(SimulationError, match="Dask client is closed"):
            simulate(deckmocracy, RANDOM, 2, executor=client)
    assert_kept(error, 20)


@pytest.mark.slow
def test_a_game_that_kills_every_dask_worker_loses_no_finished_game():
    crash = at_game(40, lambda: os.kill(os.getpid(), signal.SIGKILL))
    with (
        cluster_of(1, scheduler_kwargs={"allowed_failures": 1}) as (_, client),
        pytest.raises(SimulationError, match="KilledWorker") as caught,
    ):
        simulate(deckmocracy, RANDOM, 500, executor=client, columns=crash)
    assert_kept(caught.value)
