"""Playing the games of a job that are still to play, in this process or on a pool."""

import asyncio
import inspect
import math
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from itertools import islice
from typing import Any

from civicgames.core.base.progress import progress_bar
from civicgames.core.base.text import printable
from civicgames.research.batches import Batch
from civicgames.research.concurrency import play_all
from civicgames.research.designs import Job
from civicgames.research.fallbacks import FirstTurns, NoMoveOfItsOwn
from civicgames.research.fingerprints import ChangeDetector
from civicgames.research.played import Games, PlayedGame
from civicgames.research.playing import SimulationError
from civicgames.research.pools import Pool, pool_for

_BATCH_SECONDS = 0.2
_NO_JOURNALS = (
    "A worker cannot reach the checkpoint's folder, so only its finished games are kept. "
    "To keep every reply, put the checkpoint on a drive that all workers share."
)

Keep = Callable[[int, PlayedGame], None]


def run(
    job: Job,
    total: int,
    done: Games,
    *,
    workers: int,
    executor: Any,
    progress: bool,
    record: Keep,
    notice: Callable[[dict[str, str]], None],
) -> None:
    """Put each game into `done` as it finishes, so that an error or an interrupt loses none.

    Args:
        record: Called with each game as it finishes, to write a checkpoint.
        notice: Called with the bots that have changed as they played.
    """
    detector, left = ChangeDetector(job), total - len(done)
    todo = (index for index in range(total) if index not in done)
    first_turns = FirstTurns.of(job)
    if left:
        _count_turns(first_turns, job, done)

    def first_missing() -> int:
        return next((index for index in range(total) if index not in done), 0)

    with progress_bar(total, len(done), progress, "game") as tick:

        def keep(index: int, played: PlayedGame) -> None:
            done.add(index, played)
            record(index, played)
            tick()

        def keep_and_check(index: int, played: PlayedGame) -> None:
            keep(index, played)
            notice(detector.changed())

        if executor is None and workers == 1:
            play_all(job, todo, first_turns, keep_and_check)
        elif left:
            with pool_for(job, workers, executor) as pool:
                try:
                    _run_on_pool(pool, job, todo, left, first_turns, keep, notice)
                except SimulationError:
                    raise
                except (Exception, SystemExit, asyncio.CancelledError) as error:
                    raise stopped(job, first_missing(), _why_lost(error)) from error
    if job.journals and len(done) < total:
        folder = printable(str(job.journals.folder))
        raise stopped(job, first_missing(), f"Files were removed from {folder} during the run.")
    notice(detector.changed(last=True))


def stopped(job: Job, index: int, cause: str) -> SimulationError:
    """The error for a run that was stopped from outside its games."""
    message = f"{cause}\nThis error's `results` has the finished games."
    return SimulationError(message, index, job.design.start(index).to_json())


def _count_turns(first_turns: FirstTurns, job: Job, games: Mapping[int, PlayedGame]) -> None:
    try:
        first_turns.add_games(job, games)
    except NoMoveOfItsOwn as error:
        raise stopped(job, min(games), str(error)) from None


def _run_on_pool(
    pool: Pool,
    job: Job,
    todo: Iterator[int],
    left: int,
    first_turns: FirstTurns,
    keep: Keep,
    notice: Callable[[dict[str, str]], None],
) -> None:
    """Submit batches of about `_BATCH_SECONDS` each, at most two at a time for each worker.

    If bots are async, a batch has enough games for the worker to have `concurrency` in flight.
    """
    pending: dict[Future[Batch | None], Sequence[int]] = {}
    methods = [getattr(bot, name, None) for bot in job.bots for name in ("choose", "speak")]
    size, waits, total = 1, any(map(inspect.iscoroutinefunction, methods)), left
    warned = False
    try:
        while left or pending:
            workers = pool.size()
            room = 2 * workers
            least = min(job.concurrency, math.ceil(total / workers)) if waits else 1
            while left and len(pending) < room:
                indices = list(islice(todo, max(least, min(size, left // room))))
                pending[pool.submit(indices, first_turns.copy())] = indices
                left -= len(indices)
            wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            # `wait` overlooks futures that a shutdown cancelled, so each is asked.
            for future in [each for each in pending if each.done()]:
                sent, batch = pending.pop(future), future.result()
                if batch is None:
                    pending[pool.resubmit(sent, first_turns.copy())] = sent
                    continue
                for index, played in batch.games.items():
                    keep(index, played)
                notice(batch.changed)
                if batch.lacks_journals and not warned:
                    warnings.warn(_NO_JOURNALS, stacklevel=5)
                    warned = True
                if batch.error is not None:
                    raise batch.error
                _count_turns(first_turns, job, batch.games)
                if len(batch.games) < len(sent):  # The run is halted, by a failure yet to arrive.
                    left = 0
                size = min(4 * size, int(len(sent) * _BATCH_SECONDS / max(batch.seconds, 1e-4)))
                size, waits = max(1, size), waits or batch.waited
    except (SimulationError, KeyboardInterrupt) as cause:
        if job.journals:  # The calls that have begun are paid for.
            wait(pending, timeout=job.journals.halt(cause))
        raise
    finally:
        for index, played in _salvage(list(pending)).items():
            keep(index, played)


def _salvage(futures: Sequence[Future[Batch | None]]) -> dict[int, PlayedGame]:
    """Cancel these batches, and return the games of those that had already finished."""
    games = {}
    for future in futures:
        arrived = not future.cancel() and future.done() and future.exception() is None
        if arrived and (batch := future.result()) is not None:
            games.update(batch.games)
    return games


def _why_lost(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        return (
            "A worker process died. In a script, start the experiment under "
            '`if __name__ == "__main__":`; otherwise a bot crashed or memory ran out.'
        )
    if isinstance(error, CancelledError | asyncio.CancelledError):
        return "The executor cancelled some games. Was it shut down or closed?"
    return f"The workers could not go on. {type(error).__name__}: {error}"
