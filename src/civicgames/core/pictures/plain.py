"""Pictures as text for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from civicgames.core.base.text import isolated, printable
from civicgames.core.pictures.charts import bar_text, chart_rows
from civicgames.core.pictures.columns import columns, padded, wrap
from civicgames.core.pictures.parts import (
    Bar,
    Chart,
    Grid,
    Hemicycle,
    Line,
    Numbered,
    Panel,
    Part,
    Terms,
    Tile,
    Tiles,
)

WIDTH = 96


def to_plain(panels: Iterable[Panel], width: int = WIDTH) -> str:
    """The panels, one under another, with no control characters but newlines."""
    lines = []
    for panel in panels:
        lines.append(_text(panel.title))
        lines += [f"  {line}".rstrip() for part in panel.parts for line in _part(part, width)]
    return "\n".join(lines)


def _part(part: Part, width: int) -> Iterator[str]:
    match part:
        case Tiles():
            for tile in part.tiles:
                yield from _tile(tile, part.small, width)
            if not part.tiles:
                yield _text(part.empty)
        case Grid():
            yield from _grid(part, width)
        case Hemicycle():
            for bloc in part.blocs:
                yield _text(f"{bloc.colour.shape * bloc.count} {isolated(bloc.name)} {bloc.count}")
        case Chart():
            yield from filter(str.strip, _grid(Grid(("", "", ""), list(chart_rows(part))), width))
        case Numbered():
            for number, item in enumerate(part.items, 1):
                yield from wrap(f"{number}. {_text(item)}", width, subsequent_indent="   ")
        case Terms():
            for name, text in part.terms:
                yield from wrap(f"{_text(name)}: {_text(text)}", width, subsequent_indent="    ")
        case _:
            yield from wrap(_text(part), width)


def _tile(tile: Tile, small: bool, width: int) -> Iterator[str]:
    heading = _text(Line(tile.title, tile.colour)) + f" [{_text(tile.corner)}]" * bool(tile.corner)
    lines = [_text(line) for line in tile.lines]
    if small:
        yield " - ".join([heading, *lines])
        return
    yield heading
    if all(len(line) <= 32 and line[-1:] not in ".:!?" for line in lines):  # A list of names.
        lines = [", ".join(lines)]
    for line in lines:
        yield from wrap(line, width, initial_indent="    ", subsequent_indent="    ")


def _grid(grid: Grid, width: int) -> Iterator[str]:
    rows = [[_text(cell) for cell in row] for row in [grid.headers, *grid.rows]]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * len(widths) > width and max(widths) > 16:
        widths[widths.index(max(widths))] = max(16, max(widths) * 9 // 10)
    for row in rows:
        cells = [wrap(cell, room or 1) for cell, room in zip(row, widths, strict=True)]
        for pieces in zip_longest(*cells, fillvalue=""):
            yield "  ".join(map(padded, pieces, widths))


def _text(item: object) -> str:
    if isinstance(item, Bar):
        item = bar_text(item)
    if isinstance(item, Line):
        return f"{item.colour.shape} {_text(item.text)}" if item.colour else _text(item.text)
    return isolated(printable(" ".join(str(item).split())))
