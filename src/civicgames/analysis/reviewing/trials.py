"""Trying other moves against those that were made, with most play-outs where they matter."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from attrs import Factory, define

from civicgames.analysis.reviewing.positions import Position
from civicgames.analysis.reviewing.sampling import Measure, Sampler, Shares, share_of, spread

_MOST_ALTERNATIVES: Final = 8
_HEATS: Final = 3
_FEWEST_IN_A_HEAT: Final = 3


class Result(NamedTuple):
    """With an `alternative`, a `side` that had a `chance` would have had so much more `gain`."""

    alternative: Any
    side: tuple[int, ...]
    chance: float
    gain: Measure


@define(eq=False)
class Trial:
    """One move against its alternatives.

    Attributes:
        step: The step of the move.
        line: The move, among any that are known to have been made with it.
        place: Its index in `line`.
        sides: The contenders whose chances count.
        seeks_gain: Whether the best alternative is wanted, and not the one that changes most.
        samples: For each, the shares after the move, and after each alternative.
    """

    step: int
    position: Position
    line: tuple[Any, ...]
    place: int
    alternatives: list[Any]
    sides: Sequence[tuple[int, ...]]
    seeks_gain: bool
    samples: list[tuple[Shares, dict[Any, Shares]]] = Factory(list)

    def run(self, sampler: Sampler, count: int) -> None:
        """Add so many samples."""
        before, after = self.line[: self.place], self.line[self.place + 1 :]
        lines = [self.line, *((*before, each, *after) for each in self.alternatives)]
        for made, *others in sampler.compare(self.position, lines, count):
            self.samples.append((made, dict(zip(self.alternatives, others, strict=True))))

    def results(self) -> list[Result]:
        """Each alternative's, the foremost first."""
        found = (max(self._results_of(each), key=self._rank) for each in self.alternatives)
        return sorted(found, key=self._rank, reverse=True)

    def promise(self) -> float:
        """How much the move seems to have mattered, less one standard error."""
        gain = self.results()[0].gain
        return abs(gain.mean) - gain.error if gain.mean else -1

    def keep(self, count: int) -> None:
        """Drop all but the foremost alternatives."""
        self.alternatives = [each.alternative for each in self.results()[:count]]

    def start_afresh(self) -> None:
        """Keep the foremost alternative and its side, and forget the samples that picked them.

        A move that seems better than all the rest has to beat two of them.
        """
        foremost = self.results()[0]
        self.keep(2 if self.seeks_gain and foremost.gain.mean < 0 else 1)
        self.sides, self.samples = [foremost.side], []

    def _results_of(self, alternative: Any) -> Iterator[Result]:
        for side in self.sides:
            made = [share_of(side, each) for each, _ in self.samples]
            other = [share_of(side, each[alternative]) for _, each in self.samples]
            gains = [one - usual for one, usual in zip(other, made, strict=True)]
            yield Result(alternative, side, Measure.of(made).mean, Measure.of(gains))

    def _rank(self, result: Result) -> float:
        return result.gain.mean if self.seeks_gain else abs(result.gain.mean)


def race(
    trials: Sequence[Trial], sampler: Sampler, budget: int, finalists: int
) -> tuple[list[Trial], int]:
    """The trials that matter most, in the order of play, and the number that were examined.

    Half of the budget goes to heats, each of which drops half of the trials and of their
    alternatives. The finalists get the rest, on fresh samples, so their results are not flattered
    by the luck that picked them.
    """
    limit, for_a_heat = sampler.spent + budget, budget // (2 * _HEATS)
    for trial in trials:
        trial.alternatives = spread(trial.alternatives, _MOST_ALTERNATIVES)
    running = list(trials)
    while len(running) > 1 and _cost(running) * _FEWEST_IN_A_HEAT > for_a_heat:
        running = spread(trials, len(running) - 1)
    if not running or _cost(running) > for_a_heat:
        return [], 0
    examined = len(running)
    for heat in range(1, _HEATS + 1):
        _run(running, sampler, for_a_heat)
        survivors = finalists if heat == _HEATS else max(finalists, len(running) // 2)
        running = sorted(running, key=Trial.promise, reverse=True)[:survivors]
        for trial in running:
            trial.keep(max(2, (len(trial.alternatives) + 1) // 2))
    for trial in running:
        trial.start_afresh()
    _run(running, sampler, limit - sampler.spent)
    return sorted((it for it in running if it.samples), key=lambda it: it.step), examined


def _run(trials: Sequence[Trial], sampler: Sampler, budget: int) -> None:
    for trial in trials:
        trial.run(sampler, budget // _cost(trials))


def _cost(trials: Sequence[Trial]) -> int:
    """The play-outs that one sample of each takes."""
    return sum(1 + len(each.alternatives) for each in trials)
