"""One information-set search for every game."""

import math
import time
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from civicgames.bots.playouts import Policy, usual_policy
from civicgames.bots.simple import V, heuristic_move, nonempty
from civicgames.core.base.chance import pick
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import A, Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.odds import WIN

_DEFAULT_ITERATIONS = 200
_FEWEST_SAMPLES = 6
"""With fewer samples than this, a standard error says too little to act on."""
_ROUND = 4
"""The worst moves are dropped after every so many samples."""


@frozen
class SearchBot:
    """Tries its moves in sampled states, and plays each out with the game's heuristic.

    All moves are tried on the same samples and random numbers, so their differences are measured
    closely. The bot leaves the heuristic's move only for one that leads it by more than a standard
    error. In a game with no heuristic, it plays out at random; in one that can `appraise` a
    position, it stops early. It samples with the game's `likely_state`, if there is one.

    Attributes:
        iterations: The most games to play out for one decision; 200 if neither limit is given.
            With this limit alone, the choice depends only on `rng`.
        seconds: The time for one decision. It is checked between play-outs.
    """

    revision: ClassVar[int] = 2
    iterations: int | None = None
    seconds: float | None = None

    def __attrs_post_init__(self) -> None:
        if self.iterations is not None and (as_int(self.iterations) or 0) < 1:
            raise SetupError(f"iterations must be 1 or more, not {quoted(self.iterations)}.")
        seconds = self.seconds
        timed = isinstance(seconds, int | float) and not isinstance(seconds, bool)
        if seconds is not None and not (timed and 0 < seconds < math.inf):
            raise SetupError(f"seconds must be a number above 0, not {quoted(seconds)}.")

    def choose(
        self, game: Game[Any, A, V, Any, Any], view: V, actions: Sequence[A], rng: Random
    ) -> A:
        """The action that did best."""
        if len(nonempty(actions)) == 1:
            return actions[0]
        usual, leads, _ = self._search(game, view, actions, rng)
        return _best(usual, leads)

    def rank(
        self, game: Game[Any, A, V, Any, Any], view: V, actions: Sequence[A], rng: Random
    ) -> list[tuple[A, float]]:
        """Every action with its estimated worth, best first.

        The worth is in points over the heuristic's move, which has 0, and a win counts as 4 more.
        It is the mean lead less one standard error, as `choose` judges it, so the first action is
        the one that `choose` makes. A move that was dropped early, or tried too seldom to tell,
        has at most 0.
        """
        if len(nonempty(actions)) == 1:
            return [(actions[0], 0.0)]
        usual, leads, tried = self._search(game, view, actions, rng)
        worths = {usual: 0.0}
        for action, found in tried.items():
            if action in leads and len(found) >= _FEWEST_SAMPLES:
                worths[action] = _bound(found, -1)
            else:
                worths[action] = min(0.0, _bound(found, -1) or sum(found) / (len(found) or 1))
        best = _best(usual, leads)
        return sorted(worths.items(), key=lambda pair: (-pair[1], pair[0] != best))

    def _search(
        self, game: Game[Any, A, V, Any, Any], view: V, actions: Sequence[A], rng: Random
    ) -> tuple[A, dict[A, list[float]], dict[A, list[float]]]:
        """Sample states and play the moves out in each, dropping the worst as it goes.

        It returns the heuristic's move, the leads over it of the moves that were not dropped, and
        the leads of all moves. A lead is the difference in points in one sample.
        """
        deadline = time.perf_counter() + (self.seconds or math.inf)
        budget = self.iterations or (math.inf if self.seconds else _DEFAULT_ITERATIONS)
        toolkit = Toolkit.of(game)
        heuristic = toolkit.heuristic
        usual = (
            heuristic_move(game, view, actions, rng, "SearchBot")
            if heuristic
            else pick(actions, rng)
        )
        leads: dict[A, list[float]] = {action: [] for action in actions if action != usual}

        sample, policy = toolkit.likely_state, usual_policy(game)
        tried, samples, luck = leads, 0, Random(rng.random())
        while leads and budget > 0:
            state, seed = sample(view, luck), luck.random()
            baseline = None
            for action in (usual, *leads):
                if budget <= 0 or time.perf_counter() > deadline:
                    budget = 0
                    break
                budget -= 1
                value = _play_out(game, toolkit, policy, state, action, Random(seed))
                if baseline is None:
                    baseline = value
                else:
                    leads[action].append(value - baseline)
            samples += 1
            if samples % _ROUND == 0 and budget > 0:
                leads = _promising(leads)
        return usual, leads, tried


def _best(usual: A, leads: dict[A, list[float]]) -> A:
    """The usual move, unless another leads it by more than a standard error."""
    margins = {action: _bound(found, -1) for action, found in leads.items()}
    best = max(margins, key=margins.__getitem__, default=usual)
    return best if margins.get(best, 0) > 0 else usual


def _promising(leads: dict[A, list[float]]) -> dict[A, list[float]]:
    """The better half of the moves, less those that are plainly no better than the usual one."""
    ranked = sorted(leads, key=lambda action: -sum(leads[action]))[: (len(leads) + 2) // 2]
    return {
        action: leads[action]
        for action in ranked
        if len(leads[action]) < 3 * _ROUND or _bound(leads[action], 2) > 0
    }


def _play_out(
    game: Game, toolkit: Toolkit, policy: Policy, start: Any, action: Any, rng: Random
) -> float:
    """What the game is worth to the action's seat: its lead in points, and a bonus for a win."""
    appraise, seat, state = toolkit.appraise, action.seat, game.apply(start, action)
    while waiting := game.to_act(state):
        if appraise and (prospects := appraise(start, state)):
            return _lead(prospects, seat)
        moves = game.legal_actions(state, waiting[0])
        move = moves[0] if len(moves) == 1 else policy(state, waiting[0], moves, rng)
        state = game.apply(state, move)
    result = game.outcome(state)
    assert result is not None
    share = (seat in result.winners) / (len(result.winners) or 1)
    return _lead(result.scores, seat) + WIN * (share - 1 / len(result.scores))


def _lead(scores: Sequence[float], seat: int) -> float:
    return scores[seat] - sum(scores) / len(scores)


def _bound(leads: Sequence[float], errors: float) -> float:
    """The mean lead plus so many standard errors; 0 if there are too few leads to tell."""
    count = len(leads)
    if count < _FEWEST_SAMPLES:
        return 0
    mean = sum(leads) / count
    spread = sum([(lead - mean) ** 2 for lead in leads]) / (count - 1)
    return mean + errors * math.sqrt(spread / count)
