"""Noticing a bot that makes no move of its own, before a whole run is spent on it."""

from collections.abc import Mapping

from attrs import define

from civicgames.bots import HeuristicBot, RandomBot
from civicgames.core.base.text import counted, quoted
from civicgames.research.designs import Job
from civicgames.research.played import PlayedGame, rebuild


class NoMoveOfItsOwn(Exception):
    """A bot's first turns all fell back. It becomes a `SimulationError`."""


@define
class FirstTurns:
    """Counts each bot's fallbacks, over all its seats and games, until it chooses a move itself.

    A turn with only one legal move does not count either way.

    Attributes:
        fallbacks: By name, for the bots that have yet to choose a move.
    """

    fallbacks: dict[str, int]

    @staticmethod
    def of(job: Job) -> "FirstTurns":
        """The count before any game."""
        bots = zip(job.design.names, job.bots, strict=True) if job.give_up_after else ()
        return FirstTurns({name: 0 for name, bot in bots if not is_simple(bot)})

    def copy(self) -> "FirstTurns":
        """A count that goes on by itself, for a worker's batch."""
        return FirstTurns(dict(self.fallbacks))

    def add_turn(self, job: Job, name: str, *, fell_back: bool) -> None:
        """Count a turn in which a bot had a choice, or raise `NoMoveOfItsOwn`."""
        if not fell_back:
            self.fallbacks.pop(name, None)
        elif name in self.fallbacks:
            self.fallbacks[name] += 1
            if self.fallbacks[name] == job.give_up_after:
                raise NoMoveOfItsOwn(_explanation(job, name, self.fallbacks[name]))

    def add_games(self, job: Job, games: Mapping[int, PlayedGame]) -> None:
        """Count the turns of games that a worker, or an earlier run, has finished."""
        for index in sorted(games) if self.fallbacks else ():
            played = games[index]
            names = [job.design.names[place] for place in played.seating]
            if self.fallbacks.keys().isdisjoint(names):
                continue
            match, stand_ins = rebuild(job.design, index, played), dict(played.stand_ins)
            actions = match.actions
            for step in range(job.design.condition(index).first_step, match.step):
                seat = actions[step].seat
                if names[seat] in self.fallbacks and len(match.at(step).legal_actions(seat)) > 1:
                    self.add_turn(job, names[seat], fell_back=step in stand_ins)


def is_simple(bot: object) -> bool:
    """Whether it is one of our two bots that cost nothing, never fall back and always repeat."""
    return type(bot) in (RandomBot, HeuristicBot)


def _explanation(job: Job, name: str, turns: int) -> str:
    kept = " The checkpoint keeps those replies, so begin a new one after a repair."
    return (
        f"The bot {quoted(name)} has made no move of its own: in its first "
        f"{counted(turns, 'turn')} it gave no usable reply, and fell back on the default move. "
        f"Look at what its model replies.{kept if job.journals else ''} "
        "To go on regardless, pass give_up_after=None."
    )
