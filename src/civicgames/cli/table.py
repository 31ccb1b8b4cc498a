"""What the commands that play or show a game have in common."""

import os
import re
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from civicgames.catalog.loading import load_pack, shipped_pack
from civicgames.catalog.lookup import find_game
from civicgames.catalog.own_first import own_cards_first
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.data.documents import Unreadable, parse_json
from civicgames.core.data.wire import rules_from_data
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import AnyMatch, Match

_NAMES = "Ada Ben Chloe Dev Elif Femi Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Pia"


def start(arguments: Namespace, seed: int | None) -> AnyMatch:
    """The match that the flags ask for, with the players' names in its `meta`."""
    game = find_game(arguments.game)
    pack = chosen_pack(game, arguments.pack, arguments.encoding)
    players = arguments.players
    if players is None:
        players = min(game.PLAYERS, key=lambda count: abs(count - 4))
    rules, deal = chosen_rules(game, arguments.rules), None
    if arguments.own_first:
        if pack in Toolkit.of(game).shipped_packs():
            raise SetupError("--own-first needs a --pack file with cards of your own.")
        deal = own_cards_first(game, players, pack, seed=seed, rules=rules)
    match = Match.start(game, players, seed=seed, deal=deal, rules=rules, pack=pack)
    given = [name.strip() for name in arguments.names.split(",")] if arguments.names else []
    if len(given) > players or not all(given) or len(set(given)) < len(given):
        raise SetupError(f"--names takes up to {players} distinct names, with commas between them.")
    return match.with_meta({"names": _filled(given, players)})


def chosen_rules(game: Game, options: str | None) -> Any:
    """The rules that `--rules` gives as JSON. Without it, the default."""
    try:
        return rules_from_data(game, {} if options is None else parse_json(options))
    except Unreadable as error:
        raise SetupError(f"Cannot read --rules: {error}") from None


def chosen_pack(game: Game, choice: str | None, encoding: str | None) -> Any:
    """The cards that `--pack` names: a file, or else a shipped pack. Without it, the default."""
    if choice is not None and (os.path.isfile(choice) or not re.fullmatch(r"[\w -]+", choice)):
        return load_pack(choice, game=game, encoding=encoding)
    try:
        pack = game.default_pack() if choice is None else shipped_pack(game, choice)
    except SetupError as error:
        raise SetupError(f"There is no file {quoted(choice)}, and {error}") from None
    if encoding is not None:
        raise SetupError("--encoding is that of a pack's file, so leave it out for shipped cards.")
    return pack


def names_of(match: AnyMatch) -> list[str] | None:
    """The names in a match's `meta`, if it has one for each seat."""
    names, players = match.meta.get("names"), match.state.setup.players
    if isinstance(names, list) and len(names) == players and all(type(n) is str for n in names):
        return names
    return None


def _filled(given: Sequence[str], players: int) -> list[str]:
    spare = [name for name in _NAMES.split() if name not in given]
    return [*given, *spare, *(f"Player {seat}" for seat in range(players))][:players]
