"""Playing all the games of a plan: here, in worker processes, or on an executor."""

import pickle
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import attrs

from civicgames.core.errors import CivicGamesError, SetupError
from civicgames.core.extras import needs_extra
from civicgames.core.text import quoted
from civicgames.research.plans import Job
from civicgames.research.playing import Played, SimulationError, play

_BATCH_SECONDS = 0.2
_PROGRESS_DELAY = 2.0

Batch = tuple[dict[int, Played], SimulationError | None, float]


def run(
    job: Job, total: int, done: dict[int, Played], workers: int, executor: Any, progress: bool
) -> None:
    """Put each game into `done` as it finishes, so that an error or an interrupt loses none."""
    shared: dict[object, Any] = {}

    with _progress_bar(total, progress) as tick:

        def keep(index: int, played: Played) -> None:
            common = (played.winners, played.reason, played.column_names)
            winners, reason, names = shared.setdefault(common, common)  # One copy for all games.
            done[index] = attrs.evolve(played, winners=winners, reason=reason, column_names=names)
            tick()

        if executor is not None:
            _spread(job, total, keep, *_borrowed(executor))
        elif workers > 1:
            with _own_pool(workers) as pool:
                _spread(job, total, keep, pool, workers)
        else:
            for index in range(total):
                keep(index, play(job, index))


def _spread(
    job: Job, total: int, keep: Callable[[int, Played], None], executor: Any, workers: int
) -> None:
    """Send out batches, sized to take a moment each, and never more than the workers can use."""
    payload, start, size = _pickled(job), 0, 1
    pending: set[Future[Batch]] = set()
    try:
        while start < total or pending:
            while start < total and len(pending) < 2 * workers:
                stop = start + max(1, min(size, (total - start) // (2 * workers)))
                pending.add(executor.submit(_play_batch, payload, start, stop))
                start = stop
            for future in wait(pending, timeout=0.5, return_when=FIRST_COMPLETED).done:
                pending.remove(future)
                games, error, seconds = future.result()
                for index, played in games.items():
                    keep(index, played)
                if error is not None:
                    raise error
                size = max(1, min(4 * size, int(len(games) * _BATCH_SECONDS / max(seconds, 1e-4))))
    except BrokenExecutor as error:
        raise CivicGamesError(
            "A worker process died. In a script, start the experiment under "
            '`if __name__ == "__main__":`; otherwise a bot crashed or memory ran out.'
        ) from error
    finally:
        for future in pending:
            future.cancel()


def _play_batch(payload: bytes, start: int, stop: int) -> Batch:
    job, games, began = pickle.loads(payload), {}, time.perf_counter()
    try:
        for index in range(start, stop):
            games[index] = play(job, index)
    except SimulationError as error:
        return games, error, 0.0
    return games, None, time.perf_counter() - began


def _pickled(job: Job) -> bytes:
    """By value where need be, so that a class from a notebook cell reaches a spawned worker."""
    with needs_extra("research"):
        import cloudpickle
    try:
        return bytes(cloudpickle.dumps(job))
    except (TypeError, pickle.PicklingError) as error:
        raise SetupError(
            f"The bots, game or columns cannot be sent to workers: {error}."
        ) from error


def _borrowed(executor: Any) -> tuple[Any, int]:
    """The user's executor as one of `concurrent.futures`, and about how many workers it has."""
    if hasattr(executor, "get_executor"):  # A Dask client.
        return executor.get_executor(pure=False), max(2, sum(executor.nthreads().values()))
    if not hasattr(executor, "submit"):
        raise SetupError(f"Give an Executor or a Dask client, not {quoted(executor)}.")
    return executor, getattr(executor, "_max_workers", 16)


@contextmanager
def _own_pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Workers that leave Ctrl-C to us, and are stopped at once if we do not finish."""
    pool = ProcessPoolExecutor(workers, initializer=_ignore_interrupts)
    try:
        yield pool
    except BaseException:
        for process in list((pool._processes or {}).values()):
            process.terminate()
        raise
    finally:
        pool.shutdown()


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _progress_bar(total: int, wanted: bool) -> Iterator[Callable[[], object]]:
    try:
        from tqdm import tqdm
    except ImportError:  # A bar is not worth refusing to run for.
        yield lambda: None
        return
    with tqdm(total=total, unit="game", delay=_PROGRESS_DELAY, disable=not wanted) as bar:
        yield bar.update
