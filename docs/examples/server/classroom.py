"""Every table in a folder, and the links to them.

A table is one `Match`, whose `meta` has the names, the bots, the talk that is allowed and the keys
to the links. So its record is all there is to save.
"""

import asyncio
import secrets
import unicodedata
from pathlib import Path
from typing import Any

from computers import BOTS, Computers, speakers
from messages import Json, Refused
from seats import ALL_TALK, AnyMatch, talk_allowed
from table import Table, log, save

from civicgames import GAMES, CivicGamesError, Match, rules_from_data

LONGEST_NAME = 40
MOST_TABLES = 500


class Classroom:
    """Every table in a folder. `seats` and `hosts` say what each key opens."""

    def __init__(self, folder: Path, pace: float, talk_time: float) -> None:
        self.folder, self.pace, self.talk_time = folder, pace, talk_time
        self.seats: dict[str, tuple[Table, int | None]] = {}
        self.hosts: dict[str, Table] = {}
        self._computers: list[asyncio.Task[None]] = []
        folder.mkdir(parents=True, exist_ok=True)

    def resume(self) -> None:
        """Go on with the saved games. A file that cannot be read is reported and left alone."""
        for path in sorted(self.folder.glob("*.json")):
            try:
                match = Match.from_json(path.read_bytes())
                self._check_meta(match)
            except (CivicGamesError, Refused, OSError) as error:
                log.warning("Skipped %s: %s", path, error)
            else:
                self._open(match, path)

    async def start(self, game: Any, names: Any, bots: Any, rules: Any, talk: Any) -> Table:
        """Deal a new game, from what the lobby sent. `bots` has `None` for each person."""
        if len(self.hosts) >= MOST_TABLES:
            raise Refused("full", f"This server has {MOST_TABLES} tables. Delete some old saves.")
        if game not in list(GAMES):
            raise Refused("bad-table", f"The games are {', '.join(GAMES)}.")
        _check_seats(names, bots)
        check_talk(talk)
        meta: Json = {
            "names": names,
            "bots": bots,
            "talk": talk,
            "seat_keys": [None if bot else _new_key() for bot in bots],
            "spectator_key": _new_key(),
            "host_key": _new_key(),
        }
        options = rules_from_data(GAMES[game], rules)
        match = Match.start(GAMES[game], len(names), rules=options, meta=meta)
        path = self.folder / f"{game}-{secrets.token_hex(6)}.json"
        await asyncio.to_thread(save, match, path)
        return self._open(match, path)

    def close(self) -> None:
        """Stop the computer players. Every move is saved already."""
        for task in self._computers:
            task.cancel()

    def _open(self, match: AnyMatch, path: Path) -> Table:
        table, meta = Table(match, path, self.talk_time if speakers(match) else 0), match.meta
        self.hosts[meta["host_key"]] = table
        self.seats[meta["spectator_key"]] = table, None
        self.seats |= {key: (table, n) for n, key in enumerate(meta["seat_keys"]) if key}
        self._computers.append(asyncio.create_task(Computers(table, self.pace).run()))
        return table

    def _check_meta(self, match: AnyMatch) -> None:
        meta, players = match.meta, match.view(None).players
        _check_seats(meta.get("names"), meta.get("bots"))
        check_talk(talk_allowed(match))
        seat_keys = meta.get("seat_keys")
        if not isinstance(seat_keys, list) or not len(seat_keys) == len(meta["names"]) == players:
            raise Refused("bad-table", "It does not have a name and a key for each seat.")
        if [key is None for key in seat_keys] != [bot is not None for bot in meta["bots"]]:
            raise Refused("bad-table", "It needs either a key or a bot for each seat.")
        keys = [*filter(None, seat_keys), meta.get("spectator_key"), meta.get("host_key")]
        if not all(isinstance(key, str) for key in keys):
            raise Refused("bad-table", "A key to one of its links is missing.")
        if any(key in self.seats or key in self.hosts for key in keys):
            raise Refused("bad-table", "It has the same links as another file.")


def check_talk(allowed: object) -> None:
    """Refuse anything but a yes or a no for each kind of talk."""
    given = {key: type(it) for key, it in allowed.items()} if isinstance(allowed, dict) else None
    if given != dict.fromkeys(ALL_TALK, bool):
        raise Refused("bad-table", f"talk needs true or false for {' and '.join(ALL_TALK)}.")


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def _check_seats(names: object, bots: object) -> None:
    if not (isinstance(names, list) and isinstance(bots, list) and len(names) == len(bots)):
        raise Refused("bad-table", "names and bots must be lists, with an item for each seat.")
    if not all(bot in [None, *BOTS] for bot in bots):
        raise Refused("bad-table", f"A bot is one of {', '.join(BOTS)}, or null for a person.")
    for name in names:
        if not (isinstance(name, str) and name.strip() and len(name) <= LONGEST_NAME):
            raise Refused("bad-table", f"Each name needs 1 to {LONGEST_NAME} characters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refused("bad-table", "A name cannot hold control characters.")
    if len({unicodedata.normalize("NFKC", name) for name in names}) < len(names):
        raise Refused("bad-table", "Two players have the same name.")
