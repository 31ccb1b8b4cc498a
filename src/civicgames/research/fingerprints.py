"""Fingerprints of bots, to detect one that changes in play or differs from a checkpoint's."""

import inspect
import io
import pickle
import time
from collections.abc import Mapping, Sequence, Set
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from hashlib import blake2b
from numbers import Number
from pathlib import PurePath
from types import FunctionType, ModuleType
from typing import Any

import attrs

from civicgames.core.base.annotations import LARGEST
from civicgames.research.designs import Job

_PLAY_TIME_PER_CHECK = 50
_DEEPEST = 8


class ChangeDetector:
    """Notices bots without `for_game` that change as they play."""

    def __init__(self, job: Job) -> None:
        named = {id(bot): (name, bot) for name, bot in zip(job.design.names, job.bots, strict=True)}
        self._watched = [
            (name, bot, _snapshot(bot))
            for name, bot in named.values()
            if not hasattr(bot, "for_game")
        ]
        self._due = 0.0

    def changed(self, *, last: bool = False) -> dict[str, str]:
        """For each such bot's name, an attribute that has changed.

        A large bot is slow to check, so checks are rate-limited: a call that comes too soon after
        another finds nothing, unless it is the `last`.
        """
        began, found = time.perf_counter(), {}
        if began < self._due and not last:
            return {}
        for name, bot, before in self._watched:
            now = _snapshot(bot)
            for attribute in before | now:
                old, new = before.get(attribute, b""), now.get(attribute, b"")
                if old != new and None not in (old, new):
                    found[name] = attribute
        self._due = began + _PLAY_TIME_PER_CHECK * (time.perf_counter() - began)
        return found


def settings(bot: object) -> dict[str, str]:
    """Digests of a bot's class and attributes, which are the same in any process.

    An attribute that starts with an underscore counts only if the constructor takes it.
    """
    found = {"class": type(bot).__name__} | _settings(bot)
    found.pop("name", None)  # An experiment has its bots' names already.
    return {
        name: _digest(ascii(_outline(value, _DEEPEST, [])).encode()).hex()
        for name, value in found.items()
    }


def revision(bot: object) -> int:
    """A bot's `revision`, which is raised when its play changes. It is 1 unless the bot has one."""
    number = getattr(bot, "revision", 1)
    return number if type(number) is int and abs(number) <= LARGEST else 1


def unidentified_part(bot: object) -> str | None:
    """The name of a part in which another bot could differ, and yet have the same `settings`."""
    compared = _settings(bot)
    for name, value in compared.items():
        opaque: list[object] = []
        _outline(value, _DEEPEST, opaque)
        if opaque:
            return name.lstrip("_")
    if compared.keys() == _attributes(bot).keys():
        return None
    # An argument that is not kept under its own name may have gone into a private attribute.
    kept = {name.lstrip("_") for name in compared}
    _, *arguments = inspect.signature(type(bot).__init__).parameters
    has_constructor = type(bot).__init__ is not object.__init__
    return next((name for name in arguments if has_constructor and name not in kept), None)


def _settings(value: object) -> dict[str, Any]:
    taken = inspect.signature(type(value).__init__).parameters
    return {
        name: each
        for name, each in _attributes(value).items()
        if not name.startswith("_") or name.lstrip("_") in taken
    }


def _outline(value: Any, depth: int, opaque: list[object]) -> object:
    """A description of a value that is the same in any process.

    Data is given in full, a function by its name, and anything else, such as a connection, by its
    class. What is not given in full is added to `opaque`.
    """
    if isinstance(value, str | bytes | Number | Enum | PurePath | None):
        return value
    if hasattr(value, "__qualname__"):
        opaque.append(value)
        return value.__qualname__
    inner = partial(_outline, depth=depth - 1, opaque=opaque)
    if depth:
        if hasattr(value, "tolist"):
            return inner(value.tolist())
        if isinstance(value, partial):
            return inner([value.func, value.args, value.keywords])
        if isinstance(value, Mapping | Set):
            items = value.items() if isinstance(value, Mapping) else value
            return sorted(ascii(inner(item)) for item in items)
        if isinstance(value, Sequence):
            return list(map(inner, value))
        if attrs.has(type(value)) or is_dataclass(value) or hasattr(value, "choose"):
            outline = type(value).__name__, inner(_settings(value))
            return outline if revision(value) == 1 else (*outline, revision(value))
    opaque.append(value)
    return type(value).__name__


def _attributes(value: object) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    return (in_dict or {}) | (in_slots or {})


class _Pickler(pickle.Pickler):
    """A pickler that accepts lambdas and local classes. Its output is hashed, never loaded."""

    def persistent_id(self, value: object) -> int | None:
        return id(value) if isinstance(value, type | FunctionType | ModuleType) else None


def _snapshot(bot: object) -> dict[str, bytes | None]:
    """A digest of each attribute, or `None` for one that cannot be read, such as a connection."""
    digests: dict[str, bytes | None] = {}
    for name, value in _attributes(bot).items():
        try:
            _Pickler(written := io.BytesIO()).dump(value)
            digests[name] = _digest(written.getvalue())
        except Exception:
            digests[name] = None
    return digests


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()
