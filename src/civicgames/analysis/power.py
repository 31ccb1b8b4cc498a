"""Who has power at a table."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from typing import Any, Final

from civicgames.analysis.indices import share_of_orders
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.game import AnyGame, check_is_game
from civicgames.core.toolkit.kit import Toolkit

MOST_VOTERS: Final = 16


def voting_power(game: AnyGame, view: Any) -> tuple[Fraction, ...]:
    """Each seat's Shapley-Shubik share of the vote on a card, from public facts.

    A coalition wins if it carries a card against all the other seats, and survives any veto that
    can now be used. Teammates split their party's share. If no coalition wins, all shares are 0.

    Raises:
        SetupError: For a game that has no votes, or a view that is not of this game.
    """
    check_is_game(game)
    if (electorate_of := Toolkit.of(game).electorate) is None:
        raise SetupError(f"{game.NAME} has no votes, or no `electorate` to say who carries them.")
    if not isinstance(getattr(view, "rules", None), game.Rules):
        raise SetupError(f"voting_power takes a view of {game.NAME}, not {quoted(view)}.")
    electorate = electorate_of(view)
    voters = range(len(electorate.voters))
    if len(voters) > MOST_VOTERS:
        raise SetupError(f"There are more voters than the limit of {MOST_VOTERS}.")
    coalitions = [
        frozenset(each) for size in range(len(voters) + 1) for each in combinations(voters, size)
    ]
    winning = set(filter(electorate.carries, coalitions))
    power: dict[int, Fraction] = {}
    for voter, seats in enumerate(electorate.voters):
        swings = Counter(
            len(coalition) - 1
            for coalition in winning
            if voter in coalition and coalition - {voter} not in winning
        )
        power |= dict.fromkeys(seats, share_of_orders(swings, len(voters)) / len(seats))
    return tuple(power[seat] for seat in sorted(power))
