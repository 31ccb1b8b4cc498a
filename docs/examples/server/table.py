"""One table: a match, the file that keeps it, and the clients that follow it."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from messages import Json, Refused
from seats import AnyMatch, people, talk_allowed

from civicgames import Narrator, SetupError, action_from_data, talk, write_file

log = logging.getLogger("classroom")


class Table:
    """A match in play. Each `seat` comes from a client's link, never from its message.

    Attributes:
        talk_time: The seconds that people get for bargaining when cards come under debate.
        bargaining: The people who are still using that time. Computer players wait for them.
        followers: An event for each client, which is set after any change.
    """

    def __init__(self, match: AnyMatch, path: Path, talk_time: float) -> None:
        self.match, self.path, self.talk_time = match, path, talk_time
        self.bargaining: set[int] = set()
        self.followers: set[asyncio.Event] = set()
        self.debated: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._lock = asyncio.Lock()
        self._follow_debate()

    async def move(self, seat: int | None, data: object, seen: str) -> None:
        """Make a seat's move."""
        action = action_from_data(self.match.game, data, seat=seat)
        await self._change(lambda match: match.play(action, seen=seen), mover=seat)

    async def fill_in(self, seat: int | None, values: object, seen: str) -> None:
        """Make all the moves of a seat's form, or none."""
        view = self.match.view(seat)
        actions = Narrator(self.match.game, view).form_actions(view, values)
        await self._change(lambda match: match.play_all(actions, seen=seen), mover=seat)

    async def say(self, seat: int | None, data: object) -> None:
        """Make a seat's remark, if the host allows its kind."""
        remark, allowed = talk.remark_from_data(data, seat=seat), talk_allowed(self.match)
        if isinstance(remark, talk.Message | talk.Pact):
            if remark.text and not allowed["free_text"]:
                raise Refused("no-free-text", "The host has turned off free text.")
            if remark.to is not None and not allowed["whispers"]:
                raise Refused("no-whispers", "The host has turned off whispers.")
        await self._change(lambda match: match.say(remark))

    async def allow(self, allowed: Json) -> None:
        """Change the kinds of talk that the host allows."""
        await self._change(lambda match: match.with_meta(match.meta | {"talk": allowed}))

    def stop_bargaining(self, *seats: int | None) -> None:
        """These people need no more time."""
        self.bargaining.difference_update(seats)
        self._wake_followers()

    def time_to_bargain(self, seat: int | None) -> Json | None:
        """The time that is left, and whether this seat is using it; `None` if nobody is."""
        if not (self.bargaining and self._timer):
            return None
        left = self._timer.when() - asyncio.get_running_loop().time()
        return {"seconds": round(left), "yours": seat in self.bargaining}

    async def _change(self, step: Callable[[AnyMatch], AnyMatch], mover: int | None = None) -> None:
        async with self._lock:
            before, match = self.match, step(self.match)
            await asyncio.to_thread(save, match, self.path)  # Nobody sees what is not saved.
            self.match = match
        if len(before.to_act) > 1:  # A vote ends a person's bargaining. A step towards it does not.
            self.bargaining -= {mover}
        self._follow_debate()
        self._wake_followers()

    def _follow_debate(self) -> None:
        # The time depends on nothing that was said, or its length would give a whisper away.
        cards = set(talk.debated(self.match.game, self.match.view(None)))
        if self.talk_time and cards - self.debated:
            self.bargaining = set(people(self.match))
            if self._timer:
                self._timer.cancel()
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(self.talk_time, self.stop_bargaining, *self.bargaining)
        elif not cards:
            self.bargaining.clear()
        self.debated = cards

    def _wake_followers(self) -> None:
        for changed in self.followers:
            changed.set()


def save(match: AnyMatch, path: Path) -> None:
    """Write a table's record, or refuse the change that could not be saved."""
    try:
        write_file(path, match.to_json())
    except SetupError as error:
        log.error("%s", error)
        raise Refused("not-saved", "The server could not save that. Try again.") from None
