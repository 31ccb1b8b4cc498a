"""Checking what the host asks for, and dealing the table that it describes."""

import unicodedata
from typing import Any

from computers import BOTS, table_bots
from messages import Json, Refused

from civicgames import GAMES, AnyGame, Match, SetupError, rules_from_data
from civicgames.hosting import Player, Table

LONGEST_NAME = 40
ALL_TALK = {"free_text": True, "whispers": True}


def new_table(order: Json) -> Table:
    """Deal the game that the lobby sent. `bots` has `None` for each person."""
    order = {"talk": ALL_TALK} | order
    if order.keys() != {"game", "names", "bots", "rules", "talk"}:
        raise Refused("bad-message", "Send an object with the keys game, names, bots, rules.")
    if order["game"] not in list(GAMES):
        raise Refused("bad-table", f"The games are {', '.join(GAMES)}.")
    game, players = GAMES[order["game"]], check_players(order["names"], order["bots"])
    allowed = check_talk(order["talk"])
    try:
        rules = rules_from_data(game, order["rules"])
        return Table.start(game, players, rules=rules, bots=table_bots(), **allowed)
    except SetupError as error:
        at_fault = _options_at_fault(game, len(players), order["rules"])
        raise Refused("bad-table", str(error), options=at_fault) from None


def check_talk(allowed: Any) -> Json:
    """Refuse anything but a yes or a no for each kind of talk."""
    given = {key: type(it) for key, it in allowed.items()} if isinstance(allowed, dict) else None
    if given != dict.fromkeys(ALL_TALK, bool):
        raise Refused("bad-table", f"talk needs true or false for {' and '.join(ALL_TALK)}.")
    return dict(allowed)


def check_players(names: object, bots: object) -> list[Player]:
    """The players, if their names are fit to show and their bots are ours."""
    if not (isinstance(names, list) and isinstance(bots, list) and len(names) == len(bots)):
        raise Refused("bad-table", "names and bots must be lists, with an item for each seat.")
    if not all(bot in [None, *BOTS] for bot in bots):
        raise Refused("bad-table", f"A bot is one of {', '.join(BOTS)}, or null for a person.")
    for name in names:
        if not (isinstance(name, str) and name.strip() and len(name) <= LONGEST_NAME):
            message = f"Each name needs 1 to {LONGEST_NAME} characters."
            raise Refused("bad-table", message, cause="bad-name")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refused("bad-table", "A name cannot hold control characters.", cause="bad-name")
    if len(set(names)) < len(names):
        raise Refused("bad-table", "Two players have the same name.", cause="same-name")
    return list(map(Player, names, bots))


def _options_at_fault(game: AnyGame, players: int, rules: object) -> list[str]:
    """The options to change, so that the lobby can name them in the host's language."""

    def works(options: Json) -> bool:
        try:
            Match.start(game, players, rules=rules_from_data(game, options))
        except SetupError:
            return False
        return True

    if not isinstance(rules, dict):
        return []
    known = [name for name in rules if hasattr(game.Rules(), name)]
    in_the_way = [it for it in known if works({key: rules[key] for key in known if key != it})]
    return in_the_way or [name for name in known if not works({name: rules[name]})]
