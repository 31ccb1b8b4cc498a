"""One interface to worker processes, threads, other executors and Dask."""

import concurrent.futures
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.research import batches
from civicgames.research.batches import Batch
from civicgames.research.designs import Job
from civicgames.research.fallbacks import FirstTurns

_MOST_WORKERS_ON_WINDOWS = 61
"""Python refuses a larger pool there."""


class Pool:
    """Runs batches on any executor. The job is sent only to a worker that reports lacking it."""

    def __init__(self, executor: Any, job: Job) -> None:
        self._executor, self._job = executor, job
        self._token, self._payload = uuid4().hex, self._pickled()

    def size(self) -> int:
        """About how many batches it can play at once, just now."""
        return getattr(self._executor, "_max_workers", None) or 16

    def submit(self, indices: Sequence[int], first_turns: FirstTurns) -> Future[Batch | None]:
        """Send a batch. Its result is `None` if the worker that took it lacks the job."""
        return self._send(batches.play_received, self._token, indices, first_turns)

    def resubmit(self, indices: Sequence[int], first_turns: FirstTurns) -> Future[Batch | None]:
        """Send a batch again, with its job, after a worker reported lacking the job."""
        return self._send(batches.play_received, self._token, indices, first_turns, self._payload)

    def close(self) -> None:
        """Let the workers drop the job, if they can be told."""

    def _send(self, *call: Any) -> Future[Batch | None]:
        future: Future[Batch | None] = self._executor.submit(*call)
        return future

    def _pickled(self) -> bytes:
        """The job, pickled so that even a class from a notebook cell reaches a spawned worker."""
        with needs_extra("research"):
            import cloudpickle
        try:
            return bytes(cloudpickle.dumps(self._job))
        except (TypeError, RuntimeError, pickle.PicklingError) as error:
            raise SetupError(
                f"The bots, game or columns cannot be sent to workers: {error}. Open a connection "
                "in `for_game`, or give a ThreadPoolExecutor, which uses the bots as they are."
            ) from error


class _Threads(Pool):
    """Threads use the user's own bots, so nothing is pickled."""

    def submit(self, indices: Sequence[int], first_turns: FirstTurns) -> Future[Batch | None]:
        return self._send(batches.play_batch, self._job, None, indices, first_turns)

    def _pickled(self) -> bytes:
        return b""


class _Dask(Pool):
    """A cluster, which may start empty and grow. The job goes straight to workers that lack it."""

    def __init__(self, client: Any, job: Job) -> None:
        super().__init__(client.get_executor(pure=False), job)
        self._client = client

    def size(self) -> int:
        if self._client.status != "running":  # Its futures would never end.
            raise ConnectionError("the Dask client is closed, or has lost its scheduler")
        return max(1, sum(self._client.nthreads().values()))

    def resubmit(self, indices: Sequence[int], first_turns: FirstTurns) -> Future[Batch | None]:
        held = self._run_on_workers(batches.holds)
        if lacking := [worker for worker in held if not held[worker]]:
            self._run_on_workers(batches.receive, self._payload, workers=lacking)
        return self.submit(indices, first_turns)

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(Exception):  # Tidying up must not hide what ended the run.
                self._run_on_workers(batches.forget)

    def _run_on_workers(self, function: Any, *arguments: Any, workers: Any = None) -> Any:
        """Call a function on workers, ignoring any that has just left the cluster."""
        return self._client.run(
            function, self._token, *arguments, workers=workers, on_error="ignore"
        )


@contextmanager
def pool_for(job: Job, workers: int, executor: Any) -> Iterator[Pool]:
    """The user's executor, or without one, processes of our own."""
    if executor is None:
        with _own_processes(workers) as processes:
            yield Pool(processes, job)
        return
    if hasattr(executor, "get_executor"):
        pool: Pool = _Dask(executor, job)
    else:
        pool = (_Threads if _shares_objects(executor) else Pool)(executor, job)
    try:
        yield pool
    finally:
        pool.close()


def _shares_objects(executor: object) -> bool:
    """Whether its workers are plain threads. A pool of interpreters only inherits from theirs."""
    interpreters = getattr(concurrent.futures, "InterpreterPoolExecutor", ())
    return isinstance(executor, ThreadPoolExecutor) and not isinstance(executor, interpreters)


@contextmanager
def _own_processes(workers: int) -> Iterator[Executor]:
    """Workers that leave Ctrl-C to us, and are stopped at once if we do not finish."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    try:
        pool = concurrent.futures.ProcessPoolExecutor(workers, initializer=_serve_parent)
    except (ImportError, NotImplementedError, OSError) as error:
        raise SetupError(
            f"This Python cannot start worker processes, so leave out `workers`. ({error})"
        ) from error
    try:
        yield pool
    except BaseException:
        for process in list((pool._processes or {}).values()):
            process.kill()
        raise
    finally:
        pool.shutdown()


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
