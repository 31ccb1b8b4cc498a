"""What saved matches, campaigns and series have in common."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Final

from civicgames.core.data.documents import Unreadable, decode, parse_json
from civicgames.core.data.strict import Mismatch, structure
from civicgames.core.data.wire import pack_name, read_exact_pack, to_data
from civicgames.core.errors import PackError, RecordError, SetupError
from civicgames.core.packs.base import BasePack
from civicgames.core.text import listing, quoted

MAX_SIZE: Final = 16_000_000
"""The most characters in a record."""


def write_saved(kind: str, version: int, fields: Mapping[str, Any]) -> str:
    """A JSON document in ASCII, with a line for each field and for each item of a long list."""

    def written(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        return json.dumps(value)

    document = {"kind": f"civicgames-{kind}", "format": version, **fields}
    lines = ",\n".join(f"  {json.dumps(key)}: {written(value)}" for key, value in document.items())
    if len(lines) + 5 > MAX_SIZE:
        raise RecordError(f"This {kind} is over the limit of 16 MB, so it could not be read back.")
    return f"{{\n{lines}\n}}\n"


@contextmanager
def reading_saved(
    text: str | bytes,
    kind: str,
    version: int,
    required: Collection[str],
    optional: Collection[str] = (),
) -> Iterator[dict[str, Any]]:
    """Give the fields of a saved document, of any format up to `version`.

    Whatever goes wrong in the block is a `RecordError`.
    """
    try:
        yield _fields(text, kind, version, required, optional)
    except (Unreadable, Mismatch, SetupError, PackError) as error:
        raise RecordError(f"Cannot read this {kind}: {error}") from error


def save_pack(pack: Any, shipped: Sequence[Any]) -> Any:
    """A shipped pack by name, and any other whole."""
    # Equal packs may still differ in text that equality ignores, which must not be lost.
    is_shipped = isinstance(pack, BasePack) and any(
        pack is each or (pack == each and to_data(pack) == to_data(each)) for each in shipped
    )
    return pack_name(pack) if is_shipped else to_data(pack)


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
    text: object, kind: str, version: int, required: Collection[str], optional: Collection[str]
) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise Unreadable(f"give its text, not {quoted(text)}.")
    if len(text) > MAX_SIZE:
        raise Unreadable("it is larger than the limit of 16 MB.")
    data = parse_json(text if isinstance(text, str) else decode(text))
    found = data.get("kind") if isinstance(data, dict) else None
    if found != f"civicgames-{kind}":
        raise Unreadable(f'its "kind" must be "civicgames-{kind}", not {quoted(found)}.')
    number = structure(data.get("format"), int, "format")
    if not 1 <= number <= version:
        known = listing(range(1, version + 1), "or")
        advice = ", from a newer civicgames. Upgrade to open it" * (number > version)
        raise Unreadable(f"this version reads format {known}, and it has format {number}{advice}.")
    for key in required:
        if key not in data:
            raise Unreadable(f"the field {key!r} is missing.")
    for key in data:
        if key not in ("kind", "format", *required, *optional):
            raise Unreadable(f"it has an unknown field {quoted(key)}.")
    fields: dict[str, Any] = data
    return fields
