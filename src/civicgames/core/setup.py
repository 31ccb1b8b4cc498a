"""What is settled before the first move."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.speed import constructor
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Secret, as_int
from civicgames.core.deal import Deal, complete

R = TypeVar("R")
P = TypeVar("P")

Orders = Mapping[str, Collection[str] | Collection[int]]
"""What a game shuffles: the items of each order of its deal, by name."""


@frozen
class Setup(Secret, Generic[R, P]):
    """The number of players, the rules, the pack and the complete deal of one game."""

    players: int
    rules: R
    pack: P
    deal: Deal


def set_up(
    players: int,
    seed: int | None,
    deal: Deal | None,
    rules: R | None,
    pack: P | None,
    *,
    allowed: range,
    defaults: tuple[R, P],
    orders: Callable[[int, R, P], Orders],
    optional: Collection[str] = (),
) -> Setup[R, P]:
    """Check the arguments of `new_game`, fill in the defaults and complete the deal.

    Args:
        players: As given to `new_game`, like `seed`, `deal`, `rules` and `pack`.
        allowed: The game's `PLAYERS`.
        defaults: Its default rules and pack.
        orders: Gives what is shuffled, from the players, rules and pack.
        optional: Orders that a deal may give but a seed never does.
    """
    count = check_players(players, allowed)
    rules = _or_default("rules", rules, defaults[0])
    pack = _or_default("pack", pack, defaults[1])
    return _setup(count, rules, pack, complete(deal, seed, orders(count, rules, pack), optional))


def check_players(players: object, allowed: range) -> int:
    """The number of players as a plain int, or `SetupError`."""
    count = as_int(players)
    if count is None or count not in allowed:
        raise SetupError(
            f"This game is for {allowed[0]} to {allowed[-1]} players, not {quoted(players)}."
        )
    return count


def _or_default(what: str, given: R | None, default: R) -> R:
    if given is None:
        return default
    kind = type(default)
    if not isinstance(given, kind):
        raise SetupError(
            f"The {what} must be a {kind.__module__}.{kind.__name__}, not {quoted(given)}."
        )
    return given


_setup = constructor(Setup)
