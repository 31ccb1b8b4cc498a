"""Means with intervals, by group: as values, as a table and as a plot."""

import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import evolve, frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import counted, did_you_mean, listing, printable, quoted
from civicgames.core.base.values import FrozenMap
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel
from civicgames.core.pictures.plain import to_plain
from civicgames.research.intervals import Range, Sample, changes, difference_interval, interval
from civicgames.research.tables import Tabular

Row = Mapping[str, Any]
By = str | Sequence[str] | None
"""A column to group by, several, or `None` to pool all rows."""

_RANGE_SEEN = "The intervals assume the range seen. If a rare deal could exceed it, give jump=."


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
        range_seen: Whether the interval assumes that no deal lies outside the range that was seen,
            because the value's true range is not known.
        fallbacks: How many moves a stand-in made in the group's rows; in a comparison, both arms'.
    """

    group: Any
    mean: float
    low: float
    high: float
    deals: int
    baseline: float | None = None
    variant: float | None = None
    range_seen: bool = False
    fallbacks: int = 0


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

    @property
    def range_seen(self) -> bool:
        """Whether any interval assumes the range that was seen. The table and the plot say so."""
        return any(each.range_seen for each in self.estimates)

    def __getitem__(self, group: object) -> Estimate:
        for estimate in self.estimates:
            if estimate.group == group:
                return estimate
        groups = listing(quoted(each.group) for each in self.estimates[:20])
        raise SetupError(f"There is no group {quoted(group)}; there is {groups}.")

    def __iter__(self) -> Iterator[Estimate]:
        return iter(self.estimates)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each group, with a column `range_seen` if any interval assumes that range.

        There is a column `fallbacks` if any group has some. A column of `by` with a figure's name
        gets `by_` before it.
        """
        flagged = self.range_seen
        return [self._row(each, flagged=flagged) for each in self.estimates]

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
        ax.set_yticks(places, list(map(self._tick, self.estimates)), parse_math=False)
        ax.set_ylim(len(self.estimates) - 0.5, -0.5)
        ax.set_ylabel(", ".join(_columns(self.by)), parse_math=False)
        ax.set_xlabel(self._title(), parse_math=False)
        if self.range_seen:
            ax.set_title(_RANGE_SEEN.replace(". ", ".\n"), fontsize="small")
        ax.grid(axis="x", alpha=0.3)
        return ax

    def _tick(self, estimate: Estimate) -> str:
        label = printable(", ".join(map(str, _labels(self.by, estimate.group).values())))
        fallbacks = estimate.fallbacks
        return f"{label} ({counted(fallbacks, 'fallback')})" if fallbacks else label

    def _row(self, estimate: Estimate, *, flagged: bool = False) -> dict[str, Any]:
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
        if any(each.fallbacks for each in self.estimates):
            figures["fallbacks"] = estimate.fallbacks
        if flagged:
            figures["range_seen"] = estimate.range_seen
        labels = _labels(self.by, estimate.group).items()
        return {f"by_{name}" if name in figures else name: it for name, it in labels} | figures

    def _title(self) -> str:
        subject = f"Change in {self.value}" if self.compared else f"Mean {self.value}"
        return f"{subject}, with {self.confidence * 100:g}% intervals"

    def _panels(self) -> list[Panel]:
        rows = [self._row(each) for each in self.estimates]
        cells = [[f"{c:.3f}" if type(c) is float else c for c in row.values()] for row in rows]
        table = Grid(list(rows[0]), cells) if rows else "No games."
        return [Panel(self._title(), [table, _RANGE_SEEN] if self.range_seen else [table])]

    def __repr__(self) -> str:
        return to_plain(self._panels())

    def _repr_html_(self) -> str:
        return to_markup(self._panels())


@frozen
class _Column:
    """The values of one column.

    Attributes:
        groups: Each group's values.
        seen: The range of the values in all the groups.
        known: The range that they must lie in, if that is known.
        fallbacks: How many moves a stand-in made in each group's rows.
    """

    groups: Mapping[Any, Sample]
    seen: Range
    known: Range | None
    fallbacks: Counter[Any]

    def possible(self, jump: float | None, seen: Range) -> Range:
        """The range to assume. With no `jump` and no known range, it is `seen`."""
        if jump is None:
            return seen if self.known is None else self.known.holding(self.seen)
        stated = Range(self.seen.high - jump, self.seen.low + jump)
        return _narrowed(stated, self.known).holding(self.seen)


def summarise(
    rows: Iterable[Row],
    by: By,
    value: str,
    confidence: float,
    jump: float | None = None,
    bounds: Mapping[str, Range] = FrozenMap(),
) -> Summary:
    """The mean of a column in each group of rows. `bounds` has the columns' known ranges."""
    check_confidence(confidence)
    jump, by = _check_jump(jump), _check_by(by)
    column = _gather(rows, by, value, bounds)
    possible = column.possible(jump, column.seen)
    estimates = []
    for group, sample in column.groups.items():
        found, deals = interval(sample, possible, confidence), len(sample.sums)
        estimates.append(_estimate(group, sample.mean, found, deals, column.fallbacks[group]))
    return Summary(by=by, value=value, confidence=confidence, estimates=tuple(estimates))


def contrast(
    baseline: Iterable[Row],
    variant: Iterable[Row],
    by: By,
    value: str,
    confidence: float,
    jump: float | None = None,
    bounds: tuple[Mapping[str, Range], Mapping[str, Range]] = (FrozenMap(), FrozenMap()),
) -> Summary:
    """The change in the mean of a column, in each group that both sides have.

    `bounds` has the known ranges of the baseline's columns, and of the variant's.
    """
    check_confidence(confidence)
    jump, by = _check_jump(jump), _check_by(by)
    old, new = _gather(baseline, by, value, bounds[0]), _gather(variant, by, value, bounds[1])
    either = {**old.groups, **new.groups}
    if lone := [group for group in either if (group in old.groups) != (group in new.groups)]:
        message = f"Left out, as only one side has them: {listing(map(quoted, lone))}."
        warnings.warn(message, stacklevel=3)
    estimates = []
    for group in filter(new.groups.__contains__, old.groups):
        before, after = old.groups[group], new.groups[group]
        found = _change_interval(old, new, group, confidence, jump)
        deals = len({*before.sums, *after.sums})
        fallbacks = old.fallbacks[group] + new.fallbacks[group]
        estimate = _estimate(group, after.mean - before.mean, found, deals, fallbacks)
        estimates.append(evolve(estimate, baseline=before.mean, variant=after.mean))
    return Summary(
        by=by, value=value, confidence=confidence, estimates=tuple(estimates), compared=True
    )


def _change_interval(
    old: _Column, new: _Column, group: Any, confidence: float, jump: float | None
) -> Range:
    """The interval for the change in one group.

    `jump` limits the change in a deal. If the group has other rows on each side, a deal has no one
    change, so `jump` limits how far the values differ.
    """
    before, after = old.groups[group], new.groups[group]
    if jump is not None and (paired := changes(before, after)):
        known = new.known.less(old.known) if old.known and new.known else None
        seen = Range.of(total / n for total, n in paired.sums.values())
        return interval(paired, _narrowed(Range(-jump, jump), known).holding(seen), confidence)
    seen = old.seen.holding(new.seen)
    ranges = old.possible(jump, seen), new.possible(jump, seen)
    return difference_interval(before, after, *ranges, confidence)


def _narrowed(stated: Range, known: Range | None) -> Range:
    return Range(max(stated.low, known.low), min(stated.high, known.high)) if known else stated


def _estimate(group: Any, mean: float, found: Range, deals: int, fallbacks: int) -> Estimate:
    return Estimate(
        group=group,
        mean=mean,
        low=found.low,
        high=found.high,
        deals=deals,
        range_seen=found.seen,
        fallbacks=fallbacks,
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
    rows: Iterable[Row], by: str | tuple[str, ...] | None, value: str, bounds: Mapping[str, Range]
) -> _Column:
    """The column `value` of the rows, by group. `None` is left out.

    The experiment fixes the rows of each seat and bot, but play decides the other columns. So a
    rare deal could give a group all the rows that its seat and bot have in that deal.
    """
    if not isinstance(value, str):
        raise SetupError(f"`value` names one column, not {quoted(value)}.")
    groups: dict[Any, dict[int, tuple[float, int]]] = {}
    fixed = [name for name in _columns(by) if name in ("seat", "bot")]
    sizes: dict[tuple[Any, ...], Counter[int]] = defaultdict(Counter)
    columns: set[str] = set()
    numbers: set[float] = set()
    fallbacks: Counter[Any] = Counter()
    only_truths = True
    for row in rows:
        columns.update(row)
        sizes[tuple(map(row.get, fixed))][row["deal"]] += 1
        number = row.get(value)
        if isinstance(number, str):
            raise SetupError(f"The column {value!r} holds text, which has no mean. Use it as `by`.")
        if number is not None:
            sums = groups.setdefault(_group(row, by), {})
            total, count = sums.get(row["deal"], (0, 0))
            sums[row["deal"]] = total + number, count + 1
            numbers.add(number)
            if made := fallbacks_in(row):
                fallbacks[_group(row, by)] += made
            only_truths &= type(number) is bool
    for name in (*_columns(by), value):
        if columns and name not in columns:
            hint = did_you_mean(name, columns)
            raise SetupError(f"There is no column {quoted(name)}.{hint}")
    most = {key: max(by_deal.values()) for key, by_deal in sizes.items()}
    ordered = {
        group: Sample(groups[group], most[tuple(map(_labels(by, group).get, fixed))])
        for group in sorted(groups, key=_rank)
    }
    known = Range(0, 1) if only_truths else bounds.get(value)
    return _Column(ordered, Range.of(numbers), known, fallbacks)


def fallbacks_in(row: Row) -> int:
    """How many moves a stand-in made for a row's seat."""
    count = row.get("fallbacks")
    return count if type(count) is int else 0


def check_confidence(confidence: object) -> None:
    """Raise `SetupError` unless this is a level of confidence."""
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise SetupError(f"confidence is between 0 and 1, such as 0.95, not {quoted(confidence)}.")
