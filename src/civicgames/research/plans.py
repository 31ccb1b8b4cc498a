"""What an experiment plays. A game's index alone decides its table, its deal and its luck."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import Any

from attrs import frozen

from civicgames.bots import Bot
from civicgames.catalog.lookup import portable
from civicgames.core.errors import SetupError
from civicgames.core.game import Game
from civicgames.core.text import quoted
from civicgames.matches.match import Match

Columns = Callable[[Match[Any, Any, Any]], Mapping[str, object]]


@frozen
class Table:
    """A game, its rules and pack, and for each seat the place of its bot in the plan's list."""

    game: Game
    rules: Any
    pack: Any
    seating: tuple[int, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (portable(self.game), self.rules, self.pack, self.seating)


@frozen
class Plan:
    """Each deal is played once at each of the `tables`, in order."""

    tables: tuple[Table, ...]
    seed: int

    def table(self, index: int) -> Table:
        """The table of a game."""
        return self.tables[index % len(self.tables)]

    def deal(self, index: int) -> int:
        """The number of a game's deal."""
        return index // len(self.tables)

    def arguments(self, index: int) -> dict[str, Any]:
        """The arguments of a game's `new_game`."""
        table, seed = self.table(index), self._derive(index, "deal")
        return {
            "players": len(table.seating),
            "seed": seed,
            "rules": table.rules,
            "pack": table.pack,
        }

    def luck(self, index: int, seat: int) -> Random:
        """A seat's generator. It is the same at every table of a deal, which steadies contrasts."""
        return Random(self._derive(index, seat))

    def _derive(self, index: int, purpose: object) -> int:
        text = f"{self.seed:x}/{self.deal(index)}/{purpose}"
        return int.from_bytes(blake2b(text.encode(), digest_size=16).digest())


@frozen
class Job:
    """All that a worker needs."""

    plan: Plan
    bots: tuple[Bot, ...]
    columns: Columns | None


def check_bots(bots: object) -> tuple[Bot, ...]:
    """The bots as a tuple, or `SetupError`."""
    if not isinstance(bots, Sequence) or isinstance(bots, str):
        raise SetupError(f"Give a list of bots, one for each seat, not {quoted(bots)}.")
    for bot in bots:
        if isinstance(bot, type):
            raise SetupError(f"Give an instance, {bot.__name__}(), not the class.")
        if not callable(getattr(bot, "choose", None)):
            raise SetupError(f"{quoted(bot)} is not a bot: it has no `choose` method.")
    return tuple(bots)


def bot_names(bots: Sequence[Bot]) -> tuple[str, ...]:
    """Each bot's `name`, or else its class's. Bots that differ never share one."""
    kinds: dict[str, list[Bot]] = {}
    names = []
    for bot in bots:
        name = str(getattr(bot, "name", type(bot).__name__))
        earlier = kinds.setdefault(name, [])
        place = next((n for n, other in enumerate(earlier) if _alike(bot, other)), len(earlier))
        if place == len(earlier):
            earlier.append(bot)
        names.append(f"{name} {place + 1}" if place else name)
    return tuple(names)


def _alike(one: object, other: object) -> bool:
    try:
        same_fields = hasattr(one, "__dict__") and vars(one) == getattr(other, "__dict__", None)
        return type(one) is type(other) and bool(one is other or one == other or same_fields)
    except ValueError:  # Arrays of weights do not compare.
        return one is other
