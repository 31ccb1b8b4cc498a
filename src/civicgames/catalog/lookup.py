"""Finding a game by its name, and carrying one through pickle."""

from importlib import import_module
from types import ModuleType
from typing import Any

from attrs import frozen

from civicgames.catalog.games import GAMES
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.game import Game, check_is_game


def find_game(game: "Game | str") -> Game:
    """The game itself, or the one in `GAMES` with this name. No other name causes an import."""
    if not isinstance(game, str):
        check_is_game(game)
        return game
    if game not in GAMES:
        raise SetupError(f"There is no game {quoted(game)}.{did_you_mean(game, GAMES)}")
    return GAMES[game]


@frozen
class _ByName:
    module: str

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.module,)


def portable(game: Game) -> Any:
    """A stand-in that unpickles as the game. A module itself cannot be pickled."""
    return _ByName(game.__name__) if isinstance(game, ModuleType) else game
