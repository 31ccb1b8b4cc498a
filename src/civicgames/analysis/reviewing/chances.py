"""The chances over the course of a game, and the moves at which they turned."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Final

from civicgames.analysis.estimates import Chances, TurningPoint
from civicgames.analysis.reading import Reading
from civicgames.analysis.reviewing.positions import Positions
from civicgames.analysis.reviewing.sampling import (
    Measure,
    Sampler,
    Shares,
    rounded,
    share_of,
    shares_of,
    spread,
)

_SURVEY, _CLOSE_LOOKS = 16, 10
"""How many steps are measured at even distances, and then where the chances changed most."""
_MOST_TURNS: Final = 3
_SHARE_FOR_TURNS: Final = 0.35
_SMALLEST_TURN: Final = 0.1


class Course:
    """Measures the chances along a game, and keeps the play-outs of each step."""

    def __init__(self, reading: Reading, positions: Positions, sampler: Sampler) -> None:
        self._reading, self._positions, self._sampler = reading, positions, sampler
        self._steps = sorted({*positions.settled, reading.last_step})
        self._sides = [each.seats for each in reading.sides]
        self._found: dict[int, list[Shares]] = {}

    def measure(self, budget: int) -> tuple[tuple[Chances, ...], tuple[TurningPoint, ...]]:
        """The chances and the turning points, from at most so many play-outs.

        The largest changes are measured again on fresh samples, since noise helped to pick them.
        """
        limit = self._sampler.spent + budget
        self._explore(round(budget * (1 - _SHARE_FOR_TURNS)) or budget)
        turns = sorted(self._single_moves(), key=self._change, reverse=True)[:_MOST_TURNS]
        again = sorted({step for turn in turns for step in turn} or self._found)
        again = [step for step in again if not self._is_final(step)]
        count = (limit - self._sampler.spent) // (len(again) or 1)
        for step in again if count else ():
            self._found[step] = self._sample(step, count) + ([] if turns else self._found[step])
        chances = (
            Chances(step, tuple(map(rounded, self._mean(step)))) for step in sorted(self._found)
        )
        return tuple(chances), tuple(self._turning_points(sorted(turns) if count else []))

    def _explore(self, budget: int) -> None:
        """Survey the game, and then halve the stretches over which the chances changed most."""
        points = min(_SURVEY + _CLOSE_LOOKS, len(self._steps), budget)
        count = budget // points
        for step in spread(self._steps, min(_SURVEY, points)):
            self._found[step] = self._sample(step, count)
        if self._is_final(self._steps[-1]):
            self._found[self._steps[-1]] = self._sample(self._steps[-1], count)
        while len(self._found) < points:
            stretches = filter(self._between, pairwise(sorted(self._found)))
            inside = self._between(max(stretches, key=self._change))
            step = inside[len(inside) // 2]
            self._found[step] = self._sample(step, count)

    def _sample(self, step: int, count: int) -> list[Shares]:
        if self._is_final(step):
            return [shares_of(self._reading.seen.outcome)] * 2  # Two alike have no error.
        return self._sampler.shares(self._positions.at(step), count)

    def _is_final(self, step: int) -> bool:
        return step == self._reading.last_step and not self._reading.seen.stopped

    def _between(self, stretch: tuple[int, int]) -> list[int]:
        return [step for step in self._steps if stretch[0] < step < stretch[1]]

    def _single_moves(self) -> Iterator[tuple[int, int]]:
        """The measured stretches of one move or count.

        An end that changes no score that was shown only reveals secrets, so it turns nothing.
        """
        views = self._reading.seen.views
        for before, after in pairwise(sorted(self._found)):
            scores = [getattr(views[step], "scores", None) for step in (before, after)]
            is_reveal = self._is_final(after) and scores[0] == scores[1]
            is_single = not self._between((before, after)) and after in self._positions.settled
            if is_single and not is_reveal:
                yield before, after

    def _mean(self, step: int) -> Shares:
        return tuple(map(fmean, zip(*self._found[step], strict=True)))

    def _rises(self, stretch: tuple[int, int]) -> dict[tuple[int, ...], float]:
        before, after = map(self._mean, stretch)
        return {side: share_of(side, after) - share_of(side, before) for side in self._sides}

    def _change(self, stretch: tuple[int, int]) -> float:
        return max(self._rises(stretch).values())

    def _turning_points(self, turns: Sequence[tuple[int, int]]) -> Iterator[TurningPoint]:
        for turn in turns:
            rises = self._rises(turn)
            side = max(rises, key=rises.__getitem__)
            before, after = (
                Measure.of([share_of(side, each) for each in self._found[step]]) for step in turn
            )
            rise = Measure(rises[side], math.hypot(before.error, after.error), before.samples)
            if rise.mean >= _SMALLEST_TURN and rise.is_beyond_noise(len(turns) * len(rises)):
                yield TurningPoint(
                    step=turn[1],
                    seats=side,
                    before=rounded(before.mean),
                    after=rounded(after.mean),
                    error=rounded(rise.error),
                )
