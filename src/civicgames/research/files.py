"""Saved results and checkpoints on disk: a line of JSON for the experiment, and one a game."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Final

from civicgames.core.base.errors import RecordError, SetupError
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import counted, printable
from civicgames.core.data.documents import Unreadable, parse_json
from civicgames.core.game import Game, check_is_game
from civicgames.research.designs import Design
from civicgames.research.entries import (
    DESIGN_FIELDS,
    Count,
    design_data,
    game_data,
    read_design,
    read_game,
)
from civicgames.research.played import Games, PlayedGame, rebuild
from civicgames.storage.files import FilePath, as_path, file_errors, kind_in, write_file
from civicgames.storage.kinds import OPENED_BY, what_it_is
from civicgames.storage.saved import MAX_SIZE, reading_saved, with_heading

REPLAYED: Final = 24
"""How many of a file's games are replayed when it is opened, to catch a wrong `game=` early."""
_OWN_FIELDS: Final = {
    "results": ("games", "interrupted"),
    "checkpoint": ("count", "settings", "rota"),
}


def save(
    path: FilePath, design: Design, games: Mapping[int, PlayedGame], interrupted: bool
) -> None:
    """Write the results of an experiment."""
    fields = design_data(design) | {"games": len(games), "interrupted": interrupted}
    write(check_path(path), "results", fields, games)


def load(path: FilePath, given: Game | Sequence[Game] | None) -> tuple[Design, Games, bool]:
    """The design and games of saved results or a checkpoint, and whether some games are missing."""
    own: Sequence[Any] = given if isinstance(given, list | tuple) else [given] if given else []
    for game in own:
        check_is_game(game)
    with reading(check_path(path)) as (kind, fields, file):
        design = read_design(fields, own)
        games = read_games(file, design, kind)
        for index in sorted(games)[:REPLAYED]:
            rebuild(design, index, games[index])
        if kind == "checkpoint":
            planned = structure(fields["count"], Count, "count") * design.games_per_deal
            return design, games, len(games) < planned
        if len(games) != structure(fields["games"], Count, "games"):
            had = counted(len(games), "game")
            raise Unreadable(f"it has {had}, and was saved with {fields['games']}.")
        return design, games, structure(fields["interrupted"], bool, "interrupted")


def write(
    path: Path, kind: str, fields: Mapping[str, Any], games: Mapping[int, PlayedGame]
) -> None:
    """Write a whole file. What was at the path stays until the new one is complete."""
    head = line(with_heading(kind, fields))
    if len(head) > MAX_SIZE:
        raise RecordError("This experiment's packs are over the limit of 16 MB.")
    lines = (line(game_data(index, games[index])) for index in sorted(games))
    write_file(path, chain([head], lines))


def line(data: object) -> bytes:
    """One line of a file, in ASCII."""
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


@contextmanager
def reading(path: Path) -> Iterator[tuple[str, dict[str, Any], BinaryIO]]:
    """Give a file's kind, the fields of its first line, and the rest of it.

    Whatever goes wrong in the block is a `RecordError`.
    """
    with file_errors("read", path), path.open("rb") as file:
        head, found = file.readline(MAX_SIZE + 1), kind_in(path)
        kind = found if found in _OWN_FIELDS else "results"
        try:
            if found in OPENED_BY and found != kind:
                raise Unreadable(what_it_is(found))
            with reading_saved(_text(head), kind, (*DESIGN_FIELDS, *_OWN_FIELDS[kind])) as fields:
                yield kind, fields, file
        except (RecordError, Unreadable) as error:
            cause = error.__cause__ or error
            raise RecordError(f"Cannot read {printable(str(path))}: {cause}") from error


def read_games(file: BinaryIO, design: Design, kind: str) -> Games:
    """The games on a file's further lines. A checkpoint's last may be half-written, and is left."""
    games = Games()
    for number, raw in enumerate(file, 2):
        if not raw.strip():
            continue
        try:
            index, played = read_game(parse_json(_text(raw)), design)
            if index in games:
                raise Unreadable(f"game {index} is there twice.")
        except (Unreadable, Mismatch, SetupError) as error:
            if kind == "checkpoint" and not raw.endswith(b"\n"):
                break
            raise Unreadable(f"on line {number}, {error}") from None
        games.add(index, played)
    return games


def check_path(path: object) -> Path:
    """The file that a path leads to, or `SetupError`."""
    found = Path(os.path.realpath(as_path(path)))
    if os.path.exists(found) and not os.path.isfile(found):
        raise SetupError(f"{printable(str(path))} is not an ordinary file.")
    return found


def _text(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        raise Unreadable("it is not text in UTF-8, as the files of an experiment are.") from None
