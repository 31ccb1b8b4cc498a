"""A game's options as OpenSpiel's parameters, which are scalars that fit in a game string."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from types import NoneType
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import bare, fields_of, members

Scalar = bool | int | str

NONE: Final = -1
"""The value that means `None` in an option that is otherwise a whole number."""

_WORD = re.compile(r"(?!true$|false$)[a-z][\w-]*", re.ASCII | re.IGNORECASE)


def parameters_of(rules: Any) -> dict[str, Scalar]:
    """The options that are a flag, a whole number or a choice of words, with their values."""
    values = {name: getattr(rules, name) for name, _ in _scalar_options(type(rules))}
    return {
        name: NONE if value is None else value.value if isinstance(value, Enum) else value
        for name, value in values.items()
    }


def rules_with(rules: Any, parameters: Mapping[str, Scalar]) -> Any:
    """The rules with those options changed. They check themselves."""
    changes = {
        name: None if optional and parameters[name] == NONE else parameters[name]
        for name, optional in _scalar_options(type(rules))
    }
    return attrs.evolve(rules, **changes) if changes else rules


def _scalar_options(kind: type) -> Iterator[tuple[str, bool]]:
    """The name of each, and whether it may be `None`."""
    for field in fields_of(kind) if attrs.has(kind) else ():
        kinds = {bare(member) for member in members(field.type)}
        optional = kinds == {int, NoneType}
        plain = len(kinds) == 1 and _is_scalar(*kinds)
        if field.name != "players" and (optional or plain):
            yield field.name, optional


def _is_scalar(kind: object) -> bool:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return all(isinstance(each.value, str) and _WORD.fullmatch(each.value) for each in kind)
    return kind is bool or kind is int
