"""Checking what the host asks for, and dealing the table that it describes."""

import unicodedata
from typing import Any

from computers import BOTS, table_bots
from messages import Json, Refused
from shelf import Shelf, pack_key

from civicgames import GAMES, AnyGame, Match, SetupError, own_cards_first, rules_from_data
from civicgames.hosting import Player, Table

LONGEST_NAME = 40
ALL_TALK = {"free_text": True, "whispers": True}


def new_table(order: Json, shelf: Shelf) -> Table:
    """Deal the game that the lobby sent. `bots` has `None` for each person."""
    order = {"talk": ALL_TALK, "pack": None, "own_first": False} | order
    if order.keys() != {"game", "names", "bots", "rules", "talk", "pack", "own_first"}:
        raise Refused("bad-message", "Send an object with the keys game, names, bots, rules.")
    if not isinstance(own_first := order["own_first"], bool):
        raise Refused("bad-message", "own_first is true or false.")
    if order["game"] not in list(GAMES):
        raise Refused("bad-table", f"The games are {', '.join(GAMES)}.")
    game, players = GAMES[order["game"]], check_players(order["names"], order["bots"])
    allowed = check_talk(order["talk"])
    pack = game.default_pack() if order["pack"] is None else shelf.find(order["pack"], game)
    try:
        rules = rules_from_data(game, order["rules"])
        deal = own_cards_first(game, len(players), pack, rules=rules) if own_first else None
        table = Table.start(
            game, players, deal=deal, rules=rules, pack=pack, bots=table_bots(), **allowed
        )
    except SetupError as error:
        fault = _fault(game, len(players), order["rules"], pack)
        raise Refused("bad-table", str(error), **fault) from None
    return table.with_meta({"own_first": True}) if own_first else table


def cards_of(table: Table) -> Json:
    """The part of an order that deals the same cards as this table's, in the same way."""
    own_first = table.meta.get("own_first") is True
    return {"pack": pack_key(table.match.state.setup.pack), "own_first": own_first}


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


def _fault(game: AnyGame, players: int, rules: object, pack: Any) -> Json:
    """The `options` to change, or another `cause`, which the lobby tells in the host's language."""

    def works(options: Json, cards: Any = pack) -> bool:
        try:
            Match.start(game, players, rules=rules_from_data(game, options), pack=cards)
        except SetupError:
            return False
        return True

    if not isinstance(rules, dict):
        return {"options": []}
    known = [name for name in rules if hasattr(game.Rules(), name)]
    in_the_way = [it for it in known if works({key: rules[key] for key in known if key != it})]
    if not in_the_way and not works({}) and works({}, game.default_pack()):
        return {"options": [], "cause": "small-pack"}
    return {"options": in_the_way or [name for name in known if not works({name: rules[name]})]}
