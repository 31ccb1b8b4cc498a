"""Means with intervals, by group: as values, as a table and as a plot."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import evolve, frozen

from civicgames.core.errors import SetupError
from civicgames.core.extras import needs_extra
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel
from civicgames.core.pictures.plain import to_plain
from civicgames.core.text import did_you_mean, listing, printable, quoted
from civicgames.research.intervals import Sums, difference_interval, interval, mean_of
from civicgames.research.tables import Tabular

Row = Mapping[str, Any]
By = str | Sequence[str] | None
"""A column to group by, several, or `None` to pool all rows."""


@frozen(kw_only=True)
class Estimate:
    """A mean and its confidence interval.

    Attributes:
        group: The value of the column that the rows were grouped by; for several, a tuple.
        mean: In a comparison, the variant's mean less the baseline's.
        low: The interval's lower end.
        high: Its upper end.
        deals: How many deals the group appeared in, which is the real sample size.
        baseline: In a comparison, the baseline's mean.
        variant: In a comparison, the variant's mean.
    """

    group: Any
    mean: float
    low: float
    high: float
    deals: int
    baseline: float | None = None
    variant: float | None = None


@frozen(kw_only=True, repr=False)
class Summary(Tabular):
    """An `Estimate` of the column `value` for each group in the column `by`.

    `summary[group]` gives one, and iterating gives them all. It prints as a table. If `by` is a
    tuple of columns, each group is a tuple too: `summary["HeuristicBot", 0]`.
    """

    by: str | tuple[str, ...] | None
    value: str
    confidence: float
    estimates: tuple[Estimate, ...]
    compared: bool = False

    def __getitem__(self, group: object) -> Estimate:
        for estimate in self.estimates:
            if estimate.group == group:
                return estimate
        groups = listing(quoted(each.group) for each in self.estimates[:20])
        raise SetupError(f"There is no group {quoted(group)}; there is {groups}.")

    def __iter__(self) -> Iterator[Estimate]:
        return iter(self.estimates)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each group. A column of `by` with a figure's name gets `by_` before it."""
        return [self._row(each) for each in self.estimates]

    def plot(self, ax: Any = None, *, reference: float | None = None) -> Any:
        """Draw each mean with its interval, and return the matplotlib `Axes`.

        `reference` draws a line to read them against, such as a fair share. A comparison has one
        at 0.
        """
        with needs_extra("research"):
            from matplotlib import pyplot
        if ax is None:
            size = (7, 1.3 + 0.32 * len(self.estimates))
            _, ax = pyplot.subplots(figsize=size, layout="constrained")
        places = range(len(self.estimates))
        reach = [[e.mean - e.low for e in self], [e.high - e.mean for e in self]]
        ax.errorbar([each.mean for each in self], places, xerr=reach, fmt="o", capsize=4)
        if reference is not None or self.compared:
            ax.axvline(reference or 0, color="grey", linestyle="--", linewidth=1)
        labels = [", ".join(map(str, _labels(self.by, each.group).values())) for each in self]
        ax.set_yticks(places, list(map(printable, labels)), parse_math=False)
        ax.set_ylim(len(self.estimates) - 0.5, -0.5)
        ax.set_ylabel(", ".join(_columns(self.by)), parse_math=False)
        ax.set_xlabel(self._title(), parse_math=False)
        ax.grid(axis="x", alpha=0.3)
        return ax

    def _row(self, estimate: Estimate) -> dict[str, Any]:
        means = (
            {
                "baseline": estimate.baseline,
                "variant": estimate.variant,
                "difference": estimate.mean,
            }
            if self.compared
            else {"mean": estimate.mean}
        )
        figures = means | {"low": estimate.low, "high": estimate.high, "deals": estimate.deals}
        labels = _labels(self.by, estimate.group).items()
        return {f"by_{name}" if name in figures else name: it for name, it in labels} | figures

    def _title(self) -> str:
        subject = f"Change in {self.value}" if self.compared else f"Mean {self.value}"
        return f"{subject}, with {self.confidence * 100:g}% intervals"

    def _panels(self) -> list[Panel]:
        rows = self.rows()
        cells = [[f"{c:.3f}" if type(c) is float else c for c in row.values()] for row in rows]
        return [Panel(self._title(), [Grid(list(rows[0]), cells) if rows else "No games."])]

    def __repr__(self) -> str:
        return to_plain(self._panels())

    def _repr_html_(self) -> str:
        return to_markup(self._panels())


def summarise(rows: Iterable[Row], by: By, value: str, confidence: float) -> Summary:
    """The mean of a column in each group of rows."""
    check_confidence(confidence)
    by = _check_by(by)
    groups, share = _gather(rows, by, value)
    estimates = []
    for group, sums in groups.items():
        low, high = interval(sums, confidence, share=share)
        estimates.append(
            Estimate(group=group, mean=mean_of(sums), low=low, high=high, deals=len(sums))
        )
    return Summary(by=by, value=value, confidence=confidence, estimates=tuple(estimates))


def contrast(
    baseline: Iterable[Row],
    variant: Iterable[Row],
    by: By,
    value: str,
    confidence: float,
    jump: float | None = None,
) -> Summary:
    """The change in the mean of a column, in each group that both sides have."""
    check_confidence(confidence)
    jump = _check_jump(jump)
    by = _check_by(by)
    (before, was_share), (after, share) = _gather(baseline, by, value), _gather(variant, by, value)
    if lone := [group for group in before | after if (group in before) != (group in after)]:
        message = f"Left out, as only one side has them: {listing(map(quoted, lone))}."
        warnings.warn(message, stacklevel=3)
    estimates = []
    for group in filter(after.__contains__, before):
        low, high = difference_interval(
            before[group], after[group], confidence, share=share and was_share, jump=jump
        )
        old, new = mean_of(before[group]), mean_of(after[group])
        deals = len({*before[group], *after[group]})
        estimates.append(
            Estimate(
                group=group,
                mean=new - old,
                low=low,
                high=high,
                deals=deals,
                baseline=old,
                variant=new,
            )
        )
    return Summary(
        by=by, value=value, confidence=confidence, estimates=tuple(estimates), compared=True
    )


def stacked(summaries: Mapping[str, Summary]) -> Summary:
    """The summaries of several variants as one, grouped first by `arm`."""
    first = next(iter(summaries.values()))
    columns = _columns(first.by)
    estimates = tuple(
        evolve(each, group=(arm, *_labels(first.by, each.group).values()) if columns else arm)
        for arm, summary in summaries.items()
        for each in summary
    )
    return evolve(first, by=("arm", *columns) if columns else "arm", estimates=estimates)


def _check_by(by: object) -> str | tuple[str, ...] | None:
    if isinstance(by, str | None):
        return by
    names = tuple(by) if isinstance(by, list | tuple) else ()
    if not names or not all(isinstance(name, str) for name in names) or len({*names}) < len(names):
        raise SetupError(f"`by` is a column, a list of different ones or None, not {quoted(by)}.")
    return names


def _check_jump(jump: float | None) -> float | None:
    if jump is None:
        return None
    if isinstance(jump, bool) or not isinstance(jump, Real) or not 0 <= jump <= sys.float_info.max:
        raise SetupError(f"jump is a number, 0 or more, not {quoted(jump)}.")
    return float(jump)


def _columns(by: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return () if by is None else (by,) if isinstance(by, str) else by


def _labels(by: str | tuple[str, ...] | None, group: Any) -> dict[str, Any]:
    return dict(zip(by, group, strict=True)) if isinstance(by, tuple) else {by or "group": group}


def _group(row: Row, by: str | tuple[str, ...] | None) -> Any:
    if isinstance(by, tuple):
        return tuple(_group(row, name) for name in by)
    cell = "all" if by is None else row.get(by)
    return None if cell != cell else cell  # Each NaN would be a group of its own.


def _rank(group: Any) -> Any:
    """Numbers come first, then text, then `None`."""
    if isinstance(group, tuple):
        return tuple(map(_rank, group))
    return group is None, isinstance(group, str), group


def _gather(
    rows: Iterable[Row], by: str | tuple[str, ...] | None, value: str
) -> tuple[dict[Any, Sums], bool]:
    """Each group's sums by deal, and whether the values are shares. `None` is left out."""
    if not isinstance(value, str):
        raise SetupError(f"`value` names one column, not {quoted(value)}.")
    groups: dict[Any, dict[int, tuple[float, int]]] = {}
    columns: set[str] = set()
    only_truths = True
    for row in rows:
        columns.update(row)
        number = row.get(value)
        if isinstance(number, str):
            raise SetupError(f"The column {value!r} holds text, which has no mean. Use it as `by`.")
        if number is not None:
            sums = groups.setdefault(_group(row, by), {})
            total, count = sums.get(row["deal"], (0, 0))
            sums[row["deal"]] = total + number, count + 1
            only_truths &= type(number) is bool
    for name in (*_columns(by), value):
        if columns and name not in columns:
            hint = did_you_mean(name, columns)
            raise SetupError(f"There is no column {quoted(name)}.{hint}")
    ordered: dict[Any, Sums] = {group: groups[group] for group in sorted(groups, key=_rank)}
    return ordered, only_truths or value == "win_share"


def check_confidence(confidence: object) -> None:
    """Raise `SetupError` unless this is a level of confidence."""
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise SetupError(f"confidence is between 0 and 1, such as 0.95, not {quoted(confidence)}.")
