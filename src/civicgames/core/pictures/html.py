"""Pictures as self-contained HTML and SVG, with no script."""

import math
from collections.abc import Iterable
from html import escape

from civicgames.core.base.text import isolated
from civicgames.core.cards import Colour
from civicgames.core.pictures.charts import bar_markup, chart_markup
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

# Text takes the colour of the page around it and backgrounds are translucent, so one style
# suits light and dark themes, also where the host's theme is not the system's.
STYLE = """<style>
.cg{font:14px/1.4 system-ui,sans-serif;display:flex;flex-wrap:wrap;gap:10px;max-width:1100px;
overflow-wrap:break-word;text-align:left}
.cg *{box-sizing:border-box}
.cg section{flex:1 1 320px;min-width:0;padding:10px 12px;border-radius:10px;background:#8881;
border:1px solid #8884}
.cg section.wide{flex-basis:100%}
.cg section h3{margin:0 0 6px;font-size:15px;font-weight:700}
.cg .tiles{display:grid;gap:8px;margin:6px 0;
grid-template-columns:repeat(auto-fit,minmax(min(190px,100%),1fr))}
.cg .tiles.small{display:flex;flex-wrap:wrap}
.cg .tile{width:auto!important;margin:0!important;min-width:0;background:#8881;font-size:13px}
.cg .small .tile{flex:1 1 84px;min-width:auto;max-width:min(100%,170px);min-height:92px;
font-size:12px}
.cg .small strong{font-weight:500}
.cg .corner{font-size:12px}
.cg .small .corner{display:block;font-size:18px;font-weight:700}
.cg .line{margin:2px 0}
.cg .scroll{overflow-x:auto;margin:4px 0}
.cg .scroll table{border-collapse:collapse;width:100%;margin:0;font:inherit;color:inherit}
.cg table th,.cg table td{padding:3px 8px 3px 0;vertical-align:top;border-bottom:1px solid #8883;
max-width:none}
.cg th{font-size:12px;opacity:.8}
.cg svg{display:block;width:100%;max-width:380px;margin:auto}
.cg svg.chart{max-width:none}
.cg ol{margin:0;padding-left:1.6em}
.cg li{margin:.3em 0}
.cg .terms{columns:19em;column-gap:1.5em}
.cg .terms p{break-inside:avoid;margin:0 0 .35em}
.cg .bar{display:flex;align-items:center;gap:.4em;white-space:nowrap}
.cg .track{position:relative;flex:0 1 62%;min-width:2em;height:.75em;background:#8883;
print-color-adjust:exact}
.cg .track i{position:absolute;height:100%;background:#3b82e6}
.cg .legend{display:flex;flex-wrap:wrap;gap:0 14px;justify-content:center}
</style>"""

# An untrusted notebook drops `<style>` and `<svg>`, and JupyterLab has rules of its own for tables.
# So what a picture needs to be read at all is written on its elements.
_TILE = (
    "display:inline-block;vertical-align:top;width:{width}px;margin:0 6px 6px 0;padding:6px 8px;"
    "border:1px {stroke} #999;border-top:4px {stroke} {colour};border-radius:8px"
)
_CORNER = "float:right;margin-left:6px"
_TABLE = "table-layout:auto"
_CELL = "text-align:left"
_FADED = "opacity:0.7"

_INKS = {
    Colour.RED: "#e0484d",
    Colour.YELLOW: "#bf8a00",
    Colour.GREEN: "#2b9a66",
    Colour.PURPLE: "#a062d6",
    Colour.BLUE: "#3b82e6",
}
_OUTLINES = {
    Colour.RED: "M0-1.1 1.1 0 0 1.1-1.1 0z",
    Colour.YELLOW: "M0-1.2.3-.4 1.15-.37.48.16.7 1 0 .5-.7 1-.48.16-1.15-.37-.3-.4z",
    Colour.GREEN: "M0-1 1.05.85H-1.05z",
    Colour.PURPLE: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    Colour.BLUE: "M-.85-.85h1.7v1.7h-1.7z",
}


def to_markup(panels: Iterable[Panel], *, style: bool = True) -> str:
    """The panels as one `div`. Leave the style out if the page has `STYLE` already."""
    sections = "".join(
        f"<section{_classes(wide=panel.wide)}><h3>{_text(panel.title)}</h3>"
        f"{''.join(map(_part, panel.parts))}</section>"
        for panel in panels
    )
    return f'<div class="cg">{STYLE if style else ""}{sections}</div>'


def _part(part: Part) -> str:
    match part:
        case Tiles():
            if not part.tiles:
                return _part(Line(part.empty, faded=True))
            tiles = "".join(_tile(tile, part.small) for tile in part.tiles)
            return f"<div{_classes('tiles', small=part.small)}>{tiles}</div>"
        case Grid():
            rows = [_row("th", part.headers), *(_row("td", row) for row in part.rows)]
            return f'<div class="scroll"><table style="{_TABLE}">{"".join(rows)}</table></div>'
        case Hemicycle():
            return _hemicycle(part)
        case Chart():
            return chart_markup(part)
        case Numbered():
            return f"<ol>{''.join(f'<li>{_text(item)}</li>' for item in part.items)}</ol>"
        case Terms():
            terms = (
                f"<p><strong>{_text(name)}:</strong> {_text(text)}</p>" for name, text in part.terms
            )
            return f'<div class="terms">{"".join(terms)}</div>'
        case _:
            return f'<div class="line">{_inline(part)}</div>'


def _row(tag: str, cells: Iterable[object]) -> str:
    written = (f'<{tag} style="{_CELL}">{_inline(cell)}</{tag}>' for cell in cells)
    return f"<tr>{''.join(written)}</tr>"


def _tile(tile: Tile, small: bool) -> str:
    style = _TILE.format(
        width=130 if small else 240,
        stroke="dashed" if tile.faded else "solid",
        colour=_INKS[tile.colour] if tile.colour else "#999",
    )
    corner = _inline(Line(tile.corner, tile.colour if small else None))
    title = _inline(Line(tile.title, None if small else tile.colour, strong=True))
    return (
        f"<div{_classes('tile', tile.colour)}{_style(style, _FADED * tile.faded)}>"
        f'<span class="corner"{_style(_CORNER * (not small))}>{corner}</span> '
        f"{title}{''.join(map(_part, tile.lines))}</div>"
    )


def line_markup(line: Line) -> str:
    """One line, with no element around it."""
    return _inline(line)


def _inline(item: object) -> str:
    if isinstance(item, Bar):
        return bar_markup(item)
    if not isinstance(item, Line):
        return _text(str(item))
    text = f"<strong>{_text(item.text)}</strong>" if item.strong else _text(item.text)
    if colour := item.colour:
        text = f'<span class="shape" style="color:{_INKS[colour]}">{colour.shape}</span> {text}'
    return f"<span{_style(_FADED * item.faded)}>{text}</span>"


def _text(text: str) -> str:
    return escape(isolated(text))


def _hemicycle(parliament: Hemicycle) -> str:
    colours = [bloc.colour for bloc in parliament.blocs for _ in range(bloc.count)]
    seats = "".join(
        f'<path class="{colour}" fill="{_INKS[colour]}" d="{_OUTLINES[colour]}" '
        f'transform="translate({x:.1f} {y:.1f}) scale(5.2)"/>'
        for colour, (x, y) in zip(colours, _benches(len(colours)), strict=True)
    )
    lines = [Line(f"{isolated(bloc.name)} {bloc.count}", bloc.colour) for bloc in parliament.blocs]
    description = escape(", ".join(line.text for line in lines))
    return (
        f'<svg viewBox="-110 -110 220 120" role="img" aria-label="{description}">{seats}'
        '<text text-anchor="middle" font-size="20" font-weight="700" fill="currentColor">'
        f"{len(colours)}</text></svg>"
        f'<div class="legend">{" ".join(map(_inline, lines))}</div>'
    )


def _benches(count: int) -> list[tuple[float, float]]:
    """Places on concentric half circles, in order from the left."""
    radii = [100 - 17 * row for row in range(min(4, 1 + count // 14))]
    sizes = [count * radius // sum(radii) for radius in radii]
    for row in range(count - sum(sizes)):
        sizes[row] += 1
    places = sorted(
        (math.pi * place / max(size - 1, 1), radius)
        for radius, size in zip(radii, sizes, strict=True)
        for place in range(size)
    )
    return [(-radius * math.cos(angle), -radius * math.sin(angle)) for angle, radius in places]


def _classes(*always: str | None, **when: bool) -> str:
    names = [*filter(None, always), *(name for name, wanted in when.items() if wanted)]
    return f' class="{" ".join(names)}"' if names else ""


def _style(*declarations: str) -> str:
    given = ";".join(filter(None, declarations))
    return f' style="{given}"' if given else ""
