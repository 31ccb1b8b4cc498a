"""A pack as TOML to edit."""

import json
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from textwrap import wrap
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import (
    Field,
    Flavour,
    Written,
    bare,
    fields_of,
    is_tagged,
    item_type,
    mark,
    members,
)
from civicgames.core.base.errors import PackError
from civicgames.core.base.text import quoted
from civicgames.core.base.translations import Translations
from civicgames.core.cards import PACK_FORMAT, BasePack
from civicgames.core.packs.names import keyword

WIDTH: Final = 100

_HEADING = """\
# Cards refer to each other by id. Change any name or text, and keep the ids.
# A card's `source` says whose it is. Delete that line on a card that you rewrite.
#   "rulebook"    all that affects play is printed in the rulebook
#   "adapted"     the rulebook gives some of it, and the civicgames project wrote the rest
#   "civicgames"  written for this library; it is not in the authors' game
"""


def to_toml(pack: BasePack) -> str:
    """The text of a file that `load_pack` reads as this pack.

    Every card has its id, and is referred to by it, so a card can be renamed in the copy.
    """
    start = [_HEADING, f"game = {_string(pack.GAME)}", f"format = {PACK_FORMAT}"]
    return "\n".join([*start, *_table(pack, "")]) + "\n"


def _table(value: Any, path: str) -> Iterator[str]:
    """The lines of a pack, a card or a part with text. TOML wants its own tables last."""
    tables = []
    for field, item in _given(value):
        parts = item if isinstance(item, tuple) else (item,)
        if parts and all(map(_has_text, parts)):
            brackets = "[[{}]]" if parts is item else "[{}]"
            for part in parts:
                tables += ["", brackets.format(path + field.name)]
                tables += _table(part, f"{path}{field.name}.")
        elif field.type is Translations:
            for code, texts in item.items():
                for name, text in texts.items():
                    yield _line(f"translations.{code}.{name}", text, str)
        else:
            yield _line(field.name, item, field.type)
    yield from tables


def _given(value: Any) -> list[tuple[Field, Any]]:
    """The fields that a file must give: the id, and all that differ from their defaults."""
    pairs = [(field, getattr(value, field.name)) for field in fields_of(type(value))]
    pairs.sort(key=lambda pair: pair[0].name.startswith(("source", "translations")))
    return [(field, item) for field, item in pairs if field.name == "id" or item != field.default]


def _has_text(value: object) -> bool:
    if not attrs.has(kind := type(value)) or is_tagged(kind):
        return False
    return any(mark(field.type, Flavour) for field in fields_of(kind))


def _line(key: str, value: Any, annotation: Any) -> str:
    written = inline(value, annotation)
    if len(f"{key} = {written}") <= WIDTH:
        return f"{key} = {written}"
    if isinstance(value, tuple):
        items = "".join(f"    {inline(item, _item_type(annotation))},\n" for item in value)
        return f"{key} = [\n{items}]"
    if not isinstance(value, str):
        return f"{key} = {written}"
    lines = wrap(written[1:-1], WIDTH - 3, break_long_words=False, break_on_hyphens=False)
    return f'{key} = """\\\n' + " \\\n".join(lines) + '"""'


def inline(value: Any, annotation: Any) -> str:
    """A value as TOML on one line."""
    if isinstance(value, Enum):
        return inline(value.value, None)
    if isinstance(value, str | Fraction) or reads_back(value, annotation):
        return _string(str(value))
    if isinstance(value, int | float):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(inline(item, _item_type(annotation)) for item in value)}]"
    if not attrs.has(kind := type(value)):
        raise PackError(f"TOML cannot hold {quoted(value)}. Write `to_data(pack)` as JSON instead.")
    fields = [f"{field.name} = {inline(item, field.type)}" for field, item in _given(value)]
    if is_tagged(kind):
        if not fields:
            return _string(keyword(kind))
        fields.insert(0, f"type = {_string(keyword(kind))}")
    return f"{{ {', '.join(fields)} }}"


def _item_type(annotation: Any) -> Any:
    return next(filter(None, map(item_type, members(bare(annotation)))), None)


def reads_back(value: object, annotation: Any) -> bool:
    """Whether a file may give this value as the text that `str` makes of it."""
    if not (written := mark(annotation, Written)):
        return False
    try:
        return written.parse(str(value)) == value
    except ValueError:
        return False


def _string(text: str) -> str:
    """TOML escapes as JSON does, and forbids one more control character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
