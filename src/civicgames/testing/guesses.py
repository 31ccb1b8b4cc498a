"""Actions that look like moves, legal or not, made from the annotations of their classes."""

import typing
from collections.abc import Iterator, Sequence
from enum import Enum
from random import Random
from typing import Any

import attrs

from civicgames.core.base.annotations import (
    Ref,
    bare,
    fields_of,
    is_literal,
    item_type,
    mark,
    members,
)
from civicgames.core.base.chance import pick
from civicgames.core.game import Game


def guesses(game: Game, state: Any, rng: Random, count: int) -> list[Any]:
    """Well-typed actions: legal ones given to another seat or altered, and invented ones."""
    listed, found = game.legal_actions(state), []
    for _ in range(count):
        if listed and rng.random() < 0.7:
            action = pick(listed, rng)
            field = pick(fields_of(type(action)), rng)
            kind = type(action)
            values = attrs.asdict(action, recurse=False)
            values[field.name] = _invent(field.name, field.type, state.setup, rng)
        else:
            kind = pick(members(game.Action), rng)
            values = {f.name: _invent(f.name, f.type, state.setup, rng) for f in fields_of(kind)}
            if listed and rng.random() < 0.8:
                values["seat"] = pick(listed, rng).seat
        found += _build(kind, values)
    return found


def garbled(action: Any) -> Iterator[Any]:
    """The action with one field of the wrong type."""
    values = attrs.asdict(action, recurse=False)
    for name, value in values.items():
        loose = [bool(value), float(value)] if type(value) is int else [7]
        for junk in (None, [value], *loose):
            yield from _build(type(action), values | {name: junk})


def reseated(actions: Sequence[Any], seat: int) -> list[Any]:
    """The actions as one seat's, without repeats."""
    return list(dict.fromkeys(attrs.evolve(action, seat=seat) for action in actions))


def _build(kind: type, values: dict[str, Any]) -> list[Any]:
    try:
        return [kind(**values)]
    except (TypeError, ValueError):  # A class may refuse bad fields itself.
        return []


def _invent(name: str, annotation: Any, setup: Any, rng: Random) -> Any:
    if (ref := mark(annotation, Ref)) and hasattr(setup.pack, "ids"):
        return pick([*setup.pack.ids(ref.cards), "no-such-card"], rng)
    kind = bare(annotation)
    if len(members(kind)) > 1:
        return _invent(name, pick(members(kind), rng), setup, rng)
    if (each := item_type(kind)) is not None:
        return tuple(_invent(name, each, setup, rng) for _ in range(pick(range(5), rng)))
    if is_literal(kind):
        return pick(typing.get_args(kind), rng)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return pick(list(kind), rng)
    if attrs.has(kind):
        return kind(**{f.name: _invent(f.name, f.type, setup, rng) for f in fields_of(kind)})
    if kind is bool:
        return rng.random() < 0.5
    if kind is int:
        return pick(range(-1, setup.players + 1 if name == "seat" else 13), rng)
    if kind is str:
        ids = [item for order in setup.deal.values() for item in order if isinstance(item, str)]
        return pick([*ids, "no-such-card"], rng)
    return None
