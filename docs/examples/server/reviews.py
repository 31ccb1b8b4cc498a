"""Reviews of finished games. Each takes a while, so a process of its own works on one at a time."""

import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import Any

from computers import log
from messages import Refused
from room import Room

from civicgames import Match, analysis

PLAYOUTS = 10_000


@dataclass
class Job:
    """One review: how far it has come, and then the `review` itself, unless it `failed`."""

    percent: int = 0
    review: analysis.Review | None = None
    failed: bool = False


class Reviews:
    """Every review that has been asked for since the server started."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[Room, int | None], Job] = {}
        self._queue, self._lock = ThreadPoolExecutor(1), Lock()
        self._worker: BaseProcess | None = None
        self._closed = False

    def ask(self, room: Room, seat: int | None) -> Job:
        """The job for a seat's review, or with `None` the whole room's. It is started once."""
        with self._lock:
            if (job := self._jobs.get((room, seat))) is None:
                job = self._jobs[room, seat] = Job()
                self._queue.submit(self._run, job, room.table.match, seat)
            elif job.failed:
                del self._jobs[room, seat]
                raise Refused("no-review", "The review failed. Open it again to try once more.")
        return job

    def close(self) -> None:
        """Drop the reviews that are not finished."""
        with self._lock:
            self._closed = True
            if self._worker:
                self._worker.terminate()
        self._queue.shutdown(cancel_futures=True)

    def _run(self, job: Job, match: Match[Any, Any, Any], seat: int | None) -> None:
        context = multiprocessing.get_context("spawn")  # A server has threads, so it cannot fork.
        ours, theirs = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(theirs, match, seat, PLAYOUTS), daemon=True)
        try:
            with self._lock, theirs:
                if self._closed:
                    return
                worker.start()
                self._worker = worker
            while isinstance(news := ours.recv(), int):
                job.percent = news
            job.review = news
        except (EOFError, OSError):
            job.failed = True
            if not self._closed:
                log.warning("A review failed.")
        finally:
            ours.close()


def _work(line: Any, match: Match[Any, Any, Any], seat: int | None, playouts: int) -> None:
    """Send each percent that is done, and then the review. It ends if the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us.

    def report(done: int, total: int) -> None:
        if 100 * done // total > 100 * (done - 1) // total:
            line.send(100 * done // total)

    with suppress(BrokenPipeError):
        line.send(analysis.review(match, seat, playouts=playouts, progress=report))
