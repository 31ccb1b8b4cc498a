"""What runs on a worker: it is sent a job once, and then plays batches of its games."""

import pickle
import threading
import time
from collections.abc import Sequence

from attrs import frozen

from civicgames.research.fingerprints import Watch
from civicgames.research.plans import Job
from civicgames.research.played import Played
from civicgames.research.playing import SimulationError
from civicgames.research.waiting import play_all

_MOST_JOBS = 4
"""A worker may outlive many experiments, and serve a few at once. It keeps the latest."""


@frozen
class Batch:
    """What a worker sends home.

    Attributes:
        waited: Whether a bot was async.
        changed: The bots that changed as they played, as from `Watch.changed`.
    """

    games: dict[int, Played]
    error: SimulationError | None
    seconds: float
    waited: bool
    changed: dict[str, str]


class _Received(threading.local):
    """A pickled job. Each thread of a worker opens a copy of its own."""

    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self._opened: tuple[Job, Watch] | None = None

    def open(self) -> tuple[Job, Watch]:
        if self._opened is None:
            job = pickle.loads(self._payload)
            self._opened = job, Watch(job)
        return self._opened


_jobs: dict[str, _Received] = {}


def receive(token: str, payload: bytes) -> None:
    """Keep a pickled job under a token."""
    _jobs.setdefault(token, _Received(payload))
    for old in list(_jobs)[:-_MOST_JOBS]:
        forget(old)


def holds(token: str) -> bool:
    """Whether this worker has a job."""
    return token in _jobs


def forget(token: str) -> None:
    """Drop a job."""
    _jobs.pop(token, None)


def play_received(token: str, indices: Sequence[int], payload: bytes | None = None) -> Batch | None:
    """Play some games of a job, or return `None` if this worker has yet to be sent it."""
    if payload is not None:
        receive(token, payload)
    received = _jobs.get(token)
    return None if received is None else play_batch(*received.open(), indices)


def play_batch(job: Job, watch: Watch | None, indices: Sequence[int]) -> Batch:
    """Play some games of a job. If one fails, those that had ended still come home."""
    games: dict[int, Played] = {}
    began, waited, failure = time.perf_counter(), False, None
    try:
        waited = play_all(job, indices, games.__setitem__)
    except SimulationError as error:
        failure = error
    seconds = time.perf_counter() - began
    return Batch(games, failure, seconds, waited, watch.changed() if watch else {})
