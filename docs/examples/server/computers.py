"""The kinds of computer player, and how long they wait for people."""

import logging
from collections.abc import Mapping
from typing import Any

from civicgames import talk
from civicgames.bots import HeuristicBot, NegotiatorBot, RandomBot, SearchBot
from civicgames.hosting import Table

log = logging.getLogger("classroom")

BOTS: dict[str, Any] = {
    "negotiator": NegotiatorBot(),  # The lobby offers the first by default.
    "heuristic": HeuristicBot(),
    "random": RandomBot(),
    "search": SearchBot(iterations=200, seconds=1),
}


def table_bots() -> Mapping[str, Any]:
    """The bots to give a `Table`."""
    return {kind: _Excused(bot) for kind, bot in BOTS.items()}


def all_ready(table: Table) -> Table:
    """The table once the time to bargain is over."""
    for seat in table.bargaining:
        table = table.receive(seat, {"type": "ready"})
    return table


def without_idle_wait(table: Table) -> Table:
    """The table with no time to bargain, unless a computer there would bargain."""
    return table if table.speakers else all_ready(table)


class _Excused:
    """A bot that stays silent when it fails to speak, so that the lesson goes on."""

    def __init__(self, bot: Any) -> None:
        self.bot, self.choose = bot, bot.choose

    def for_game(self, seat: int) -> Any:
        bot = self.bot.for_game(seat) if hasattr(self.bot, "for_game") else self.bot
        return _Excused(bot) if hasattr(bot, "speak") else bot

    def speak(self, game: Any, view: Any, conversation: Any, rng: Any) -> list[talk.Remark]:
        try:
            remarks = self.bot.speak(game, view, conversation, rng)
            return [remark for remark in remarks if remark.seat == view.seat]
        except Exception:
            log.exception("A computer player could not speak.")
            return []
