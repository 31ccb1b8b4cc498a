"""Whether a review's calls hold on fresh samples, and how well its chances forecast the winner.

Usage: python -m tests.benchmarks.review [calls | forecasts] [GAME ...]

Every game is among four. The calls come from full reviews of games with many poor moves. The
forecasts come from small reviews of games by the heuristic, whose play they assume.
"""

import math
import sys
import time
from collections import Counter, defaultdict
from itertools import product
from random import Random
from statistics import fmean, stdev

from civicgames import GAMES, Match
from civicgames.analysis import review
from tests.analysis import fresh
from tests.support import play_on

SEATS = range(4)
REVIEWS = {"deckmocracy": 2, "eupg": 4, "keepit": 1, "ontheboard": 2}
FRESH_SAMPLES = 150
FORECAST_GAMES, TRAINING_GAMES = 40, 500
PLAYOUTS_FOR_A_FORECAST = 400
STAGES = 5
"""The forecast from the scores is fitted for each fifth of a game."""


def claims(match, found):
    """Each call of a review: its kind, the difference that it claims, and that on fresh samples."""

    def difference(step, side, lines):
        one, other = fresh.chances(match, found.seat, step, side, lines, FRESH_SAMPLES)
        return fmean(other) - fmean(one)

    for it in found.moves:
        if it.verdict:
            lines = [[it.action], [it.alternative]]
            yield it.verdict, it.loss, difference(it.step - 1, it.seats, lines)
    for it in found.what_ifs:
        start, lines = fresh.what_if_lines(match, it.cast, it.step, it.alternative)
        yield "what-if", it.otherwise - it.chance, difference(start, it.affected, lines)
    for it in found.turning_points:
        steps = fresh.round_began(match, it.step - 1), it.step
        before, after = (
            fmean(*fresh.chances(match, found.seat, step, it.seats, count=FRESH_SAMPLES))
            for step in steps
        )
        yield "turning point", it.after - it.before, after - before


def calls(names):
    every = []
    for name in names:
        seconds, found = [], []
        for seed in range(REVIEWS[name]):
            match = play_on(Match.start(GAMES[name], len(SEATS), seed=seed), seed=seed)
            start = time.process_time()
            reviewed = review(match, seed % len(SEATS), progress=False)
            seconds.append(time.process_time() - start)
            found += claims(match, reviewed)
        print(f"{name}: {len(seconds)} reviews of {fmean(seconds):.0f} s each; {_kept(found)}")
        every += found
    for kind in sorted({each[0] for each in every}):
        print(f"{kind}: {_kept([each for each in every if each[0] == kind])}")
    print(f"all: {_kept(every)}")


def _kept(found):
    kept = sum(claimed * again > 0 for _, claimed, again in found)
    claimed, again = (fmean([abs(it[column]) for it in found] or [0]) for column in (1, 2))
    return f"{kept} of {len(found)} calls keep their sign; size {claimed:.2f}, afresh {again:.2f}"


def by_the_heuristic(game, seed):
    match, rng = Match.start(game, len(SEATS), seed=seed), Random(seed)
    while match.to_act:
        seat = match.to_act[0]
        view = match.view(seat, recall=match.state.phase in game.RECALL_PHASES)
        match = match.play(game.heuristic(view, match.legal_actions(seat), rng))
    return match


def shares(match):
    winners = match.outcome.winners
    return [(seat in winners) / len(winners) for seat in SEATS]


def score_boards(match):
    """The scores that a spectator sees at each step. In Deckmocracy they are the cards won."""
    return [getattr(view, "scores", None) or view.cards_won for view in match.views(None)]


def softmax(scores, weight):
    odds = [math.exp(weight * (score - max(scores))) for score in scores]
    return [each / sum(odds) for each in odds]


def brier(forecast, result):
    return sum((one - other) ** 2 for one, other in zip(forecast, result, strict=True))


def stage(step, match):
    """How far a game has gone. The forecast from the scores is even told the game's length."""
    return step * STAGES // (match.step + 1)


def fitted_weights(game):
    """For each stage, the weight of a point that best forecasts the winners of other games."""
    seen = defaultdict(Counter)
    for seed in range(10**6, 10**6 + TRAINING_GAMES):
        match = by_the_heuristic(game, seed)
        boards, result = score_boards(match), tuple(shares(match))
        for step in range(0, match.step, max(1, match.step // 10)):
            seen[stage(step, match)][boards[step], result] += 1

    def error(cases, weight):
        return sum(n * brier(softmax(board, weight), won) for (board, won), n in cases.items())

    weights = [0, *(0.02 * 1.5**power for power in range(16))]
    return {at: min(weights, key=lambda it: error(cases, it)) for at, cases in seen.items()}


def forecasts(names):
    given = []
    for name in names:
        game, errors = GAMES[name], []
        weights = fitted_weights(game)
        for seed in range(FORECAST_GAMES):
            match = by_the_heuristic(game, seed)
            boards, result = score_boards(match), shares(match)
            found = review(match, playouts=PLAYOUTS_FOR_A_FORECAST, seed=seed, progress=False)
            points = evenly_spaced(found.chances[:-1], match.step)
            by_scores = [softmax(boards[at], weights[stage(at, match)]) for at, _ in points]
            errors.append(
                [
                    fmean(brier(it, result) for it in each)
                    for each in ([it.shares for it in points], by_scores)
                ]
            )
            given += [(it.shares[seat], result[seat]) for it, seat in product(points, SEATS)]
        ours, theirs = map(fmean, zip(*errors, strict=True))
        noise = stdev(other - one for one, other in errors) / math.sqrt(len(errors))
        print(
            f"{name}: Brier score {ours:.3f}, from the scores {theirs:.3f}; "
            f"skill {1 - ours / theirs:.2f} ± {noise / theirs:.2f}"
        )
    for low in range(0, 100, 20):
        inside = [it for it in given if low <= min(100 * it[0], 99) < low + 20]
        if inside:
            said, won = map(fmean, zip(*inside, strict=True))
            print(f"{low} to {low + 20}%: {len(inside)} forecasts of {said:.0%} won {won:.0%}")


def evenly_spaced(chances, steps):
    """The last point before each tenth of a game, so that late surprises weigh no more."""
    return [[it for it in chances if 10 * it.step <= tenth * steps][-1] for tenth in range(10)]


def main():
    parts = {"calls": calls, "forecasts": forecasts}
    names = [each for each in sys.argv[1:] if each in GAMES] or list(GAMES)
    for part in [each for each in sys.argv[1:] if each in parts] or parts:
        parts[part](names)


if __name__ == "__main__":
    main()
