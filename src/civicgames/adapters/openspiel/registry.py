"""Making games known to `pyspiel.load_game`."""

import re
from collections.abc import Mapping
from typing import Any

import pyspiel

from civicgames.adapters.encoding import why_not_encoded
from civicgames.adapters.openspiel.game import Definition, Game
from civicgames.adapters.openspiel.parameters import Scalar
from civicgames.catalog.games import GAMES
from civicgames.catalog.lookup import find_game
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.deal import Deal
from civicgames.core.game import Game as CivicGame

_PREFIX = "civicgames_"
_USUAL_PLAYERS = 4


def register(
    game: CivicGame | str | None = None,
    *,
    name: str | None = None,
    rules: Any = None,
    pack: Any = None,
    deal: Deal | None = None,
) -> tuple[str, ...]:
    """Add games to OpenSpiel, each as `civicgames_<name>`. Calling it again does no harm.

    Args:
        game: A name in `GAMES`, or any game that has the members that adapters need. By default,
            every game in `GAMES`.
        name: What follows `civicgames_`; by default the game's `NAME`. A later call with the same
            name replaces the earlier one, but the names in `GAMES` always mean those games.
        rules: The game's `Rules`. Parameters change them further.
        pack: Its cards.
        deal: What every game is dealt. Chance nodes draw what it leaves open, and
            `Deal.unshuffled()` leaves nothing.

    Returns:
        The names to give to `pyspiel.load_game`.

    Raises:
        SetupError: For an argument that does not fit the game.
    """
    as_shipped = rules is None and pack is None and deal is None
    if game is None:
        if not (name is None and as_shipped):
            raise SetupError("A name, rules, a pack or a deal is for one game: say which.")
        return tuple(added for each in GAMES for added in register(each))

    game = find_game(game)
    if lacking := why_not_encoded(game):
        raise SetupError(lacking)
    if name is None:
        name = re.sub(r"\W", "_", game.NAME, flags=re.ASCII)
    if not isinstance(name, str) or not re.fullmatch(r"\w+", name, re.ASCII):
        raise SetupError(f"A name is made of letters, digits and underscores, not {quoted(name)}.")
    if name in GAMES and not (game is GAMES[name] and as_shipped):
        raise SetupError(
            f"{_PREFIX}{name} is the game as it is shipped. Give yours a name of its own, "
            f'such as name="my_{name}".'
        )

    setup = _usual_setup(game, rules, pack, deal)
    definition = Definition(_PREFIX + name, game, setup.players, setup.rules, setup.pack, deal)

    # A class, because OpenSpiel releases its factories after Python has shut down, and freeing a
    # function then would crash.
    class Registered(Game):
        def __init__(self, parameters: Mapping[str, Scalar]) -> None:
            super().__init__(definition, parameters)

    pyspiel.register_game(definition.game_type(), Registered)
    return (definition.name,)


def _usual_setup(game: CivicGame, rules: Any, pack: Any, deal: Deal | None) -> Any:
    """A setup for four, or else for the nearest number who can play with these arguments."""
    errors = []
    for players in sorted(game.PLAYERS, key=lambda count: abs(count - _USUAL_PLAYERS)):
        try:
            return game.new_game(players, seed=0, deal=deal, rules=rules, pack=pack).setup
        except SetupError as error:
            errors.append(error)
    raise errors[0]
