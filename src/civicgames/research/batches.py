"""What runs on a worker: it is sent a job once, and then plays batches of its games."""

import pickle
import threading
import time
from collections.abc import Sequence

from attrs import evolve, frozen

from civicgames.research.concurrency import play_all
from civicgames.research.designs import Job
from civicgames.research.fallbacks import FirstTurns
from civicgames.research.fingerprints import ChangeDetector
from civicgames.research.played import PlayedGame
from civicgames.research.playing import SimulationError

_MOST_JOBS = 4
"""How many jobs a worker caches. It may outlive many experiments, and serve a few at once."""


@frozen
class Batch:
    """The finished games of one batch, which a worker returns.

    Attributes:
        waited: Whether a bot was async.
        changed: The bots that changed as they played, as from `ChangeDetector.changed`.
        lacks_journals: Whether the worker could not reach the checkpoint's folder.
    """

    games: dict[int, PlayedGame]
    error: SimulationError | None
    seconds: float
    waited: bool
    changed: dict[str, str]
    lacks_journals: bool


class _CachedJob(threading.local):
    """A pickled job. Each thread of a worker unpickles a copy of its own."""

    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self._opened: tuple[Job, ChangeDetector] | None = None

    def open(self) -> tuple[Job, ChangeDetector]:
        if self._opened is None:
            job = pickle.loads(self._payload)
            self._opened = job, ChangeDetector(job)
        return self._opened


_jobs: dict[str, _CachedJob] = {}


def receive(token: str, payload: bytes) -> None:
    """Cache a pickled job on this worker, under a token."""
    _jobs.setdefault(token, _CachedJob(payload))
    for old in list(_jobs)[:-_MOST_JOBS]:
        forget(old)


def holds(token: str) -> bool:
    """Whether this worker has a job."""
    return token in _jobs


def forget(token: str) -> None:
    """Remove a job from this worker's cache."""
    _jobs.pop(token, None)


def play_received(
    token: str, indices: Sequence[int], first_turns: FirstTurns, payload: bytes | None = None
) -> Batch | None:
    """Play some games of a job, or return `None` if this worker has yet to be sent it."""
    if payload is not None:
        receive(token, payload)
    received = _jobs.get(token)
    return None if received is None else play_batch(*received.open(), indices, first_turns)


def play_batch(
    job: Job, detector: ChangeDetector | None, indices: Sequence[int], first_turns: FirstTurns
) -> Batch:
    """Play some games of a job. If one fails, the batch still has those that had finished."""
    games: dict[int, PlayedGame] = {}
    began, waited, failure = time.perf_counter(), False, None
    if lacks_journals := job.journals is not None and not job.journals.folder.is_dir():
        job = evolve(job, journals=None)
    try:
        waited = play_all(job, indices, first_turns, games.__setitem__)
    except SimulationError as error:
        failure = error
    seconds = time.perf_counter() - began
    changed = detector.changed() if detector else {}
    return Batch(games, failure, seconds, waited, changed, lacks_journals)
