"""Experiments where threads, processes or locks are missing or limited."""

import asyncio
import concurrent.futures
import errno
import subprocess
import sys
import threading

import pytest

from civicgames import SetupError, deckmocracy
from civicgames.bots import RandomBot
from civicgames.research import SimulationError, locks, pools, simulate

RANDOM = [RandomBot()] * 2


class Waiting:
    async def choose(self, game, view, actions, rng):
        await asyncio.sleep(0)
        return actions[0]


def test_no_thread_of_ours_is_alive_when_workers_are_forked():
    code = """
import asyncio, multiprocessing, os, threading
from civicgames import deckmocracy
from civicgames.research import simulate

class Waiting:
    async def choose(self, game, view, actions, rng):
        return actions[0]

multiprocessing.set_start_method("fork")
os.register_at_fork(before=lambda: print(threading.active_count(), flush=True))
for workers in (2, 1, 2):
    simulate(deckmocracy, [Waiting()] * 2, 2, workers=workers, progress=False)
"""
    command = [sys.executable, "-W", "always", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["1"] * 4, "")


def test_a_bot_that_is_cancelled_tidies_up_before_its_thread_ends():
    calls, tidied = [], []

    class Failing:
        async def choose(self, game, view, actions, rng):
            calls.append(1)
            if len(calls) == 2:
                raise OSError
            try:
                await asyncio.Event().wait()
            finally:
                await asyncio.sleep(0.01)
                tidied.append(1)

    with pytest.raises(SimulationError):
        simulate(deckmocracy, [Failing()] * 2, 2)
    assert tidied == [1]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs Python 3.14")
@pytest.mark.parametrize("waits", [False, True])
def test_a_pool_of_interpreters_gives_the_same_results(waits):
    class Plain:
        def choose(self, game, view, actions, rng):
            return actions[0]

    class Async:
        async def choose(self, game, view, actions, rng):
            return actions[0]

    def rows(**options):
        bots = [Async() if waits else Plain()] * 2
        return simulate(deckmocracy, bots, 4, columns=lambda m: {"n": m.step}, **options).rows()

    with concurrent.futures.InterpreterPoolExecutor(2) as interpreters:
        assert rows(executor=interpreters) == rows()


def test_windows_gets_as_many_workers_as_it_allows(monkeypatch):
    pool = concurrent.futures.ProcessPoolExecutor
    pool(1).shutdown()  # Whatever it imports is imported for the real system.
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(ValueError, match="61"):
        pool(64)
    with pools._own_processes(64) as processes:
        assert processes._max_workers == 61


def test_workers_are_refused_where_there_are_no_processes(monkeypatch):
    def missing(*arguments, **options):
        raise NotImplementedError("no semaphores")

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", missing)
    with pytest.raises(SetupError, match="leave out `workers`"):
        simulate(deckmocracy, RANDOM, 2, workers=2)


@pytest.mark.filterwarnings("error")
def test_without_threads_plain_bots_play_and_async_ones_are_refused(monkeypatch):
    def cannot(thread):
        raise RuntimeError("can't start new thread")

    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", cannot)
        assert len(simulate(deckmocracy, RANDOM, 1)) == 1
        with pytest.raises(SetupError, match="needs a thread"):
            simulate(deckmocracy, [Waiting()] * 2, 1)
    assert len(simulate(deckmocracy, [Waiting()] * 2, 1)) == 1


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_checkpoint_works_and_is_guarded_where_flock_is_missing(tmp_path, monkeypatch, code):
    def flock(*arguments):
        raise OSError(code, "no locks here")

    def run(count, **options):
        return simulate(deckmocracy, RANDOM, count, checkpoint=tmp_path / "run", **options)

    run(1)  # This leaves a `.lock` file, as a machine that has locks does.
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    monkeypatch.setattr(locks, "_LOCK_SECONDS", 0)
    run(2)
    assert run(3).rows() == simulate(deckmocracy, RANDOM, 3).rows()
    (tmp_path / "run").unlink()
    with pytest.raises(SimulationError, match=r"Another run is using.*delete .*run\.busy"):
        run(1, columns=lambda match: run(1))
