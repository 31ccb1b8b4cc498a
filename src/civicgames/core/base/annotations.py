"""Marks for `Annotated` fields, and what the readers and writers need to know of a class."""

import types
import typing
from collections.abc import Callable
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeVar

import attrs
from attrs import frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Tagged, Value

M = TypeVar("M")

LARGEST: Final = 2**53
"""No number in JSON is beyond this, so that JavaScript reads it exactly."""


@frozen(eq=False, repr=False)
class Between:
    """Marks an int that has bounds, both included."""

    low: int
    high: int

    def fault(self, number: int) -> str | None:
        """What is wrong with the number, if anything."""
        if self.low <= number <= self.high:
            return None
        return f"must be from {self.low} to {self.high}, not {quoted(number)}"


@frozen(eq=False, repr=False)
class Distinct:
    """Marks a tuple that repeats nothing, and may bound its length."""

    least: int = 0
    most: int | None = None

    def fault(self, items: tuple[object, ...]) -> str | None:
        """What is wrong with the items, if anything."""
        if len(items) < self.least or (self.most is not None and len(items) > self.most):
            bounds = (
                f"at least {self.least}" if self.most is None else f"{self.least} to {self.most}"
            )
            return f"needs {self.least if self.least == self.most else bounds}, not {len(items)}"
        seen = set()
        for item in items:
            if item in seen:
                return f"has {quoted(item)} twice"
            seen.add(item)
        return None


@frozen(eq=False, repr=False)
class Ref:
    """Marks the id of a card in one of the pack's lists. A file may give the card's name."""

    cards: str


@frozen(eq=False, repr=False)
class Written:
    """Marks a value that a file may give as text. `parse` raises `ValueError` on bad text."""

    parse: Callable[[str], object]


class Flavour:
    """Marks a field of a pack that does not affect play, and so is no part of its digest."""


class HostOnly:
    """Marks a field that `to_data` leaves out, such as the host's own `meta`."""


class OmittedIfEmpty:
    """Marks a field that `to_data` writes only if it holds something."""


Prose = Annotated[str, Flavour()]
"""Text for people, such as a card's name."""


class Field(NamedTuple):
    """A constructor argument of an attrs class."""

    name: str
    type: Any
    required: bool
    default: object


@cached
def fields_of(cls: type) -> tuple[Field, ...]:
    """The fields of an attrs class, with their annotations resolved."""
    hints = typing.get_type_hints(cls, include_extras=True)
    return tuple(
        Field(each.name, hints.get(each.name, Any), each.default is attrs.NOTHING, each.default)
        for each in attrs.fields(cls)
        if each.init
    )


def bare(annotation: Any) -> Any:
    """The annotation without its marks."""
    return annotation.__origin__ if hasattr(annotation, "__metadata__") else annotation


def mark(annotation: Any, kind: type[M]) -> M | None:
    """The annotation's mark of this kind, if it has one."""
    for each in getattr(annotation, "__metadata__", ()):
        if isinstance(each, kind):
            return each
    return None


def out_of_bounds(annotation: Any, value: Any) -> str | None:
    """How a value breaks its annotation's `Between` or `Distinct`, if it does."""
    for each in getattr(annotation, "__metadata__", ()):
        if isinstance(each, (Between, Distinct)) and value is not None:
            return each.fault(value)
    return None


def members(annotation: Any) -> tuple[Any, ...]:
    """The members of a union, or else the one type."""
    if type(annotation) is type:
        return (annotation,)
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return typing.get_args(annotation) if is_union else (annotation,)


@cached
def holds_objects(annotation: Any) -> bool:
    """Whether the annotation allows only instances of attrs classes, and perhaps `None`."""
    return all(each is type(None) or attrs.has(each) for each in members(annotation))


def item_type(annotation: Any) -> Any:
    """The `X` of `tuple[X, ...]`, or `None` for any other annotation."""
    annotation = bare(annotation)
    is_tuple = getattr(annotation, "__origin__", None) is tuple
    arguments = typing.get_args(annotation) if is_tuple else ()
    return arguments[0] if arguments[-1:] == (...,) else None


def is_literal(annotation: Any) -> bool:
    """Whether the annotation is a `Literal[...]`."""
    return typing.get_origin(annotation) is Literal


def is_tagged(cls: type) -> bool:
    """Whether JSON names the class. It names those that we know nothing about, to be safe."""
    return issubclass(cls, Tagged) or not issubclass(cls, Value)
