"""The keys to a table's links, which its `meta` holds."""

import secrets
from typing import Any

from messages import Json, Refused

from civicgames.hosting import Table

NO_TABLE = "no-table", "This link is not for any table here. Check that it is complete."


def new_key() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def with_keys(table: Table) -> Table:
    """A new table with a key for each person, one for spectators and one for its host."""
    seat_keys = [None if player.bot else new_key() for player in table.players]
    keys = {"seat_keys": seat_keys, "spectator_key": new_key(), "host_key": new_key()}
    return table.with_meta(table.meta | keys)


def seats_by_key(table: Table) -> dict[str, int | None]:
    """The seat that each key opens, or `None` for the spectators' key."""
    meta = table.meta
    seats = {key: seat for seat, key in enumerate(meta["seat_keys"]) if key}
    return {**seats, meta["spectator_key"]: None}


def seat_of(table: Table, key: str) -> int | None:
    """The seat that a key opens now."""
    seats = seats_by_key(table)
    if key not in seats:
        raise Refused(*NO_TABLE)
    return seats[key]


def links_message(table: Table) -> Json:
    """The players, the allowed talk and the keys, for the table's host."""
    return {key: value for key, value in table.match.meta.items() if key != "lesson_key"}


def checked_keys(table: Table) -> list[str]:
    """Every key of a saved table, if it has all that it needs."""
    meta = table.meta
    seat_keys = meta.get("seat_keys")
    if not isinstance(seat_keys, list) or len(seat_keys) != len(table.players):
        raise Refused("bad-table", "It does not have a name and a key for each seat.")
    if [key is None for key in seat_keys] != [bool(player.bot) for player in table.players]:
        raise Refused("bad-table", "It needs either a key or a bot for each seat.")
    keys: list[Any] = [*filter(None, seat_keys), meta.get("spectator_key"), meta.get("host_key")]
    if not all(isinstance(key, str) for key in keys):
        raise Refused("bad-table", "A key to one of its links is missing.")
    return keys
