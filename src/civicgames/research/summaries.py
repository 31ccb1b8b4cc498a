"""Means with intervals, by group: as values, as a table and as a plot."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from civicgames.core.errors import SetupError
from civicgames.core.extras import needs_extra
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel
from civicgames.core.pictures.plain import to_plain
from civicgames.core.text import did_you_mean, listing, printable, quoted
from civicgames.research.intervals import Sums, difference_interval, interval, mean_of
from civicgames.research.tables import Tabular

Row = Mapping[str, Any]


@frozen(kw_only=True)
class Estimate:
    """A mean and its confidence interval.

    Attributes:
        group: The value of the column that the rows were grouped by.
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

    `summary[group]` gives one, and iterating gives them all. It prints as a table.
    """

    by: str | None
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
        """A row for each group."""
        return [
            {self.by or "group": each.group}
            | (
                {"baseline": each.baseline, "variant": each.variant, "difference": each.mean}
                if self.compared
                else {"mean": each.mean}
            )
            | {"low": each.low, "high": each.high, "deals": each.deals}
            for each in self.estimates
        ]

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
        ax.set_yticks(places, [printable(str(each.group)) for each in self], parse_math=False)
        ax.set_ylim(len(self.estimates) - 0.5, -0.5)
        ax.set_ylabel(self.by or "", parse_math=False)
        ax.set_xlabel(self._title(), parse_math=False)
        ax.grid(axis="x", alpha=0.3)
        return ax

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


def summarise(rows: Iterable[Row], by: str | None, value: str, confidence: float) -> Summary:
    """The mean of a column in each group of rows."""
    _check_confidence(confidence)
    groups, only_truths = _gather(rows, by, value)
    estimates = []
    for group, sums in groups.items():
        low, high = interval(sums, confidence, share=only_truths or value == "win_share")
        estimates.append(
            Estimate(group=group, mean=mean_of(sums), low=low, high=high, deals=len(sums))
        )
    return Summary(by=by, value=value, confidence=confidence, estimates=tuple(estimates))


def contrast(
    baseline: Iterable[Row], variant: Iterable[Row], by: str | None, value: str, confidence: float
) -> Summary:
    """The change in the mean of a column, in each group that both sides have."""
    _check_confidence(confidence)
    before, after = _gather(baseline, by, value)[0], _gather(variant, by, value)[0]
    if lone := [group for group in before | after if (group in before) != (group in after)]:
        message = f"Left out, as only one side has them: {listing(map(quoted, lone))}."
        warnings.warn(message, stacklevel=3)
    estimates = []
    for group in filter(after.__contains__, before):
        low, high = difference_interval(before[group], after[group], confidence)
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


def _gather(rows: Iterable[Row], by: str | None, value: str) -> tuple[dict[Any, Sums], bool]:
    """Each group's sums by deal, and whether every value was a bool. `None` is left out."""
    if not isinstance(by, str | None) or not isinstance(value, str):
        raise SetupError("`by` and `value` each name one column. `columns` can make a joint one.")
    groups: dict[Any, dict[int, tuple[float, int]]] = {}
    columns: set[str] = set()
    only_truths = True
    for row in rows:
        columns.update(row)
        number = row.get(value)
        if isinstance(number, str):
            raise SetupError(f"The column {value!r} holds text, which has no mean. Use it as `by`.")
        if number is not None:
            sums = groups.setdefault("all" if by is None else row.get(by), {})
            total, count = sums.get(row["deal"], (0, 0))
            sums[row["deal"]] = total + number, count + 1
            only_truths &= type(number) is bool
    for name in (by, value):
        if columns and name is not None and name not in columns:
            hint = did_you_mean(name, columns)
            raise SetupError(f"There is no column {quoted(name)}.{hint}")
    order = sorted(groups, key=lambda group: (group is None, isinstance(group, str), group))
    return {group: groups[group] for group in order}, only_truths


def _check_confidence(confidence: object) -> None:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise SetupError(f"confidence is between 0 and 1, such as 0.95, not {quoted(confidence)}.")
