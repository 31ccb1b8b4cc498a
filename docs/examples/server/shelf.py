"""The packs that a host can choose: the shipped ones, and those that she has uploaded."""

import json
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from typing import Any

from attrs import evolve
from messages import Json, Refused

from civicgames import GAMES, AnyGame, PackError, load_pack, to_data
from civicgames.core import Problem, Toolkit

LARGEST_PACK = 2_000_000
MOST_UPLOADS = 20
TOO_LARGE = "large-pack", "A pack has at most 2 MB."


class Shelf:
    """Packs by their keys: the latest uploads, and all those that a table plays with."""

    def __init__(self) -> None:
        self._uploads: dict[str, Any] = {}
        self._in_play: dict[str, Any] = {}

    def add(self, pack: Any) -> None:
        """Shelve an upload. It may push the oldest one off."""
        key = pack_key(pack)
        others = [item for item in self._uploads.items() if item[0] != key]
        self._uploads = dict([*others, (key, pack)][-MOST_UPLOADS:])

    def keep(self, pack: Any) -> None:
        """Shelve a table's pack for good, so that the next group can have it."""
        if not _is_shipped(pack):
            self._in_play[pack_key(pack)] = pack

    def find(self, key: object, game: AnyGame | None = None) -> Any:
        """The pack with this key. Given a game, it is one of that game's, and may be shipped."""
        shipped = {it.id: it for it in Toolkit.of(game).shipped_packs()} if game else {}
        packs = self._uploads | self._in_play | shipped
        if not isinstance(key, str) or key not in packs:
            raise Refused("no-pack", "There is no such pack here. Choose its file again.")
        if game and packs[key].GAME != game.NAME:
            raise Refused("bad-table", f"That pack is for {packs[key].GAME}.")
        return packs[key]


def read_upload(file: bytes) -> Any:
    """The pack in a file, or a refusal that has all its problems."""
    try:
        if not file:
            raise PackError("it is empty.")
        pack = load_pack(BytesIO(file))
    except PackError as error:
        problems = [problem_message(problem) for problem in error.problems]
        raise Refused("bad-pack", str(error), problems=problems) from None
    except ImportError as error:
        raise Refused("no-workbooks", str(error)) from None
    if len(_as_json(pack)) > LARGEST_PACK:  # Every save holds it, and a workbook is compressed.
        raise Refused(*TOO_LARGE)
    return pack


def problem_message(problem: Problem) -> Json:
    """A problem or a warning, with its place apart so that a page can translate that."""
    text = str(evolve(problem, sheet=None, cell=None))
    return {"sheet": problem.sheet, "cell": problem.cell, "text": text}


@lru_cache(MOST_UPLOADS)
def pack_key(pack: Any) -> str:
    """A shipped pack's id, or a hash of all that is in another. A digest leaves the text out."""
    return str(pack.id) if _is_shipped(pack) else sha256(_as_json(pack)).hexdigest()[:32]


def _is_shipped(pack: Any) -> bool:
    return pack in Toolkit.of(GAMES[pack.GAME]).shipped_packs()


def _as_json(pack: Any) -> bytes:
    return json.dumps(to_data(pack), ensure_ascii=False).encode(errors="replace")
