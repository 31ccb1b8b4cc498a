"""A deal, drawn one item at a time."""

from collections.abc import Sequence
from typing import Any

from civicgames.adapters.encoding import Encoding
from civicgames.core.base.text import printable
from civicgames.core.base.values import Value
from civicgames.core.deal import Deal


class Chance(Value):
    """The chance nodes of a deal. Each order is drawn from the top, and its last item is forced.

    What a given deal fixes is not drawn.

    Attributes:
        outcomes: By id, the name of an order and one of its items.
        nodes: How many draws make a deal.
    """

    def __init__(self, encoding: Encoding, given: Deal | None = None) -> None:
        self.encoding, self._given = encoding, given
        orders = self._new_game(Deal.unshuffled(given)).setup.deal
        self._fixed = orders if given == Deal.unshuffled(given) else given or Deal()
        self.outcomes: list[tuple[str, str | int]] = []
        self._orders: list[range] = []  # For each draw, the ids of its order's items.
        for name, order in orders.items():
            items, first = order[len(self._fixed.get(name, ())) :], len(self.outcomes)
            self.outcomes += [(name, item) for item in items]
            self._orders += [range(first, len(self.outcomes))] * (len(items) - 1)
        self.nodes = len(self._orders)

    def __reduce__(self) -> tuple[Any, ...]:
        return Chance, (self.encoding, self._given)

    def left(self, drawn: Sequence[int]) -> list[int]:
        """The ids that can follow these draws."""
        gone = set(drawn)
        return [outcome for outcome in self._orders[len(drawn)] if outcome not in gone]

    def deal(self, drawn: Sequence[int]) -> Deal:
        """The tops of the orders, as far as they are fixed or drawn."""
        orders = {name: list(top) for name, top in self._fixed.items()}
        for outcome in drawn:
            name, item = self.outcomes[outcome]
            orders.setdefault(name, []).append(item)
        return Deal.unshuffled(orders)

    def fixed_cards(self) -> set[tuple[str, str]]:
        """The cards whose places the given deal fixes, each with the name of its order."""
        tops = self._fixed.items()
        return {(name, item) for name, top in tops for item in top if isinstance(item, str)}

    def first_state(self, drawn: Sequence[int]) -> Any:
        """The game that these draws deal, or `None` if more are needed."""
        return self._new_game(self.deal(drawn)) if len(drawn) == self.nodes else None

    def label(self, outcome: int) -> str:
        """A draw in words."""
        name, item = self.outcomes[outcome]
        return printable(f"{name}: {item}")

    def _new_game(self, deal: Deal) -> Any:
        encoding = self.encoding
        return encoding.game.new_game(
            encoding.players, seed=0, deal=deal, rules=encoding.rules, pack=encoding.pack
        )
