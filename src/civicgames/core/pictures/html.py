"""Pictures as self-contained HTML and SVG, with no script."""

import math
from collections.abc import Iterable
from html import escape

from civicgames.core.pictures.charts import bar_markup, chart_markup
from civicgames.core.pictures.parts import (
    Bar,
    Chart,
    Colour,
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
.cg h3{margin:0 0 6px;font-size:15px}
.cg p{margin:2px 0}
.cg .tiles{display:grid;gap:8px;margin:6px 0;
grid-template-columns:repeat(auto-fill,minmax(min(190px,100%),1fr))}
.cg .tiles.small{grid-template-columns:repeat(auto-fill,minmax(104px,1fr))}
.cg .tile{min-width:0;padding:6px 8px;border-radius:8px;border:1px solid #8886;background:#8881;
border-top:4px solid var(--c,#888);font-size:13px}
.cg .small .tile{min-height:92px;font-size:12px;padding:6px}
.cg .small .strong{font-weight:500}
.cg .corner{float:right;margin-left:6px;font-size:12px}
.cg .small .corner{float:none;display:block;margin:0;font-size:18px;font-weight:700}
.cg .faded{opacity:.7}
.cg .tile.faded{border-style:dashed}
.cg .strong{font-weight:700}
.cg .shape{color:var(--c)}
.cg .scroll{overflow-x:auto;margin:4px 0}
.cg table{border-collapse:collapse;width:100%;font:inherit;color:inherit}
.cg th,.cg td{padding:3px 8px 3px 0;text-align:left;vertical-align:top;
border-bottom:1px solid #8883}
.cg th{font-size:12px;opacity:.8}
.cg svg{display:block;width:100%;max-width:380px;margin:auto}
.cg svg.chart{max-width:none}
.cg svg:not(.chart) *{fill:var(--c,currentColor)}
.cg ol{margin:0;padding-left:1.6em}
.cg li{margin:.3em 0}
.cg .terms{columns:19em;column-gap:1.5em}
.cg .terms p{break-inside:avoid;margin:0 0 .35em}
.cg .bar{display:flex;align-items:center;gap:.4em;white-space:nowrap}
.cg .track{position:relative;flex:0 1 62%;min-width:2em;height:.75em;background:#8883;
print-color-adjust:exact}
.cg .track i{position:absolute;height:100%;background:#3b82e6}
.cg .legend{display:flex;flex-wrap:wrap;gap:0 14px;justify-content:center}
.cg .red{--c:#e0484d}.cg .yellow{--c:#bf8a00}.cg .green{--c:#2b9a66}
.cg .purple{--c:#a062d6}.cg .blue{--c:#3b82e6}
</style>"""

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
        f"<section{_classes(wide=panel.wide)}><h3>{escape(panel.title)}</h3>"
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
            head = "".join(f"<th>{escape(header)}</th>" for header in part.headers)
            body = "".join(
                f"<tr>{''.join(f'<td>{_inline(cell)}</td>' for cell in row)}</tr>"
                for row in part.rows
            )
            return f'<div class="scroll"><table><tr>{head}</tr>{body}</table></div>'
        case Hemicycle():
            return _hemicycle(part)
        case Chart():
            return chart_markup(part)
        case Numbered():
            return f"<ol>{''.join(f'<li>{escape(item)}</li>' for item in part.items)}</ol>"
        case Terms():
            terms = (f"<p><b>{escape(name)}:</b> {escape(text)}</p>" for name, text in part.terms)
            return f'<div class="terms">{"".join(terms)}</div>'
        case _:
            return f"<p>{_inline(part)}</p>"


def _tile(tile: Tile, small: bool) -> str:
    corner = _inline(Line(tile.corner, tile.colour if small else None))
    title = _inline(Line(tile.title, None if small else tile.colour, strong=True))
    return (
        f"<div{_classes('tile', tile.colour, faded=tile.faded)}>"
        f'<span class="corner">{corner}</span>{title}{"".join(map(_part, tile.lines))}</div>'
    )


def _inline(item: object) -> str:
    if isinstance(item, Bar):
        return bar_markup(item)
    if not isinstance(item, Line):
        return escape(str(item))
    colour = item.colour
    shape = f'<span class="shape {colour}">{colour.shape}</span> ' if colour else ""
    classes = _classes(strong=item.strong, faded=item.faded)
    return f"<span{classes}>{shape}{escape(item.text)}</span>"


def _hemicycle(parliament: Hemicycle) -> str:
    colours = [bloc.colour for bloc in parliament.blocs for _ in range(bloc.count)]
    seats = "".join(
        f'<path class="{colour}" d="{_OUTLINES[colour]}" '
        f'transform="translate({x:.1f} {y:.1f}) scale(5.2)"/>'
        for colour, (x, y) in zip(colours, _benches(len(colours)), strict=True)
    )
    lines = [Line(f"{bloc.name} {bloc.count}", bloc.colour) for bloc in parliament.blocs]
    description = escape(", ".join(line.text for line in lines))
    return (
        f'<svg viewBox="-110 -110 220 120" role="img" aria-label="{description}">{seats}'
        f'<text text-anchor="middle" font-size="20" font-weight="700">{len(colours)}</text></svg>'
        f'<div class="legend">{"".join(map(_inline, lines))}</div>'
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
