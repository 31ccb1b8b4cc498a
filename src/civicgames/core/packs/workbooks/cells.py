"""A field's value as the text of a cell, and that text as data for the pack reader."""

import re
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, Final, TypeAlias

import attrs
from attrs import frozen

from civicgames.core.base.annotations import (
    Field,
    Ref,
    Written,
    bare,
    is_literal,
    item_type,
    mark,
    members,
)
from civicgames.core.base.lazy import load
from civicgames.core.cards import BasePack
from civicgames.core.data.documents import Unreadable, parse_toml
from civicgames.core.packs.export import inline, reads_back
from civicgames.core.packs.places import Fault

NONE: Final = "(none)"
"""An empty list. An empty cell only leaves the field out."""

_MOST_COMMAS_IN_A_NAME: Final = 4

NameOf: TypeAlias = Callable[[str, str], str]
"""Given a list of cards and an id, what a cell calls that card."""

IsName: TypeAlias = Callable[[str, str], bool]
"""Given a list of cards and some text, whether that names one of them."""


@frozen(kw_only=True)
class Phrasing:
    """How a game's column holds its values in the words that the cards print.

    Attributes:
        help: How to fill in the column.
        choices: The texts for its drop-down list.
        write: The line for one item, or `None` if no line would be read back as that item.
        read: The items on one line, as a pack file would give them. An unreadable one is a `Fault`.
    """

    help: str
    choices: Sequence[str] = ()
    write: Callable[[Any, NameOf], str | None] | None = None
    read: Callable[[str], Sequence[Any]] | None = None


def phrasings(pack: type[BasePack]) -> Mapping[str, Phrasing]:
    """A game's phrasings, by field."""
    found: Mapping[str, Phrasing] = load(pack._PHRASINGS) if pack._PHRASINGS else {}
    return found


def cards_named(annotation: Any) -> str | None:
    """The list whose cards a field, or each item of it, refers to."""
    refs = (mark(option, Ref) for option in members(item_type(annotation) or annotation))
    return next((ref.cards for ref in refs if ref), None)


def fixed_words(annotation: Any) -> list[str]:
    """All that a field can be, if it is a choice among words."""
    kind = bare(members(bare(annotation))[0])
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(each.value) for each in kind]
    if is_literal(kind):
        return [str(each) for each in typing.get_args(kind)]
    return ["yes", "no"] if kind is bool else []


def write_cell(value: Any, field: Field, phrasing: Phrasing | None, name_of: NameOf) -> str | int:
    """What a cell holds for a value."""
    if (each := item_type(field.type)) is None:
        return value if type(value) is int else _item(value, field.type, phrasing, name_of)
    items = [_item(item, each, phrasing, name_of) for item in value]
    separator = "\n" if any(attrs.has(type(item)) for item in value) else "; "
    return separator.join(items) or NONE


def read_cell(text: str, field: Field, phrasing: Phrasing | None, is_name: IsName) -> Any:
    """What a pack file would give for the text of a cell."""
    each, cards = item_type(field.type), cards_named(field.type)
    if each is None or mark(field.type, Written) is not None:
        return _data(text, field.type)
    says_none = text.lower() in ("none", "-", "\u2013") and not (cards and is_name(cards, text))
    if text.lower() == NONE or says_none:
        return []
    items: list[Any] = []
    for line in _lines(text):
        if phrasing and phrasing.read and not line.startswith("{"):
            items += phrasing.read(line)
        elif cards or field.name == "remove":
            items += _names(line, lambda word: is_name(cards or "", word))
        elif bare(each) is int:
            items += re.split(r"[,\s]+", line.strip(", "))
        else:
            items.append(_data(line, each))
    return items


def _item(value: Any, annotation: Any, phrasing: Phrasing | None, name_of: NameOf) -> str:
    if phrasing and phrasing.write and (line := phrasing.write(value, name_of)):
        return line
    if isinstance(value, str) and (cards := cards_named(annotation)):
        return name_of(cards, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, str | int | Fraction) or reads_back(value, annotation):
        return str(value)
    return inline(value, annotation).strip('"')


def _data(text: str, annotation: Any) -> Any:
    """One value. A part that has no words of its own stands in its cell as it does in TOML."""
    kind = bare(members(bare(annotation))[0])
    if kind is int:
        return re.sub(r"(?<=[0-9])[.,]0{1,2}$", "", text)
    if kind is str or (kind is not float and not text.startswith(("{", "["))):
        return text
    try:
        return parse_toml(f"value = {text}")["value"]
    except Unreadable as error:
        return Fault(str(error))


def _lines(text: str) -> Iterator[str]:
    """The items of a list, which line breaks or semicolons divide."""
    for line in map(str.strip, text.splitlines()):
        yield from [line] if line.startswith("{") else filter(None, map(str.strip, line.split(";")))


def _names(line: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """The names on a line. A comma divides them, unless it is part of a card's name."""
    pieces, start = [line] if is_name(line) else re.split("[,·]", line), 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + _MOST_COMMAS_IN_A_NAME + 1), start + 1, -1)
        end = next((end for end in ends if is_name(",".join(pieces[start:end]))), start + 1)
        if name := ",".join(pieces[start:end]).strip():
            yield name
        start = end
