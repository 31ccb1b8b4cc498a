"""A sheet's cards at a standard size, on pages with cut marks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple
from unicodedata import east_asian_width

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.pictures.html import line_markup, to_markup
from civicgames.core.pictures.parts import Line, Panel, Tile, Tiles


class CardSize(NamedTuple):
    """A card's `width` and `height` in millimetres, and how many fit on both A4 and Letter."""

    width: int
    height: int
    columns: int
    rows: int


SIZES: Final = {
    "poker": CardSize(63, 88, 3, 3),
    "bridge": CardSize(57, 89, 3, 3),
    "tarot": CardSize(70, 120, 2, 2),
}

_SHORTEST_PAPER: Final = 279  # Letter
_PADDING: Final = 4
_POINT: Final = 25.4 / 72
_TYPE_SIZES: Final = [half / 2 for half in range(24, 10, -1)]
_LINE_HEIGHT: Final = 1.25
_TITLE_SCALE: Final = 1.2
_CORNER_SCALE: Final = 1.8
_GAP: Final = 0.4
"""The space above each paragraph. Like the scales, it is a share of the type size."""

_STYLE: Final = f"""<style>
@page{{margin:0}}
.cg-notes{{padding:12mm;box-decoration-break:clone}}
.cg-cut{{break-before:page;break-inside:avoid}}
.cg-cut .cards{{position:relative;display:grid;width:fit-content;margin:auto;color:#000;
background:#fff;font-family:Arial,Helvetica,"Liberation Sans",sans-serif}}
.cg-cut .card{{box-sizing:border-box;padding:{_PADDING}mm;line-height:{_LINE_HEIGHT};
overflow-wrap:anywhere;min-width:0;min-height:0}}
.cg-cut .card p{{margin:{_GAP}em 0 0}}
.cg-cut .card .title{{font-size:{_TITLE_SCALE}em;margin:0}}
.cg-cut .card .corner{{font-size:{_CORNER_SCALE}em;margin:0}}
.cg-cut svg{{position:absolute;inset:0;width:100%;height:100%;overflow:visible}}
@media print{{body{{margin:0}}}}
@media screen{{.cg-cut{{padding-bottom:8mm}}}}
</style>"""


def to_cards(panels: Sequence[Panel], size: str) -> str:
    """A page with whatever is no card, such as the credit, and then the pages of cards.

    Raises:
        SetupError: If a card has too much text for this size.
    """
    card = SIZES[size]
    tiles = [
        tile for panel in panels for it in panel.parts if isinstance(it, Tiles) for tile in it.tiles
    ]
    notes = (
        Panel(panel.title, [it for it in panel.parts if not isinstance(it, Tiles)], wide=True)
        for panel in panels
    )
    each = card.columns * card.rows
    pages = (_page(tiles[start : start + each], card) for start in range(0, len(tiles), each))
    first = to_markup(note for note in notes if note.parts)
    return f'{_STYLE}<div class="cg-notes">{first}</div>{"".join(pages)}'


def _page(tiles: Sequence[Tile], size: CardSize) -> str:
    columns, rows = min(len(tiles), size.columns), math.ceil(len(tiles) / size.columns)
    grid = f"grid-template:repeat({rows},{size.height}mm)/repeat({columns},{size.width}mm)"
    cards = "".join(_card(tile, size) for tile in tiles)
    block = f'<div class="cards" style="{grid}">{cards}{_cut_marks(size, columns, rows)}</div>'
    top = (_SHORTEST_PAPER - size.rows * size.height) / 2
    return f'<div class="cg-cut" style="padding-top:{top}mm">{block}</div>'


def _cut_marks(size: CardSize, columns: int, rows: int) -> str:
    """A stroke in the margin at both ends of each cut, and a small cross where two cuts meet."""
    width, height = columns * size.width, rows * size.height
    across, down = range(0, width + 1, size.width), range(0, height + 1, size.height)
    strokes = [f"M{x} -1v-4M{x} {height + 1}v4" for x in across]
    strokes += [f"M-1 {y}h-4M{width + 1} {y}h4" for y in down]
    strokes += [f"M{x - 1} {y}h2M{x} {y - 1}v2" for x in across for y in down]
    path = f'<path d="{"".join(strokes)}" stroke="#000" stroke-width=".15"/>'
    return f'<svg viewBox="0 0 {width} {height}" aria-hidden="true">{path}</svg>'


def _card(tile: Tile, size: CardSize) -> str:
    paragraphs = list(_paragraphs(tile))
    points = next((each for each in _TYPE_SIZES if _fits(paragraphs, each, size)), None)
    if points is None:
        raise SetupError(
            f"The card {quoted(tile.title)} has too much text for {size.width} x {size.height} mm. "
            "Shorten it, or choose a larger size."
        )
    text = "".join(f'<p class="{role}">{line_markup(line)}</p>' for role, _, line in paragraphs)
    return f'<div class="card" style="font-size:{points}pt">{text}</div>'


def _paragraphs(tile: Tile) -> Iterator[tuple[str, float, Line]]:
    """What a card prints: the class of each paragraph, the scale of its type, and its text."""
    if tile.corner:
        yield "corner", _CORNER_SCALE, Line(tile.corner, tile.colour, strong=True)
    yield "title", _TITLE_SCALE, Line(tile.title, None if tile.corner else tile.colour, strong=True)
    for line in tile.lines:
        yield "text", 1, line if isinstance(line, Line) else Line(line)


def _fits(paragraphs: Iterable[tuple[str, float, Line]], points: float, size: CardSize) -> bool:
    """Whether text in this type surely fits. The page has no script, so it is estimated."""
    width, height = ((side - 2 * _PADDING) / (points * _POINT) for side in size[:2])
    for role, scale, line in paragraphs:
        words = [*(["◆"] if line.colour else []), *line.text.split()]
        lengths = [_length(word) * scale * (1.08 if line.strong else 1) for word in words]
        if role != "text" and points > _TYPE_SIZES[-1] and max(lengths, default=0) > width:
            return False  # A word of a title is broken only as a last resort.
        height -= _GAP + _lines_taken(lengths, width, scale) * scale * _LINE_HEIGHT
    return height >= 0


def _lines_taken(lengths: Iterable[float], width: float, scale: float) -> int:
    lines, used = 1, 0.0
    for length in lengths:
        if used and used + length > width:
            lines, used = lines + 1, 0
        more, rest = divmod(used + length, width)
        lines, used = lines + int(more), rest + 0.32 * scale
    return lines


def _length(word: str) -> float:
    """No less than the width of a word, as a multiple of the type size."""
    return sum(map(_width, word))


def _width(letter: str) -> float:
    if letter in "mwMW@%" or (not letter.isascii() and not letter.isalpha()):
        return 1
    if east_asian_width(letter) in "WF":
        return 1.05
    if letter in "fijlrt.,:;'!":
        return 0.38
    return 0.8 if letter.isupper() or letter > "\u024f" else 0.6
