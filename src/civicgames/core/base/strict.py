"""Values from untrusted plain data: the right type, or a `Mismatch` that says where."""

import re
import typing
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from fractions import Fraction
from inspect import isabstract
from numbers import Real
from typing import Any

import attrs

from civicgames.core.base.annotations import (
    LARGEST,
    bare,
    fields_of,
    holds_objects,
    is_literal,
    is_tagged,
    members,
    out_of_bounds,
)
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import CivicGamesError
from civicgames.core.base.text import did_you_mean, listing, quoted
from civicgames.core.base.values import as_int

_FRACTION = r"([0-9]{1,9})(?: */ *([1-9][0-9]{0,8}))?"


class Mismatch(Exception):
    """Data of the wrong shape. Each public reader turns this into its own kind of error."""

    def __init__(self, message: str, cause: CivicGamesError | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.cause = cause
        self.path = ""

    def inside(self, step: str | int) -> "Mismatch":
        """Note that the fault lies within a field or at an index."""
        self.path = (f"[{step}]" if isinstance(step, int) else f".{step}") + self.path
        return self

    def __str__(self) -> str:
        ending = "" if self.message.endswith((".", "?")) else "."
        return f"{self.path.lstrip('.') or 'it'} {self.message}{ending}"


def structure(data: object, annotation: Any, step: str | int | None = None) -> Any:
    """Read `data` as the annotated type. A value that is already of that type passes through."""
    try:
        return _reader(annotation)(data, annotation)
    except Mismatch as mismatch:
        raise (mismatch if step is None else mismatch.inside(step)) from None


def expected(what: str, data: object) -> Mismatch:
    """The mismatch for `data` where something else belongs."""
    return Mismatch(f"must be {what}, not {quoted(data)}")


@cached
def _reader(kind: Any) -> Callable[[object, Any], object]:
    """The function that reads this type. None coerces: 1.9 is no int, and null is no text."""
    if bare(kind) is not kind:
        return _marked
    if len(members(kind)) > 1:
        return _union
    if is_literal(kind):
        return _literal
    if isinstance(kind, typing.NewType):
        return lambda data, _: structure(data, kind.__supertype__)
    cls = typing.get_origin(kind) or kind
    if cls is Any or not isinstance(cls, type):
        return lambda data, _: data
    if cls in (tuple, list, frozenset, set, Sequence, Set):
        return _collection
    if attrs.has(cls):
        return lambda data, _: _object(data, cls)
    return next(reader for base, reader in _READERS if issubclass(cls, base))


def _int(data: object, _: type) -> int:
    number = as_int(data)
    if number is None or abs(number) > LARGEST:
        raise expected("a whole number" + " within 2**53" * (number is not None), data)
    return number


def _bool(data: object, _: type) -> bool:
    if type(data).__name__ not in ("bool", "bool_"):  # NumPy's is welcome
        raise expected("true or false", data)
    return bool(data)


def _str(data: object, _: type) -> str:
    if not isinstance(data, str):
        raise expected("text", data)
    try:
        data.encode()
    except UnicodeEncodeError:  # It has a lone surrogate, which no file can hold.
        raise expected("text", data) from None
    return str(data)


def _fraction(data: object, _: type) -> Fraction:
    if isinstance(data, Fraction) or type(data) is int:
        return Fraction(data)
    found = re.fullmatch(_FRACTION, data) if isinstance(data, str) else None
    if not found:
        raise expected('an exact fraction such as "2/3"', data)
    return Fraction(int(found[1]), int(found[2] or 1))


def _enum(data: object, kind: type[Enum]) -> Enum:
    return data if isinstance(data, kind) else kind(_one_of(data, [each.value for each in kind]))


def _literal(data: object, kind: Any) -> object:
    return _one_of(data, list(typing.get_args(kind)))


def _one_of(data: object, options: list[Any]) -> object:
    for option in options:
        if type(option) is type(data) and option == data:
            return option
    raise expected(listing(map(repr, options), "or"), data)


def _collection(data: object, kind: Any) -> object:
    cls = typing.get_origin(kind) or kind
    if not isinstance(data, (list, tuple, Set) if issubclass(cls, Set) else (list, tuple)):
        raise expected("a list", data)
    kinds = typing.get_args(kind) or (Any,)
    if cls is not tuple or kind is tuple or kinds[-1] is ...:
        kinds = kinds[:1] * len(data)
    elif len(data) != len(kinds):
        raise expected(f"a list of {len(kinds)}", data)
    items = list(map(structure, data, kinds, range(len(data))))
    return (frozenset if cls is Set else tuple if isabstract(cls) else cls)(items)


def _mapping(data: object, kind: Any) -> object:
    if not isinstance(data, Mapping):
        raise expected("an object", data)
    keys, values = typing.get_args(kind) or (Any, Any)
    return {structure(key, keys): structure(data[key], values, key) for key in data}


def _float(data: object, _: type) -> float:
    if isinstance(data, bool) or not isinstance(data, Real):
        raise expected("a number", data)
    return float(data)


def _instance(data: object, kind: Any) -> object:
    if not isinstance(data, cls := typing.get_origin(kind) or kind):
        raise expected(f"a {cls.__name__}", data)
    return data


def _marked(data: object, kind: Any) -> object:
    value = structure(data, bare(kind))
    if fault := out_of_bounds(kind, value):
        raise Mismatch(fault)
    return value


def _union(data: object, kind: Any) -> object:
    options = [each for each in members(kind) if each is not type(None)]
    if data is None and len(options) < len(members(kind)):
        return None
    if len(options) == 1:
        return structure(data, options[0])
    if holds_objects(kind):
        return data if isinstance(data, tuple(options)) else _object(data, _named(data, options))
    for option in options[:-1]:
        try:
            return structure(data, option)
        except Mismatch:
            continue
    return structure(data, options[-1])


def _named(data: object, options: list[type]) -> type:
    """The class that tagged data says it is."""
    if not isinstance(data, Mapping):
        raise expected("an object", data)
    if "type" not in data:
        raise Mismatch("is missing").inside("type")
    by_name = {option.__name__: option for option in options}
    try:
        return by_name[str(_one_of(data["type"], list(by_name)))]
    except Mismatch as mismatch:
        raise mismatch.inside("type") from None


def _object(data: object, kind: type) -> object:
    if isinstance(data, kind):
        return data
    if not isinstance(data, Mapping):
        raise expected("an object", data)
    fields = {field.name: field for field in fields_of(kind)}
    if is_tagged(kind):
        _named(data, [kind])
    for key in data:
        if key not in fields and not (key == "type" and is_tagged(kind)):
            raise Mismatch(
                f"has an unknown field {quoted(key)}.{did_you_mean(quoted(key), fields)}"
            )
    for field in fields.values():
        if field.required and field.name not in data:
            raise Mismatch("is missing").inside(field.name)
    values = {key: structure(data[key], fields[key].type, key) for key in fields if key in data}
    try:
        return kind(**values)
    except CivicGamesError as error:
        raise Mismatch(f"is not valid: {error}", error) from None


_READERS: Sequence[tuple[type, Callable[[object, Any], object]]] = (
    (Enum, _enum),
    (bool, _bool),
    (int, _int),
    (float, _float),
    (str, _str),
    (Fraction, _fraction),
    (Mapping, _mapping),
    (object, _instance),
)
"""The first whose class fits is used: a `StrEnum` is an enum before it is text."""
