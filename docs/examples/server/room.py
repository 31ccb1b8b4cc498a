"""A table in play: its file, its clock, its computer players and the clients that follow it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from computers import all_ready, log, without_idle_wait
from messages import Refused

from civicgames import SetupError, talk, write_file
from civicgames.hosting import Table

RETRY_SECONDS = 5.0

_thinking = ThreadPoolExecutor(2)  # Their own threads, so that no save queues behind a search.


class Room:
    """Gives a `Table` what it lacks: a file, a clock and threads.

    Attributes:
        followers: An event for each client, which is set after any change.
    """

    def __init__(self, table: Table, path: Path, pace: float, talk_time: float) -> None:
        self.table, self.path = without_idle_wait(table), path
        self.pace, self.talk_time = pace, talk_time
        self.followers: set[asyncio.Event] = set()
        self._lock = asyncio.Lock()
        self._moved = time.monotonic()
        self._deadline = self._moved + talk_time

    @property
    def seconds_left(self) -> float:
        """How much longer the computers will wait for people who are bargaining."""
        return max(0, self._deadline - time.monotonic())

    @property
    def idle_minutes(self) -> int:
        """How long ago the last move was made, or the server started."""
        return int(time.monotonic() - self._moved) // 60

    async def change(self, step: Callable[[Table], Table]) -> None:
        """Take a step from the table as it is then. Nobody sees it until it is saved."""
        async with self._lock:
            before = self.table
            table = without_idle_wait(step(before))
            if table is before:
                return
            await asyncio.to_thread(save, table, self.path)
            self.table = table
            if table.match.step > before.match.step:
                self._moved = time.monotonic()
            # The time depends on nothing that was said, or it would give a whisper away.
            if _debated(table) - _debated(before) or {*table.bargaining} - {*before.bargaining}:
                self._deadline = time.monotonic() + self.talk_time
        for changed in self.followers:
            changed.set()

    async def run(self) -> None:
        """Let the computers speak and move until the game is over."""
        changed = asyncio.Event()
        self.followers.add(changed)
        while self.table.match.to_act:
            changed.clear()
            try:
                if self.table.bargaining and not self.seconds_left:
                    await self.change(lambda now: now if self.seconds_left else all_ready(now))
                elif not await self._advance():
                    await self._wait(changed)
            except Exception:
                log.exception("A computer player could not move in %s.", self.path)
                await asyncio.sleep(RETRY_SECONDS)

    async def _advance(self) -> bool:
        """Give one computer its turn, if one is due. It thinks again if a person was quicker."""
        before, started = self.table, time.monotonic()
        later = await asyncio.get_running_loop().run_in_executor(_thinking, before.advance)
        if later is None:
            return False
        if later.match.step > before.match.step and before.match.state.events:
            await asyncio.sleep(started + self.pace - time.monotonic())
        await self.change(lambda now: later if now is before else now)
        return True

    async def _wait(self, changed: asyncio.Event) -> None:
        alarm = asyncio.get_running_loop().call_later(self.seconds_left, changed.set)
        if not self.table.bargaining:
            alarm.cancel()
        await changed.wait()
        alarm.cancel()


def save(table: Table, path: Path) -> None:
    """Write a table's record, or refuse the change that could not be saved."""
    try:
        write_file(path, table.to_json())
    except SetupError as error:
        log.error("%s", error)
        raise Refused("not-saved", "The server could not save that. Try again.") from None


def _debated(table: Table) -> set[str]:
    return set(talk.debated(table.match.game, table.match.view(None)))
