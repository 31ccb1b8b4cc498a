"""Playing many games in one thread, switching to another while one waits for an async bot.

The games, and bots that are not async, run in the caller's thread. What an async bot returns is
awaited on an event loop in a thread of its own, so the caller may have a running loop, or none.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from civicgames.research.awaiting import Reply, event_loop
from civicgames.research.designs import Job
from civicgames.research.played import PlayedGame
from civicgames.research.playing import Resumable, play


def play_all(job: Job, indices: Iterable[int], keep: Callable[[int, PlayedGame], None]) -> bool:
    """Play these games, and `keep` each as it ends. Return whether any bot was async."""
    paused: dict[Future[Reply], tuple[int, Resumable[PlayedGame]]] = {}
    loop, waited = event_loop(), False

    def advance(index: int, game: Resumable[PlayedGame], answer: Any, error: Any) -> None:
        try:
            awaitable = game.send(answer) if error is None else game.throw(error)
        except StopIteration as end:
            keep(index, end.value)
        else:
            paused[loop.submit(awaitable)] = index, game

    def wait_until_fewer_than(limit: int) -> None:
        while len(paused) >= limit:
            ready = wait(paused, timeout=0.5, return_when=FIRST_COMPLETED).done
            # Failures come last, so that they lose no game that has ended.
            for future in sorted(ready, key=lambda each: each.result()[1] is not None):
                advance(*paused.pop(future), *future.result())

    with loop.in_use():
        try:
            for index in indices:
                advance(index, play(job, index), None, None)
                waited = waited or bool(paused)
                wait_until_fewer_than(job.concurrency)
            wait_until_fewer_than(1)
        finally:
            for future in paused:
                future.cancel()
    return waited
