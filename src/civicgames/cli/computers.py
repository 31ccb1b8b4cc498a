"""The computer players at a table."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from civicgames.bots import (
    Bot,
    HeuristicBot,
    NegotiatorBot,
    RandomBot,
    SearchBot,
    say_for,
    speaking_turns,
)
from civicgames.cli.table import AnyMatch

BOTS: Mapping[str, Bot] = {
    "random": RandomBot(),
    "heuristic": HeuristicBot(),
    "negotiator": NegotiatorBot(),
    "search": SearchBot(iterations=60),
}


class Computers:
    """The bots of a table. `kinds` has a kind for each seat, or `None` for a person."""

    def __init__(self, kinds: Iterable[str | None], rng: Random) -> None:
        bots: dict[int, Any] = {seat: BOTS[kind] for seat, kind in enumerate(kinds) if kind}
        self.bots = {
            seat: bot.for_game(seat) if hasattr(bot, "for_game") else bot
            for seat, bot in bots.items()
        }
        self.speakers = [seat for seat, each in self.bots.items() if hasattr(each, "speak")]
        self.rng = rng

    def move(self, match: AnyMatch, seat: int) -> AnyMatch:
        """The match after the bot in a seat has moved."""
        heard = {"conversation": match.conversation(seat)} if seat in self.speakers else {}
        view, actions = match.view(seat, recall=True), match.legal_actions(seat)
        return match.play(self.bots[seat].choose(match.game, view, actions, self.rng, **heard))

    def debate(self, match: AnyMatch) -> AnyMatch:
        """The match after the bots have had their say on any card that has just come up."""
        turns = speaking_turns(match, self.speakers, self.rng) if self.speakers else ()
        for seat in turns:
            view, heard = match.view(seat, recall=True), match.conversation(seat)
            match = say_for(match, seat, self.bots[seat].speak(match.game, view, heard, self.rng))
        return match
