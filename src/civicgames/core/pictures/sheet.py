"""A pack as a sheet of cards, to read or to print and cut out."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import singledispatch
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import (
    Flavour,
    Ref,
    bare,
    fields_of,
    is_tagged,
    item_type,
    mark,
    members,
)
from civicgames.core.base.lazy import load
from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.translations import Translations
from civicgames.core.cards import BaseCard, Colour, card_lists
from civicgames.core.packs.names import keyword
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Line, Panel, Tile, Tiles

say = Phrasebook("sheets")

# On paper, the cards of a kind have one size, so that their backs give nothing away.
_STYLE: Final = """<style>
.cg-sheet .cg{display:block}
.cg-sheet .cg section{margin-bottom:10px}
.cg-sheet .cg .tile .line{margin:4px 0 0}
.cg-sheet .cg .tiles.small{display:grid;grid-template-columns:repeat(auto-fill,minmax(160px,1fr))}
.cg-sheet .cg .small .tile{max-width:none}
@page cg-sheet{margin:12mm}
@media print{
.cg-sheet{page:cg-sheet;color:#000}
.cg-sheet .cg{font-size:9pt;line-height:1.3;max-width:none}
.cg-sheet .cg section{padding:0;border:0;background:none;margin-bottom:5mm}
.cg-sheet .cg .tile .line{margin-top:.8mm}
.cg-sheet .cg h3{break-after:avoid}
.cg-sheet .cg .tiles{grid-template-columns:repeat(3,1fr);grid-auto-rows:1fr;gap:2mm}
.cg-sheet .cg .tiles.small{grid-template-columns:repeat(4,1fr)}
.cg-sheet .cg .tile{break-inside:avoid;background:none;font-size:8pt}
.cg-sheet .cg .small .tile{min-height:46mm;font-size:10pt}
}
</style>"""

_COLOURS: Final = {
    Colour.RED: say("Red"),
    Colour.YELLOW: say("Yellow"),
    Colour.GREEN: say("Green"),
    Colour.PURPLE: say("Purple"),
    Colour.BLUE: say("Blue"),
}
_COVER: Final = ("id", "name", "credit", "licence", "translations")
_NOT_ON_THE_FACE: Final = ("id", "name", "source", "source_note")


@singledispatch
def sheet(pack: Any) -> Sequence[Panel]:
    """The panels that show a pack. Unless its game has a sheet of its own, they list its fields."""
    if pack._DRAWING:
        return tuple(load(pack._DRAWING)(pack))
    panels = [cover(pack, _caption(pack.GAME))]
    for field in fields_of(type(pack)):
        value = getattr(pack, field.name)
        if field.name in _COVER:
            continue
        if field.name in card_lists(type(pack)):
            panels.append(cards(_caption(field.name), (_tile(card, pack) for card in value)))
        elif words := _words(value, field.type, pack):
            panels.append(Panel(_caption(field.name), [words], wide=True))
    return panels


def to_printable(panels: Iterable[Panel]) -> str:
    """A sheet as one `div` that suits a screen, A4 and Letter."""
    return f'<div class="cg-sheet">{_STYLE}{to_markup(panels)}</div>'


def cover(pack: Any, game: str) -> Panel:
    """What a sheet starts with: the game, the pack's name, its credit and its licence."""
    lines = [*pack.credit.splitlines(), *faded(pack.licence)]
    return Panel(joined(": ", [game, pack.name]), lines, wide=True)


def cards(title: str, tiles: Iterable[Tile], *, small: bool = False, note: str = "") -> Panel:
    """The cards of one kind, after any note on how to read them."""
    faces = Tiles(list(tiles), small=small)
    return Panel(title, [note, faces] if note else [faces], wide=True)


def faded(text: str) -> list[Line]:
    """The lines of a text that play does not depend on."""
    return [Line(line, faded=True) for line in text.splitlines()]


def colour_name(colour: Colour) -> str:
    """A colour in a word, for a sheet that is printed in black."""
    return _COLOURS[colour]


def _tile(card: Any, pack: Any) -> Tile:
    values = (getattr(card, field.name) for field in fields_of(type(card)))
    colour = next((value for value in values if isinstance(value, Colour)), None)
    return Tile(card.name, list(_lines(card, pack)), colour=colour)


def _lines(value: Any, pack: Any) -> Iterator[str]:
    """Each field that holds something: text as it is, and the rest after the field's name."""
    for field in fields_of(type(value)):
        item = getattr(value, field.name)
        is_hidden = isinstance(value, BaseCard) and field.name in _NOT_ON_THE_FACE
        if is_hidden or field.type is Translations:
            continue
        if type(item) is str and mark(field.type, Flavour) is not None:
            yield from item.splitlines()
        elif words := _words(item, field.type, pack):
            yield joined(": ", [_caption(field.name), words])


def _words(value: Any, annotation: Any, pack: Any) -> str:
    refs = [ref for option in members(annotation) if (ref := mark(option, Ref))]
    match value:
        case None:
            return ""
        case bool():
            return say("Yes") if value else say("No")
        case Colour():
            return colour_name(value)
        case Enum():
            return _caption(value.name.lower())
        case str() if refs:
            return str(pack.title(refs[0].cards, value))
        case tuple():
            each = next(filter(None, map(item_type, members(bare(annotation)))), None)
            return joined(", ", (_words(item, each, pack) for item in value))
    if not attrs.has(kind := type(value)) or kind.__str__ is not object.__str__:
        return str(value)
    name = value.name if isinstance(value, BaseCard) else _caption(keyword(kind)) * is_tagged(kind)
    details = joined("; ", _lines(value, pack))
    return joined("", [name, " " * bool(name), "(", details, ")"]) if details else name


def _caption(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
