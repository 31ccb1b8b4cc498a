"""Every table in a folder, and what each key opens."""

import asyncio
import secrets
import sqlite3
from pathlib import Path
from typing import Any

from computers import log, table_bots
from lesson import group_number
from links import NO_TABLE, checked_keys, new_key, seat_of, seats_by_key, with_keys
from messages import Json, Refused
from orders import cards_of, check_players, new_table
from reviews import Reviews
from room import Room, save
from shelf import Shelf, read_upload

from civicgames import CivicGamesError
from civicgames.hosting import Table

MOST_TABLES = 500
LOCK = ".lock"


class Classroom:
    """Every table in a folder."""

    def __init__(self, folder: Path, pace: float, talk_time: float) -> None:
        self.folder, self.pace, self.talk_time = folder, pace, talk_time
        self.shelf = Shelf()
        self._reading = asyncio.Lock()
        self._by_host: dict[str, Room] = {}
        self._by_seat: dict[str, Room] = {}
        self._computers: list[asyncio.Task[None]] = []
        self.reviews = Reviews()
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = _lock(folder)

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
        """Deal a new game, from what the lobby sent. With a `lesson`, it is the next group."""
        if len(self._by_host) >= MOST_TABLES:
            raise Refused("full", f"This server has {MOST_TABLES} tables. Delete some old saves.")
        order, place = dict(order), {"lesson_key": new_key(), "group": 1}
        if (key := order.pop("lesson", None)) is not None:
            last = self.lesson(key)[-1].table
            order.setdefault("talk", last.match.meta["talk"])
            if "pack" not in order and order.get("game") == last.match.game.NAME:
                order = cards_of(last) | order
            place = {"lesson_key": key, "group": group_number(last) + 1}
        table = new_table(order, self.shelf)
        table = with_keys(table.with_meta(table.meta | place))
        path = self.folder / f"{table.match.game.NAME}-{secrets.token_hex(6)}.json"
        await asyncio.to_thread(save, table, path)
        return self._open(table, path)

    async def upload(self, file: bytes) -> Any:
        """Shelve the pack in a file. Files are read one at a time, while the games go on."""
        async with self._reading:
            pack = await asyncio.to_thread(read_upload, file)
        self.shelf.add(pack)
        return pack

    def hosted(self, key: str) -> Room:
        """The table that a host's key opens."""
        if key not in self._by_host:
            raise Refused(*NO_TABLE)
        return self._by_host[key]

    def place(self, key: str) -> tuple[Room, int | None]:
        """The table and the seat that a player's or the spectators' key opens."""
        if key not in self._by_seat:  # A hand-over may have made it.
            rooms = list(self._by_host.values())
            self._by_seat = {each: room for room in rooms for each in seats_by_key(room.table)}
        if (room := self._by_seat.get(key)) is None:
            raise Refused(*NO_TABLE)
        return room, seat_of(room.table, key)

    def lesson(self, key: object) -> list[Room]:
        """The tables that a lesson's key opens, in order. A host's key opens its own table."""
        rooms = [
            room
            for host_key, room in list(self._by_host.items())
            if key in (host_key, room.table.meta.get("lesson_key", host_key))
        ]
        if not rooms:
            raise Refused(*NO_TABLE)
        return sorted(rooms, key=lambda room: group_number(room.table))

    def close(self) -> None:
        """Stop the computers and the reviews, and free the folder. Every move is saved already."""
        for task in self._computers:
            task.cancel()
        self.reviews.close()
        self._lock.close()

    def _open(self, table: Table, path: Path) -> Room:
        room = Room(table, path, self.pace, self.talk_time)
        self.shelf.keep(table.match.state.setup.pack)
        self._by_host[table.meta["host_key"]] = room
        self._by_seat |= dict.fromkeys(seats_by_key(table), room)
        self._computers.append(asyncio.create_task(room.run()))
        return room

    def _check(self, table: Table) -> None:
        check_players([it.name for it in table.players], [it.bot for it in table.players])
        if any(key in self._by_seat or key in self._by_host for key in checked_keys(table)):
            raise Refused("bad-table", "It has the same links as another file.")


def _lock(folder: Path) -> sqlite3.Connection:
    """Keep servers and terminals out. SQLite's lock works everywhere, and ends with its process."""
    try:
        lock = sqlite3.connect(folder / LOCK, timeout=0, check_same_thread=False)
    except sqlite3.Error as error:
        raise OSError(f"Cannot write in {folder}: {error}.") from None
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OSError(f"Cannot lock {folder / LOCK}: {error}.") from None
        busy = f"Another server is using {folder}, or a terminal is."
        raise OSError(f"{busy} Stop it, or give other --data.") from None
    return lock
