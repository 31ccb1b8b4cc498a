"""What all saved documents have in common: a kind, a format, rules and a pack."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Final

from civicgames.core.base.errors import PackError, RecordError, SetupError
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import listing, quoted
from civicgames.core.cards import BasePack
from civicgames.core.data.documents import Unreadable, decode, parse_json
from civicgames.core.data.wire import pack_name, read_exact_pack, rules_from_data, to_data
from civicgames.core.game import Game
from civicgames.storage.kinds import OPENED_BY, kind_of, what_it_is
from civicgames.storage.migrations import migrated, newest_format, options_as_played

MAX_SIZE: Final = 16_000_000
"""The most characters in a record."""


def with_heading(kind: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a document, after its kind and its format."""
    return {"kind": f"civicgames-{kind}", "format": newest_format(kind), **fields}


def write_saved(kind: str, fields: Mapping[str, Any]) -> str:
    """A JSON document in ASCII, with a line for each field and for each item of a long list."""

    def written(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        return json.dumps(value)

    document = with_heading(kind, fields)
    lines = ",\n".join(f"  {json.dumps(key)}: {written(value)}" for key, value in document.items())
    if len(lines) + 5 > MAX_SIZE:
        raise RecordError(f"This {kind} is over the limit of 16 MB, so it could not be read back.")
    return f"{{\n{lines}\n}}\n"


@contextmanager
def reading_saved(
    text: str | bytes,
    kind: str,
    required: Collection[str],
    optional: Collection[str] = (),
) -> Iterator[dict[str, Any]]:
    """Give the fields of a saved document of any format, as the newest has them.

    Whatever goes wrong in the block is a `RecordError`.
    """
    try:
        yield _fields(text, kind, required, optional)
    except (Unreadable, Mismatch, SetupError, PackError) as error:
        raise RecordError(f"Cannot read this {kind}: {error}") from error


def save_pack(pack: Any, shipped: Sequence[Any]) -> Any:
    """A shipped pack by name, and any other whole."""
    return pack_name(pack) if isinstance(pack, BasePack) and pack in shipped else to_data(pack)


def load_saved_rules(game: Game, data: object) -> Any:
    """The rules under which a saved game was played."""
    return rules_from_data(game, options_as_played(data, game.Rules))


def load_saved_pack(data: Any, shipped: Sequence[Any]) -> Any:
    """The pack that `save_pack` wrote."""
    if not isinstance(data, dict) or data.keys() != {"id", "digest"}:
        return read_exact_pack(type(shipped[0]), data)
    for pack in shipped:
        if isinstance(pack, BasePack) and pack.id == data["id"]:
            if pack.digest == data["digest"]:
                return pack
            raise Unreadable(
                f"its pack {pack.id!r} has other cards than the one shipped here "
                f"(digest {quoted(data['digest'])}, not {pack.digest!r})."
            )
    raise Unreadable(f"its pack {quoted(data['id'])} is not shipped with this version.")


def _fields(
    text: object, kind: str, required: Collection[str], optional: Collection[str]
) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise Unreadable(f"give its text, not {quoted(text)}.")
    if len(text) > MAX_SIZE:
        raise Unreadable("it is larger than the limit of 16 MB.")
    data = _parsed(text if isinstance(text, str) else decode(text), kind)
    found = data.get("kind") if isinstance(data, dict) else None
    if found != f"civicgames-{kind}":
        raise Unreadable(f'its "kind" must be "civicgames-{kind}", not {quoted(found)}.')
    number, version = structure(data.get("format"), int, "format"), newest_format(kind)
    if not 1 <= number <= version:
        known = listing(range(1, version + 1), "or")
        advice = ", from a newer civicgames. Upgrade to open it" * (number > version)
        raise Unreadable(f"this version reads format {known}, and it has format {number}{advice}.")
    data = migrated(kind, number, data)
    for key in required:
        if key not in data:
            raise Unreadable(f"the field {key!r} is missing.")
    for key in data:
        if key not in ("kind", "format", *required, *optional):
            raise Unreadable(f"it has an unknown field {quoted(key)}.")
    fields: dict[str, Any] = data
    return fields


def _parsed(text: str, kind: str) -> Any:
    """The JSON in a text. A file of another kind is refused by name, whether it parses or not."""
    try:
        data = parse_json(text)
    except Unreadable:
        refuse_other_kind(text, kind)
        raise
    if not isinstance(data, dict) or data.get("kind") != f"civicgames-{kind}":
        refuse_other_kind(text, kind)
    return data


def refuse_other_kind(text: str, *wanted: str) -> None:
    """Raise `Unreadable`, saying what opens it, if the text is a stored file of another kind."""
    kind = kind_of(text)
    if kind in OPENED_BY and kind not in wanted:
        raise Unreadable(what_it_is(kind))
