"""A game's moves, views and results as numbers, for all the adapters."""

from array import array
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from civicgames.catalog.lookup import portable
from civicgames.core.base.errors import IllegalAction, InvariantError, Refusal, SetupError
from civicgames.core.base.text import listing, quoted
from civicgames.core.base.values import Value, as_int
from civicgames.core.game import Game
from civicgames.core.toolkit.features import Notebook, RowMaker, Rows, row_maker
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.turns import check_seat
from civicgames.narrator import Narrator

_INT8: Final = np.dtype(np.int8)
_FLOAT32: Final = np.dtype(np.float32)


class Encoding(Value):
    """The fixed action ids and observation layout of a game, for some players, rules and pack.

    Attributes:
        size: How many action ids there are.
        parts: Where each named feature lies in a vector.
        length: The length of a vector.
        max_moves: A number of moves that no game exceeds.
        narrator: Words for the moves.
    """

    def __init__(self, game: Game, players: int, rules: Any, pack: Any) -> None:
        self.game = game
        toolkit = Toolkit.of(game)
        if not (toolkit.all_actions and toolkit.features and toolkit.max_moves):
            raise SetupError(why_not_encoded(game))
        state = game.new_game(players, seed=0, rules=rules, pack=pack)
        self.players: int = state.setup.players
        self.rules, self.pack = state.setup.rules, state.setup.pack

        config = self.players, self.rules, self.pack
        self.max_moves = toolkit.max_moves(*config)
        self._actions = [toolkit.all_actions(*config, seat) for seat in range(self.players)]
        self._ids = {action: n for each in self._actions for n, action in enumerate(each)}
        self.size = len(self._actions[0])

        view = game.view(state, 0, recall=True)
        self.narrator = Narrator(game, view)
        self._rows = row_maker(toolkit.features) or _checked_rows(game, view)
        rows = self._rows(view, Notebook())
        bounds = pairwise(accumulate(map(len, rows.values()), initial=0))
        self.parts = {name: slice(*bound) for name, bound in zip(rows, bounds, strict=True)}
        self.length = sum(map(len, rows.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (portable(self.game), self.players, self.rules, self.pack)

    def to_action(self, action_id: object, seat: object) -> Any:
        """The move with this id, as made by a seat."""
        number = as_int(action_id)
        if number is None or not 0 <= number < self.size:
            message = f"An action id is a whole number from 0 to {self.size - 1}, not "
            raise IllegalAction(Refusal("not-an-action", f"{message}{quoted(action_id)}."))
        return self._actions[check_seat(seat, self.players)][number]

    def to_id(self, action: object) -> int:
        """The id of a move."""
        try:
            return self._ids[action]
        except (KeyError, TypeError):
            message = f"{quoted(action)} is never a move at this table, so it has no id."
            raise IllegalAction(Refusal("not-an-action", message)) from None

    def legal_ids(self, state: Any, seat: int) -> list[int]:
        """The ids of a seat's legal moves, in ascending order."""
        return sorted(self.legal_moves(state, seat))

    def legal_moves(self, state: Any, seat: int) -> dict[int, Any]:
        """A seat's legal moves, by id."""
        try:
            return {self._ids[action]: action for action in self.game.legal_actions(state, seat)}
        except KeyError as error:
            raise InvariantError(
                f"`all_actions` of {self.game.NAME} leaves out the legal move {error.args[0]}."
            ) from None

    def mask(self, ids: Iterable[int]) -> NDArray[np.int8]:
        """A new array with 1 at each of the ids."""
        mask = np.zeros(self.size, _INT8)
        for number in ids:  # For so few ids, a loop is faster than indexing with a list.
            mask[number] = 1
        return mask

    def vector(self, view: Any, notebook: Notebook) -> NDArray[np.float32]:
        """The features of a view, end to end, in a new array.

        The notebook is a cache, and changes no number. Passing the same one each time saves reading
        a seat's recall from the start.
        """
        rows = self._rows(view, notebook)
        return np.frombuffer(b"".join(rows.values())).astype(_FLOAT32)


def _checked_rows(game: Any, first_view: Any) -> RowMaker[Any]:
    """Rows from a `features` that gives lists. Their lengths must stay as they first were."""
    first = {name: len(numbers) for name, numbers in game.features(first_view).items()}

    def rows(view: Any, notebook: Notebook) -> Rows:
        found = game.features(view)
        lengths = {name: len(numbers) for name, numbers in found.items()}
        if lengths != first:
            changed = sorted({name for name, _ in lengths.items() ^ first.items()})
            raise InvariantError(
                f"`features` of {game.NAME} changed the length of {_quoted(changed)}."
            )
        return {name: array("d", iter(found[name])) for name in first}

    return rows


def why_not_encoded(game: Game) -> str | None:
    """A message that names the members that the adapters need and the game lacks, if any."""
    toolkit = Toolkit.of(game)
    needed = {
        "all_actions": toolkit.all_actions,
        "features": toolkit.features,
        "max_moves": toolkit.max_moves,
    }
    if missing := [name for name, member in needed.items() if member is None]:
        return f"The adapters need {_quoted(needed)}, and {game.NAME} lacks {_quoted(missing)}."
    return None


def _quoted(names: Iterable[str]) -> str:
    return listing(f"`{name}`" for name in names)
