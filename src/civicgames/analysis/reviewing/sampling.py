"""Play-outs from sampled states, within a budget, and what can be said of their results."""

import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from random import Random
from statistics import NormalDist, fmean
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from civicgames.analysis.reviewing.positions import Position
from civicgames.bots.playouts import Policy, play_out, usual_policy
from civicgames.bots.seating import bot_for_game, check_conversation, has_method
from civicgames.bots.simple import Bot, HeuristicBot
from civicgames.core.base.errors import SetupError
from civicgames.core.base.values import Measured
from civicgames.core.game import Game
from civicgames.core.scoring import Outcome

T = TypeVar("T")

Shares: TypeAlias = tuple[float, ...]
Line: TypeAlias = tuple[Any, ...]
"""Some moves to make before the bot takes over."""

_FALSE_CALLS: Final = 0.05
"""The chance that noise alone gives any call, in one part of a review."""
_FEWEST_SAMPLES: Final = 30
"""With fewer, a standard error says too little to make a call."""
_SMALLEST_CALL: Final = 0.03
_TRIES: Final = 30


class Sampler:
    """Plays positions out with a bot, and counts the play-outs.

    Args:
        tick: Called after each play-out.
    """

    def __init__(self, game: Game, bot: Bot, seed: int, tick: Callable[[], object]) -> None:
        self.game, self.spent = game, 0
        self._bot, self._tick, self._rng = bot, tick, Random(f"review {seed}")
        self._usual = usual_policy(game) if type(bot) is HeuristicBot else None

    def state(self, position: Position) -> Any:
        """A state that fits a position."""
        sampled = self.game.sample_state(position.view, self._rng)
        return reduce(self.game.apply, position.moves, sampled)

    def shares(self, position: Position, count: int) -> list[Shares]:
        """The shares of the win in so many play-outs."""
        return [each[0] for each in self.compare(position, [()], count)]

    def compare(self, position: Position, lines: Sequence[Line], count: int) -> list[list[Shares]]:
        """For each of so many samples, the shares after each line, with the same random numbers.

        The first line is the one that was played. A sample in which one of the lines cannot be
        played is left out.
        """
        found = []
        for _ in range(count):
            state, luck = self._state_for(position, lines[0]), self._rng.random()
            starts = [None if state is None else self._after(state, line) for line in lines]
            if all(each is not None for each in starts):
                found.append([self._play_out(each, Random(luck)) for each in starts])
        return found

    def _state_for(self, position: Position, played: Line) -> Any:
        """A state in which the line that was played brings the scores that it did; or `None`."""
        if position.scores is None:
            return self.state(position)
        for state in (self.state(position) for _ in range(_TRIES)):
            after = self._after(state, played)
            if after is not None and self.game.view(after, None).scores == position.scores:
                return state
        return None

    def _after(self, state: Any, line: Line) -> Any:
        for move in line:
            if self.game.why_illegal(state, move):
                return None
            state = self.game.apply(state, move)
        return state

    def _play_out(self, state: Any, rng: Random) -> Shares:
        policy = self._usual or _policy_of(self.game, self._bot, state.setup.players)
        outcome = self.game.outcome(play_out(self.game, state, policy, rng))
        assert outcome is not None
        self.spent += 1
        self._tick()
        return shares_of(outcome)


def _policy_of(game: Game, bot: Any, players: int) -> Policy:
    """A bot in every seat of one game. Nobody talks."""
    seated = [bot_for_game(bot, seat) for seat in range(players)]

    def choose(state: Any, seat: int, moves: Sequence[Any], rng: Random) -> Any:
        view, own = game.view(state, seat, recall=True), seated[seat]
        heard = {"conversation": check_conversation(view, None)} if has_method(own, "speak") else {}
        move = own.choose(game, view, moves, rng, **heard)
        if inspect.iscoroutine(move):
            move.close()
        if inspect.isawaitable(move):
            raise SetupError("A review plays thousands of games, so its bot cannot be async.")
        return move

    return choose


def shares_of(outcome: Outcome) -> Shares:
    """Each seat's share of a win, which the winners split."""
    winners = outcome.winners
    return tuple(1 / len(winners) if it in winners else 0.0 for it in range(len(outcome.scores)))


class Measure(NamedTuple):
    """The `mean` of so many `samples`, and its standard `error`."""

    mean: float
    error: float
    samples: int

    @staticmethod
    def of(values: Sequence[float]) -> "Measure":
        """With fewer than two values the error is 1, as large as a share can be."""
        count, mean = len(values), fmean(values or [0])
        if count < 2:
            return Measure(mean, 1, count)
        squares = math.fsum((each - mean) ** 2 for each in values)
        return Measure(mean, math.sqrt(squares / (count - 1) / count), count)

    def is_beyond_noise(self, comparisons: int) -> bool:
        """Whether the mean differs from 0, allowing for how many such were looked at."""
        errors = NormalDist().inv_cdf(1 - _FALSE_CALLS / (2 * comparisons))
        is_large = abs(self.mean) > max(errors * self.error, _SMALLEST_CALL)
        return is_large and self.samples >= _FEWEST_SAMPLES


def share_of(seats: Iterable[int], shares: Shares) -> float:
    """The share of some seats together."""
    return math.fsum(shares[seat] for seat in seats)


def rounded(number: float) -> Measured:
    """A number for a review's data. More digits would only be noise."""
    return Measured(round(number, 4) or 0)


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many of the items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[place * (len(items) - 1) // max(most - 1, 1)] for place in range(most)]
