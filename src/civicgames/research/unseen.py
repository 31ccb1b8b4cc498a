"""Shuffling again the part of a position's deal that no seat has seen."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from civicgames.core.base.chance import shuffled
from civicgames.core.deal import Deal
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.matches.match import Match

Unseen: TypeAlias = tuple[str, frozenset[Any]]
"""An order's name, and some of its items that could have been dealt in each other's places."""


def unseen_by_all(match: Match[Any, Any, Any]) -> tuple[Unseen, ...]:
    """The groups of items that are alike to every seat, such as the cards of a face-down pile."""
    secrets = required(Toolkit.of(match.game).secrets, "secrets", match.game, "`reshuffle`")
    actions, players = match.actions, match.state.setup.players
    groups_of: dict[tuple[str, Any], dict[int, int]] = defaultdict(dict)
    for seat in range(players):
        for group, (name, items) in enumerate(secrets(match.state, actions, seat).shuffled):
            for item in items:
                groups_of[name, item][seat] = group
    alike: dict[tuple[str, tuple[int, ...]], set[Any]] = defaultdict(set)
    for (name, item), groups in groups_of.items():
        if len(groups) == players:
            alike[name, tuple(groups.values())].add(item)
    return tuple((name, frozenset(items)) for (name, _), items in alike.items() if len(items) > 1)


def reshuffled(deal: Deal, unseen: Sequence[Unseen], rng_for: Callable[[str], Random]) -> Deal:
    """The deal, with each group shuffled among its own places.

    A group follows a shuffle of its whole order. So two positions that are given the same random
    numbers have the cards that both leave unseen in the same order.
    """
    orders: dict[str, Sequence[Any]] = dict(deal)
    for name, items in unseen:
        drawn = (item for item in shuffled(sorted(deal[name]), rng_for(name)) if item in items)
        orders[name] = [next(drawn) if item in items else item for item in orders[name]]
    return Deal(orders)
