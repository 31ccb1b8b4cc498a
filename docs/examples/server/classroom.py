"""Every table in a folder, and what each key opens."""

import asyncio
import secrets
from pathlib import Path

from computers import log, table_bots
from links import NO_TABLE, checked_keys, seat_of, seats_by_key, with_keys
from messages import Json, Refused
from orders import check_players, new_table
from room import Room, save

from civicgames import CivicGamesError
from civicgames.hosting import Table

MOST_TABLES = 500


class Classroom:
    """Every table in a folder."""

    def __init__(self, folder: Path, pace: float, talk_time: float) -> None:
        self.folder, self.pace, self.talk_time = folder, pace, talk_time
        self._by_host: dict[str, Room] = {}
        self._by_seat: dict[str, Room] = {}
        self._computers: list[asyncio.Task[None]] = []
        folder.mkdir(parents=True, exist_ok=True)

    def resume(self) -> None:
        """Go on with the saved games. A file that cannot be read is reported and left alone."""
        for path in sorted(self.folder.glob("*.json")):
            try:
                table = Table.from_json(path.read_bytes(), bots=table_bots())
                self._check(table)
            except (CivicGamesError, Refused, OSError) as error:
                log.warning("Skipped %s: %s", path, error)
            else:
                self._open(table, path)

    async def start(self, order: Json) -> Room:
        """Deal a new game, from what the lobby sent."""
        if len(self._by_host) >= MOST_TABLES:
            raise Refused("full", f"This server has {MOST_TABLES} tables. Delete some old saves.")
        table = with_keys(new_table(order))
        path = self.folder / f"{table.match.game.NAME}-{secrets.token_hex(6)}.json"
        await asyncio.to_thread(save, table, path)
        return self._open(table, path)

    def hosted(self, key: str) -> Room:
        """The table that a host's key opens."""
        if key not in self._by_host:
            raise Refused(*NO_TABLE)
        return self._by_host[key]

    def place(self, key: str) -> tuple[Room, int | None]:
        """The table and the seat that a player's or the spectators' key opens."""
        if key not in self._by_seat:
            raise Refused(*NO_TABLE)
        room = self._by_seat[key]
        return room, seat_of(room.table, key)

    def close(self) -> None:
        """Stop the computer players. Every move is saved already."""
        for task in self._computers:
            task.cancel()

    def _open(self, table: Table, path: Path) -> Room:
        room = Room(table, path, self.pace, self.talk_time)
        self._by_host[table.meta["host_key"]] = room
        self._by_seat |= dict.fromkeys(seats_by_key(table), room)
        self._computers.append(asyncio.create_task(room.run()))
        return room

    def _check(self, table: Table) -> None:
        check_players([it.name for it in table.players], [it.bot for it in table.players])
        if any(key in self._by_seat or key in self._by_host for key in checked_keys(table)):
            raise Refused("bad-table", "It has the same links as another file.")
