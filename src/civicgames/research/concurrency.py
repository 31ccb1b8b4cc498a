"""Playing many games in one thread, switching to another while one waits for an async bot.

The games, and bots that are not async, run in the caller's thread. What an async bot returns is
awaited on an event loop in a thread of its own, so the caller may have a running loop, or none.
"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import Any

from civicgames.research.awaiting import Reply, Resumable, event_loop
from civicgames.research.designs import Job
from civicgames.research.fallbacks import FirstTurns
from civicgames.research.journals import Halted
from civicgames.research.played import PlayedGame
from civicgames.research.playing import SimulationError, play


def play_all(
    job: Job,
    indices: Iterable[int],
    first_turns: FirstTurns,
    keep: Callable[[int, PlayedGame], None],
) -> bool:
    """Play these games, and `keep` each as it ends. Return whether any bot was async.

    With journals, a failure or an interrupt first waits for the calls that have begun, since they
    are paid for. If another worker has halted the run, some games are left unfinished.
    """
    paused: dict[Future[Reply], tuple[int, Resumable[PlayedGame]]] = {}
    loop, waited, halted = event_loop(), False, False

    def advance(index: int, game: Resumable[PlayedGame], answer: Any, error: Any) -> None:
        nonlocal halted
        try:
            awaitable = game.send(answer) if error is None else game.throw(error)
        except StopIteration as end:
            keep(index, end.value)
        except Halted:
            halted = True
        else:
            paused[loop.submit(awaitable)] = index, game

    def advance_those_ready() -> None:
        ready = wait(paused, timeout=0.5, return_when=FIRST_COMPLETED).done
        # Failures come last, so that they lose no game that has ended.
        for future in sorted(ready, key=lambda each: each.result()[1] is not None):
            advance(*paused.pop(future), *future.result())

    with loop.in_use():
        try:
            for index in indices:
                advance(index, play(job, index, first_turns), None, None)
                waited = waited or bool(paused)
                while len(paused) >= job.concurrency:
                    advance_those_ready()
                if halted:
                    break
            while paused:
                advance_those_ready()
        except (SimulationError, KeyboardInterrupt) as cause:
            deadline = time.monotonic() + (job.journals.halt(cause) if job.journals else 0)
            while paused and time.monotonic() < deadline:
                with suppress(SimulationError):
                    advance_those_ready()
            raise
        finally:
            for future in paused:
                future.cancel()
    return waited
