"""The computer players of one table: when they move, and when they speak."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from messages import Json, Refused
from seats import AnyMatch, playing_bots, talk_allowed
from table import Table, log

from civicgames import IllegalAction, to_data
from civicgames.bots import HeuristicBot, NegotiatorBot, RandomBot, SearchBot, say_for

BOTS: dict[str, Any] = {
    "negotiator": NegotiatorBot(),  # The lobby offers the first by default.
    "heuristic": HeuristicBot(),
    "random": RandomBot(),
    "search": SearchBot(iterations=200, seconds=1),
}
RETRY_SECONDS = 5.0
TALK_ROUNDS = 3
"""How often bots may answer one another before one of them moves."""

_thinking = ThreadPoolExecutor(2)  # Their own threads, so that no save queues behind a search.


def speakers(match: AnyMatch) -> list[int]:
    """The seats of the computer players that bargain."""
    return [seat for seat, bot in _bots(match).items() if hasattr(bot, "speak")]


def _bots(match: AnyMatch) -> dict[int, Any]:
    """The bot of each seat. One that has a memory gets a fresh one, shared with no other seat."""
    return {
        seat: BOTS[kind].for_game(seat) if hasattr(BOTS[kind], "for_game") else BOTS[kind]
        for seat, kind in playing_bots(match).items()
    }


class Computers:
    """Plays for a table's bots."""

    def __init__(self, table: Table, pace: float) -> None:
        self.table, self.pace = table, pace
        self.bots = _bots(table.match)
        self.speakers = speakers(table.match)
        self._debated: set[str] = set()
        self._asked: set[tuple[int, str]] = set()  # A seat, and a pact that it has considered.

    async def run(self) -> None:
        """Speak and move until the game is over."""
        table, changed = self.table, asyncio.Event()
        table.followers.add(changed)
        while self.bots and table.match.to_act:
            await asyncio.sleep(self.pace if table.match.state.events else 0)
            changed.clear()
            try:
                await self._bargain()
                waiting = [seat for seat in table.match.to_act if seat in self.bots]
                if waiting and not table.bargaining:
                    await self._move(waiting[0])
                else:
                    await changed.wait()
            except Exception:
                log.exception("A computer player could not move in %s.", table.path)
                await asyncio.sleep(RETRY_SECONDS)

    async def _move(self, seat: int) -> None:
        match = self.table.match
        heard = {"conversation": match.conversation(seat)} if seat in self.speakers else {}
        action = await self._ask(seat, self.bots[seat].choose, match.legal_actions(seat), **heard)
        if self.table.match.cursor == match.cursor:  # Otherwise a person moved, so think again.
            await self.table.move(seat, to_data(action), match.cursor)
            if heard and any(seat in pact.parties for pact in heard["conversation"].open_pacts):
                await self._speak(seat)  # It may withdraw an offer that its move has overtaken.

    async def _bargain(self) -> None:
        """All speak when cards come under debate, and each when a pact is put to it."""
        new_cards, self._debated = self.table.debated - self._debated, self.table.debated
        for number in range(TALK_ROUNDS):
            for seat in self.speakers:
                pacts = self.table.match.conversation(seat).open_pacts
                asked = {(seat, pact.id) for pact in pacts if seat in pact.waiting}
                if asked - self._asked or (new_cards and number == 0):
                    self._asked |= asked
                    await self._speak(seat)

    async def _speak(self, seat: int) -> None:
        match = self.table.match
        heard = match.conversation(seat)
        try:
            spoken = say_for(match, seat, await self._ask(seat, self.bots[seat].speak, heard))
        except Exception:  # The others still get their turn.
            log.exception("A computer player could not speak in %s.", self.table.path)
            return
        for said in spoken.conversation(seat).remarks[len(heard.remarks) :]:
            await self._say(seat, to_data(said.remark))

    async def _say(self, seat: int, remark: Json) -> None:
        """Where the host forbids whispers or free text, a bot's pact goes aloud or without any."""
        allowed = talk_allowed(self.table.match)
        if remark["type"] == "Pact" and not allowed["whispers"]:
            remark["to"] = None
        if remark["type"] == "Pact" and not allowed["free_text"]:
            remark["text"] = ""
        with suppress(IllegalAction, Refused):  # The table may have moved on.
            await self.table.say(seat, remark)

    async def _ask(self, seat: int, method: Any, given: object, **more: object) -> Any:
        match = self.table.match
        heard = len(match.conversation(seat).remarks)
        rng = Random(f"{match.meta['host_key']} {match.cursor} {seat} {heard}")  # Unguessable.
        call = partial(method, match.game, match.view(seat, recall=True), given, rng, **more)
        return await asyncio.get_running_loop().run_in_executor(_thinking, call)
