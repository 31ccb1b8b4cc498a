"""All the chance in a game, fixed before the first move."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import shake_256
from operator import mod
from struct import Struct
from typing import Any

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import did_you_mean, listing, quoted
from civicgames.core.base.values import Secret, as_int

Order = tuple[Any, ...]
"""Card ids or seats, the top one first."""


class Deal(Secret, Mapping[str, Order]):
    """Named orders of ids or seats: every shuffle and roll-off of one game.

    A deal may be partial. It then gives the top of some orders, and the seed fills in the rest:

        Deal(concepts=["democracy", "culture"], first=[2])

    A state's `setup.deal` is complete. Each game's page lists its orders.
    """

    __slots__ = ("_orders", "_shuffle")

    def __init__(
        self,
        orders: Mapping[str, Iterable[str | int]] | None = None,
        /,
        **named: Iterable[str | int],
    ) -> None:
        if not isinstance(orders, Mapping | None):
            raise SetupError(f"A deal is made of named orders, not {quoted(orders)}.")
        given = {**(orders or {}), **named}
        self._orders = {name: _order(name, items) for name, items in given.items()}
        self._shuffle = True

    @staticmethod
    def unshuffled(
        orders: Mapping[str, Iterable[str | int]] | None = None, /, **named: Iterable[str | int]
    ) -> "Deal":
        """A deal in which whatever is not given lies in the pack's order, whatever the seed."""
        deal = Deal(orders, **named)
        deal._shuffle = False
        return deal

    def __getitem__(self, name: str) -> Order:
        return self._orders[name]

    def __contains__(self, name: object) -> bool:
        return name in self._orders

    def __iter__(self) -> Iterator[str]:
        return iter(self._orders)

    def __len__(self) -> int:
        return len(self._orders)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deal):
            return NotImplemented
        return (self._orders, self._shuffle) == (other._orders, other._shuffle)

    def __hash__(self) -> int:
        return hash(frozenset(self._orders.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Deal if self._shuffle else Deal.unshuffled, (self._orders,)

    def __repr__(self) -> str:
        sizes = [f"{name} ({len(order)})" for name, order in self._orders.items()]
        shown = sizes if len(sizes) <= 4 else [*sizes[:3], f"{len(sizes) - 3} more orders"]
        return f"<Deal of {listing(shown) or 'nothing yet'}>"


def complete(
    deal: Deal | None,
    seed: int | None,
    items: Mapping[str, Collection[str] | Collection[int]],
    optional: Collection[str] = (),
) -> Deal:
    """Fill a deal so that each named order holds each of its `items` once.

    An `optional` order is no shuffle: it is kept as given, if given, for the game to check.
    """
    deal = _NOTHING if deal is None else deal
    if not isinstance(deal, Deal):
        raise SetupError(f"The deal must be a civicgames.Deal, not {quoted(deal)}.")
    given = deal._orders
    for name in given:
        if name not in items and name not in optional:
            hint = did_you_mean(name, [*items, *optional])
            raise SetupError(f"This game's deal has no order {quoted(name)}.{hint}")
    key = _key(seed)
    orders = {name: given[name] for name in optional if name in given}
    for name, members in items.items():
        order = _shuffle(key, name, members) if deal._shuffle else tuple(members)
        orders[name] = _with_top(name, given[name], order) if name in given else order
    completed = object.__new__(Deal)  # These orders need no second check.
    completed._orders, completed._shuffle = orders, True
    return completed


def check_seed(seed: object) -> int:
    """The seed as a plain int, or `SetupError`."""
    number = as_int(seed)
    if number is None or number < 0:
        raise SetupError(f"A seed is a whole number, 0 or more, not {quoted(seed)}.")
    return number


def _key(seed: int | None) -> str:
    return os.urandom(32).hex() if seed is None else f"{check_seed(seed):x}"


def _shuffle(key: str, name: str, items: Collection[Any]) -> Order:
    """Draw the items one by one, by 64-bit lots cut from a hash: one-way, and alike everywhere."""
    in_order, lots, counts_left = _ready_to_draw(tuple(items))
    drawn = lots.unpack(shake_256(f"{key}/{name}".encode()).digest(lots.size))
    return tuple(map([*in_order].pop, map(mod, drawn, counts_left)))


@cached(size=32)
def _ready_to_draw(items: Order) -> tuple[Order, Struct, tuple[int, ...]]:
    """The sorted items, the layout of their lots, and how many are left at each draw."""
    return tuple(sorted(items)), Struct(f">{len(items)}Q"), tuple(range(len(items), 0, -1))


def _order(name: object, items: object) -> Order:
    if not isinstance(name, str):
        raise SetupError(f"An order's name is text, not {quoted(name)}.")
    if isinstance(items, str | bytes | set | frozenset | Mapping) or not isinstance(
        items, Iterable
    ):
        raise SetupError(f"The order {quoted(name)} must be a list, not {quoted(items)}.")
    given = tuple(items)
    order = tuple([str(item) if isinstance(item, str) else as_int(item) for item in given])
    if None in order:
        stray = given[order.index(None)]
        raise SetupError(f"The order {quoted(name)} holds ids or seats, not {quoted(stray)}.")
    return order


def _with_top(name: str, top: Order, items: Order) -> Order:
    left = set(items)
    for item in top:
        if item in left:
            left.remove(item)
        elif item in items:
            raise SetupError(f"The order {name!r} has {quoted(item)} twice.")
        else:
            hint = did_you_mean(item, map(str, items)) if isinstance(item, str) else ""
            raise SetupError(f"The order {name!r} cannot hold {quoted(item)}.{hint}")
    return (*top, *filter(left.__contains__, items))


_NOTHING = Deal()
