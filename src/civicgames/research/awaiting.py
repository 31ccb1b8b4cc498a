"""The event loop on which async bots are awaited, and the thread that runs it."""

import asyncio
import atexit
import inspect
import os
import threading
from collections.abc import Awaitable, Generator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias, TypeVar

from civicgames.core.base.errors import SetupError

T = TypeVar("T")

Resumable: TypeAlias = Generator[Awaitable[Any], Any, T]
"""A generator that yields each awaitable of an async bot, and is resumed with its result."""

Reply = tuple[Any, BaseException | None]
"""What an awaitable returned, or else what it raised."""

_GRACE_SECONDS = 1.0
"""How long the end of a run waits for cancelled bots to tidy up."""


def answer(returned: Any) -> Resumable[Any]:
    """What a bot's method returned, once it has been awaited if it has to be."""
    return (yield returned) if hasattr(returned, "__await__") else returned


class EventLoop:
    """A loop that stays open until the process ends, as a bot's connections are bound to it.

    Its thread lasts only while it is in use. An idle thread would make it unsafe to fork workers,
    and would keep a subinterpreter from closing.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._users, self._running = 0, False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within this block, `submit` may be called."""
        with self._lock:
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if self._running and not self._users:
                    self._stop()

    def submit(self, awaitable: Awaitable[Any]) -> Future[Reply]:
        """Begin to await something.

        Raises:
            SetupError: If this Python has no threads.
        """
        with self._lock:
            try:
                loop = self._loop if self._loop and self._running else self._start()
            except RuntimeError as error:
                if inspect.iscoroutine(awaitable):
                    awaitable.close()
                raise SetupError(
                    "An async bot needs a thread, and this Python cannot start one. Pyodide "
                    "never can. Write the bot's methods with `def`, not `async def`."
                ) from error
        return asyncio.run_coroutine_threadsafe(self._reply(awaitable), loop)

    def close(self) -> None:
        """Close the loop, unless a bot is still holding it up."""
        if self._loop and not self._loop.is_running():
            self._loop.close()

    def _start(self) -> asyncio.AbstractEventLoop:
        if self._thread:
            self._thread.join()
        # The thread comes first, since in Pyodide a new loop would displace the user's own.
        loop: Future[asyncio.AbstractEventLoop] = Future()
        thread = threading.Thread(
            target=lambda: loop.result().run_forever(), name="civicgames bots"
        )
        with suppress(RuntimeError):  # A subinterpreter allows no daemon.
            thread.daemon = True
        thread.start()
        self._loop = self._loop or asyncio.new_event_loop()
        self._thread, self._running = thread, True
        loop.set_result(self._loop)
        return self._loop

    def _stop(self) -> None:
        assert self._loop is not None
        assert self._thread is not None
        self._running = False
        asyncio.run_coroutine_threadsafe(self._wind_down(), self._loop)
        self._thread.join(_GRACE_SECONDS)

    async def _wind_down(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_GRACE_SECONDS)
        asyncio.get_running_loop().stop()

    async def _reply(self, awaitable: Awaitable[Any]) -> Reply:
        task = asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        try:
            return await awaitable, None
        except BaseException as error:  # Left alone, `SystemExit` would stop the loop.
            return None, error
        finally:
            self._tasks.remove(task)


_loops: dict[int, EventLoop] = {}


def event_loop() -> EventLoop:
    """This process's loop. A forked worker does not use its parent's."""
    return _loops.setdefault(os.getpid(), EventLoop())


atexit.register(lambda: event_loop().close())
