"""Lines over time and bars, as HTML and SVG and as text."""

from collections.abc import Iterator
from html import escape
from typing import Final

from civicgames.core.pictures.parts import Bar, Chart, Series

_WIDTH, _HEIGHT = 640, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 500, 34, 238
_LINE_HEIGHT: Final = 16
_LONGEST_LABEL: Final = 16
_COLOURS: Final = (
    "#3b82e6",
    "#e0484d",
    "#2b9a66",
    "#bf8a00",
    "#a062d6",
    "#0fa3b1",
    "#d6589f",
    "#888",
)
_DASHES: Final = ("none", "9 3", "2 3", "9 3 2 3")
"""So that lines differ on paper too."""
_BLOCKS: Final = "▁▂▃▄▅▆▇█"
_COLUMNS: Final = 48
_BAR_COLUMNS: Final = 12


def chart_markup(chart: Chart) -> str:
    """Stepped lines, each named at its end, with the numbered marks above them."""
    low, high = _range(chart)

    def x(step: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * step / max(chart.last, 1)

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    shapes = []
    for value in range(low, high + 1, -(-(high - low) // 6)):
        shapes.append(f'<path d="M{_LEFT} {y(value):.0f}H{_RIGHT}" stroke="#8884"/>')
        shapes.append(_text(_LEFT - 6, y(value) + 4, str(value), 'text-anchor="end"'))
    places = _spread([x(step) for step in chart.marks], 20, _RIGHT + 10)
    for number, (step, place) in enumerate(zip(chart.marks, places, strict=True), 1):
        shapes.append(
            f'<path d="M{place:.0f} 21L{x(step):.0f} 29V{_BOTTOM}" stroke="#888" fill="none"/>'
            f'<circle cx="{place:.0f}" cy="12" r="9" stroke="#888" fill="none"/>'
        )
        shapes.append(_text(place, 16.5, str(number), 'text-anchor="middle"'))

    ranked = sorted(enumerate(chart.series), key=lambda each: -each[1].points[-1][1])
    heights = _spread([y(series.points[-1][1]) for _, series in ranked], _LINE_HEIGHT, _BOTTOM)
    for (number, series), height in zip(ranked, heights, strict=True):
        apart = 2.5 * (number - (len(ranked) - 1) / 2)  # So that level lines can all be seen.
        (_, first), *rest = series.points
        path = f"M{_LEFT} {y(first) + apart:.1f}"
        path += "".join(f"H{x(step):.1f}V{y(value) + apart:.1f}" for step, value in rest)
        colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
        shapes.append(
            f'<path d="{path}H{_RIGHT}L{_RIGHT + 14} {height:.1f}" fill="none" stroke="{colour}" '
            f'stroke-width="2.5" stroke-dasharray="{dashes}"/>'
        )
        shapes.append(_text(_RIGHT + 18, height + 4, _shortened(series.name), 'font-weight="600"'))
    ends = ", ".join(f"{series.name} {series.points[-1][1]}" for _, series in ranked)
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-size="13" role="img" '
        f'aria-label="{escape(ends)}">{"".join(shapes)}</svg>'
    )


def chart_rows(chart: Chart) -> Iterator[tuple[str, str, int]]:
    """For each line: its name, its course in block characters, and its last value."""
    low, high = _range(chart)
    steps = [chart.last * column // (_COLUMNS - 1) for column in range(_COLUMNS)]
    for series in chart.series:
        levels = ((_at(series, step) - low) * (len(_BLOCKS) - 1) // (high - low) for step in steps)
        yield series.name, "".join(_BLOCKS[level] for level in levels), series.points[-1][1]


def bar_markup(bar: Bar) -> str:
    """A track with the bar's spans filled in, and its text after it."""
    spans = "".join(
        f'<i style="left:{start:.2%};width:{end - start:.2%}"></i>' for start, end in bar.spans
    )
    return f'<span class="bar"><span class="track">{spans}</span>{escape(bar.text)}</span>'


def bar_text(bar: Bar) -> str:
    """The same in block characters."""
    middles = ((column + 0.5) / _BAR_COLUMNS for column in range(_BAR_COLUMNS))
    filled = (any(start <= middle < end for start, end in bar.spans) for middle in middles)
    return "".join("█" if each else "░" for each in filled) + f" {bar.text}"


def _range(chart: Chart) -> tuple[int, int]:
    values = [value for series in chart.series for _, value in series.points]
    return min(0, *values), max(1, *values)


def _at(series: Series, step: int) -> int:
    return next(value for since, value in reversed(series.points) if since <= step)


def _spread(places: list[float], gap: float, limit: float) -> list[float]:
    """Ascending places, moved as little as keeps them a gap apart and within the limit."""
    spread = list(places)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + gap)
    for index in reversed(range(len(spread))):
        spread[index] = min(spread[index], limit)
        limit = spread[index] - gap
    return spread


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="currentColor" {attributes}>{escape(text)}</text>'
