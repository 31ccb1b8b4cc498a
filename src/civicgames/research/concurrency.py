"""Playing many games in one thread, switching to another while one waits for an async bot.

The games, and bots that are not async, run in the caller's thread. What an async bot returns is
awaited on an event loop in a thread of its own, so the caller may have a running loop, or none.
"""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from civicgames.research.designs import Job
from civicgames.research.played import PlayedGame
from civicgames.research.playing import Resumable, play

Reply = tuple[Any, BaseException | None]
"""What an awaitable returned, or else what it raised."""

_loops: dict[int, asyncio.AbstractEventLoop] = {}


def play_all(job: Job, indices: Iterable[int], keep: Callable[[int, PlayedGame], None]) -> bool:
    """Play these games, and `keep` each as it ends. Return whether any bot was async."""
    paused: dict[Future[Reply], tuple[int, Resumable[PlayedGame]]] = {}
    waited = False

    def advance(index: int, game: Resumable[PlayedGame], answer: Any, error: Any) -> None:
        try:
            awaitable = game.send(answer) if error is None else game.throw(error)
        except StopIteration as end:
            keep(index, end.value)
        else:
            paused[asyncio.run_coroutine_threadsafe(_reply(awaitable), _loop())] = index, game

    def wait_until_fewer_than(limit: int) -> None:
        while len(paused) >= limit:
            ready = wait(paused, timeout=0.5, return_when=FIRST_COMPLETED).done
            # Failures come last, so that they lose no game that has ended.
            for future in sorted(ready, key=lambda each: each.result()[1] is not None):
                advance(*paused.pop(future), *future.result())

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


async def _reply(awaitable: Awaitable[Any]) -> Reply:
    try:
        return await awaitable, None
    except BaseException as error:  # Left alone, `SystemExit` would stop the loop.
        return None, error


def _loop() -> asyncio.AbstractEventLoop:
    """This process's event loop. It is never closed, as a bot's connections are bound to it."""
    if os.getpid() not in _loops:
        loop = asyncio.new_event_loop()
        if _loops.setdefault(os.getpid(), loop) is loop:
            threading.Thread(target=loop.run_forever, name="civicgames bots", daemon=True).start()
        else:
            loop.close()
    return _loops[os.getpid()]
