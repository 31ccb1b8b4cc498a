"""Lines over time and bars, as HTML and SVG and as text."""

from collections.abc import Iterator
from html import escape
from typing import Final

from civicgames.core.pictures.parts import Bar, Chart, Series

_FRAME: Final = "overflow:visible;box-sizing:border-box;height:16em;padding:2.3em .9em .9em 2em"
_MARK_GAP: Final = 8
"""In percent of the width, so that the marks stay apart on a phone."""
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
_FEWEST_COLUMNS, _MOST_COLUMNS, _NAME_AND_COLUMNS = 16, 48, 84
_BAR_COLUMNS: Final = 12


def chart_markup(chart: Chart) -> str:
    """Stepped lines with the numbered marks above them, and their names and last values below.

    Only the lines are stretched to fit, so the text is as large as the page's on any screen.
    """
    ranked = sorted(enumerate(chart.series), key=lambda each: -each[1].points[-1][1])
    shapes = [*_scale(chart), *_marks(chart), *(_line(chart, number) for number, _ in ranked)]
    ends = ", ".join(f"{series.name} {_last(chart, series)}" for _, series in ranked)
    legend = " ".join(
        '<span style="min-width:0"><svg aria-hidden="true" style="display:inline;width:2.2em;'
        f'height:.7em"><line x2="100%" y1="50%" y2="50%" {_stroke(number)}/></svg> '
        f"<bdi>{escape(series.name)}</bdi> <strong>{_last(chart, series)}</strong></span>"
        for number, series in ranked
    )
    return (
        f'<svg class="chart" style="{_FRAME}" role="img" aria-label="{escape(ends)}">'
        f'{"".join(shapes)}</svg><div class="legend">{legend}</div>'
    )


def chart_rows(chart: Chart) -> Iterator[tuple[str, str, str]]:
    """For each line: its name, its course in block characters, and its last value."""
    low, high = _range(chart)
    room = _NAME_AND_COLUMNS - max(len(series.name) for series in chart.series)
    columns = min(max(room, _FEWEST_COLUMNS), _MOST_COLUMNS)
    steps = [chart.last * column // (columns - 1) for column in range(columns)]
    for series in chart.series:
        levels = ((_at(series, step) - low) * (len(_BLOCKS) - 1) // (high - low) for step in steps)
        yield series.name, "".join(_BLOCKS[level] for level in levels), _last(chart, series)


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


def _scale(chart: Chart) -> Iterator[str]:
    low, high = _range(chart)
    for value in range(low, high + 1, 25 if chart.percent else -(-(high - low) // 6)):
        y = f"{100 * (high - value) / (high - low):.1f}%"
        yield f'<line x2="100%" y1="{y}" y2="{y}" stroke="#8884"/>'
        yield _text("-.5em", y, value, "end")


def _marks(chart: Chart) -> Iterator[str]:
    exact = [_across(chart, step) for step in chart.marks]
    for number, (x, place) in enumerate(zip(exact, _spread(exact, _MARK_GAP, 100), strict=True), 1):
        yield (
            f'<g stroke="#888" fill="none"><circle cx="{place:.1f}%" cy="-1.5em" r=".7em"/>'
            f'<line x1="{place:.1f}%" y1="-.8em" x2="{x:.1f}%"/>'
            f'<line x1="{x:.1f}%" x2="{x:.1f}%" y2="100%"/></g>'
        )
        yield _text(f"{place:.1f}%", "-1.5em", number, "middle")


def _line(chart: Chart, number: int) -> str:
    low, high = _range(chart)
    count = len(chart.series)
    apart = min(2.5, 9 / count) * (number - (count - 1) / 2)  # So that level lines can be seen.
    (_, first), *rest = chart.series[number].points
    turn = "L{:.1f} {}" if chart.percent else "H{:.1f}V{}"
    turns = "".join(turn.format(_across(chart, step), high - value) for step, value in rest)
    return (
        f'<svg y="{apart:.1f}" viewBox="0 0 100 {high - low}" preserveAspectRatio="none" '
        f'style="overflow:visible;max-width:none"><path d="M0 {high - first}{turns}H100" '
        f'fill="none" vector-effect="non-scaling-stroke" {_stroke(number)}/></svg>'
    )


def _stroke(number: int) -> str:
    colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
    return f'stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'


def _across(chart: Chart, step: int) -> float:
    return 100 * step / max(chart.last, 1)


def _range(chart: Chart) -> tuple[int, int]:
    values = [value for series in chart.series for _, value in series.points]
    return min(0, *values), max(100 if chart.percent else 1, *values)


def _last(chart: Chart, series: Series) -> str:
    return f"{series.points[-1][1]}{'%' * chart.percent}"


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


def _text(x: str, y: str, number: int, anchor: str) -> str:
    placed = f'x="{x}" y="{y}" dy=".35em" text-anchor="{anchor}"'
    return f'<text {placed} fill="currentColor">{number}</text>'
