"""What the commands that play or show a game have in common."""

import re
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from civicgames.bots import Bot, HeuristicBot, RandomBot, SearchBot
from civicgames.catalog.loading import load_pack
from civicgames.catalog.lookup import find_game
from civicgames.core.data.documents import Unreadable, parse_json
from civicgames.core.data.wire import rules_from_data
from civicgames.core.errors import SetupError
from civicgames.core.pictures.views import to_text
from civicgames.core.text import printable
from civicgames.core.words.narrator import Narrator
from civicgames.matches.match import Match

AnyMatch = Match[Any, Any, Any]

BOTS: Mapping[str, Bot] = {
    "random": RandomBot(),
    "heuristic": HeuristicBot(),
    "search": SearchBot(iterations=60),
}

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


def names_of(match: AnyMatch) -> list[str]:
    """The names in a match's `meta`, if it has one for each seat."""
    names, players = match.meta.get("names"), match.state.setup.players
    if isinstance(names, list) and len(names) == players and all(type(n) is str for n in names):
        return names
    return [f"Seat {seat}" for seat in range(players)]


def narrator_of(match: AnyMatch) -> Narrator:
    """Words for the match, with its players' names."""
    return Narrator(match.game, match.view(None), names_of(match))


def bot_move(match: AnyMatch, seat: int, bot: Bot, rng: Random) -> AnyMatch:
    """The match after a bot has moved for a seat."""
    actions = match.legal_actions(seat)
    return match.play(bot.choose(match.game, match.view(seat, recall=True), actions, rng))


def say(text: str) -> None:
    """Print one line that may hold a user's text."""
    print(printable(text))


def show(match: AnyMatch, seat: int | None) -> None:
    """Print a view with its first panels last, where they do not scroll away."""
    panels = re.split(r"\n(?=\S)", to_text(match.view(seat), names_of(match)))
    print("", *reversed(panels), sep="\n")


def tell(narrator: Narrator, events: Iterable[Any]) -> None:
    """Print a sentence for each event."""
    for event in events:
        say(narrator.sentence(event))


def _filled(given: Sequence[str], players: int) -> list[str]:
    spare = [name for name in _NAMES.split() if name not in given]
    return [*given, *spare, *(f"Player {seat}" for seat in range(players))][:players]
