"""What the commands that play or show a game have in common."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from civicgames.catalog.loading import load_pack
from civicgames.catalog.lookup import find_game
from civicgames.core.base.errors import SetupError
from civicgames.core.data.documents import Unreadable, parse_json
from civicgames.core.data.wire import rules_from_data
from civicgames.matches.match import Match

AnyMatch = Match[Any, Any, Any]

_NAMES = "Ada Ben Chloe Dev Elif Femi Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Pia"


def start(arguments: Namespace, seed: int | None) -> AnyMatch:
    """The match that the flags ask for, with the players' names in its `meta`."""
    game = find_game(arguments.game)
    pack = None
    if arguments.pack is not None:
        pack = load_pack(arguments.pack, game=game, encoding=arguments.encoding)
    elif arguments.encoding is not None:
        raise SetupError("--encoding is that of a pack's file, so give --pack too.")
    try:
        options = {} if arguments.rules is None else parse_json(arguments.rules)
    except Unreadable as error:
        raise SetupError(f"Cannot read --rules: {error}") from None
    players = arguments.players
    if players is None:
        players = min(game.PLAYERS, key=lambda count: abs(count - 4))
    match = Match.start(game, players, seed=seed, rules=rules_from_data(game, options), pack=pack)
    given = [name.strip() for name in arguments.names.split(",")] if arguments.names else []
    if len(given) > players or not all(given) or len(set(given)) < len(given):
        raise SetupError(f"--names takes up to {players} distinct names, with commas between them.")
    return match.with_meta({"names": _filled(given, players)})


def names_of(match: AnyMatch) -> list[str] | None:
    """The names in a match's `meta`, if it has one for each seat."""
    names, players = match.meta.get("names"), match.state.setup.players
    if isinstance(names, list) and len(names) == players and all(type(n) is str for n in names):
        return names
    return None


def _filled(given: Sequence[str], players: int) -> list[str]:
    spare = [name for name in _NAMES.split() if name not in given]
    return [*given, *spare, *(f"Player {seat}" for seat in range(players))][:players]
