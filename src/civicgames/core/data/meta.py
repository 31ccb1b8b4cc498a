"""A host's own data, which is saved with a match, a campaign or a series."""

import json
from collections.abc import Mapping
from typing import Any

from civicgames.core.base.annotations import LARGEST
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.data.documents import MAX_DEPTH


def freeze_meta(meta: object) -> str:
    """The host's data as JSON text, which is immutable. It must survive a trip through JSON."""
    meta = {} if meta is None else meta
    if not isinstance(meta, Mapping):
        raise SetupError(f"meta must be an object, not {quoted(meta)}.")
    return json.dumps(_json_value(meta, MAX_DEPTH - 1))


def thaw_meta(text: str) -> dict[str, Any]:
    """A fresh copy of the host's data."""
    meta: dict[str, Any] = json.loads(text)
    return meta


def _json_value(value: object, depth: int) -> object:
    if value is None or isinstance(value, str | bool):
        return value
    number = value if isinstance(value, float) else as_int(value)
    if number is not None and abs(number) <= LARGEST:
        return number
    if isinstance(value, list | tuple | Mapping) and not depth:
        raise SetupError("meta is nested too deeply.")
    if isinstance(value, list | tuple):
        return [_json_value(item, depth - 1) for item in value]
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: _json_value(item, depth - 1) for key, item in value.items()}
    raise SetupError(
        f"meta holds JSON values, with text keys and numbers within 2**53, not {quoted(value)}."
    )
