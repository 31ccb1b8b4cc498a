"""Whether a review's calls hold on fresh samples, and how well its chances forecast the winner.

Usage: python -m tests.benchmarks.review [calls | forecasts | hands] [GAME ...]

Every game is among four. The calls come from full reviews of games with many poor moves. The
forecasts are a spectator's chances in games by the heuristic, whose play they assume. They are made
as a review makes them, but at three steps only, so that there is time for many games.
"""

import math
import sys
import time
from random import Random
from statistics import fmean, median, stdev

from civicgames import GAMES, Match
from civicgames.analysis import review
from civicgames.analysis.reviewing.positions import Positions
from civicgames.analysis.reviewing.sampling import Sampler, shares_of
from civicgames.bots import HeuristicBot
from tests.analysis import fresh
from tests.support import play_on

SEATS = range(4)
REVIEWS = {"deckmocracy": 2, "eupg": 4, "keepit": 1, "ontheboard": 2}
FRESH_SAMPLES = 150
FORECAST_GAMES, TRAINING_GAMES = 100, 400
SAMPLES_FOR_A_FORECAST = 50


def claims(match, found):
    """Each call of a review: its kind, the difference that it claims, and that on fresh samples."""

    def difference(step, side, lines, paid=False):
        one, other = fresh.chances(match, found.seat, step, side, lines, FRESH_SAMPLES, paid)
        return fmean(other) - fmean(one)

    for it in found.moves:
        if it.verdict:
            lines = [[it.action], [it.alternative]]
            yield it.verdict, it.loss, difference(it.step - 1, it.seats, lines)
    for it in found.what_ifs:
        start, lines = fresh.what_if_lines(match, it.cast, it.step, it.alternative)
        yield "what-if", it.otherwise - it.chance, difference(start, it.affected, lines, paid=True)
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


def scores_at(match, step):
    """What a spectator sees of the scores. In Deckmocracy that is the cards won."""
    view = match.at(step).view(None)
    return getattr(view, "scores", None) or view.cards_won


def softmax(scores, weight):
    odds = [math.exp(weight * (score - max(scores))) for score in scores]
    return [each / sum(odds) for each in odds]


def brier(forecast, result):
    return sum((one - other) ** 2 for one, other in zip(forecast, result, strict=True))


def fitted_weights(game):
    """For each quarter of a usual game, the weight of a point that best forecasts other games."""
    games = [by_the_heuristic(game, 10**6 + seed) for seed in range(TRAINING_GAMES)]
    usual, weights = median(each.step for each in games), {}
    for step in (round(usual * quarter / 4) for quarter in (1, 2, 3)):
        cases = [(scores_at(it, step), shares_of(it.outcome)) for it in games if it.step > step]
        errors = {
            weight: sum(brier(softmax(scores, weight), result) for scores, result in cases)
            for weight in (0, *(0.02 * 1.5**power for power in range(16)))
        }
        weights[step] = min(errors, key=errors.get)
    return weights


def forecasts(names, seat=None):
    given = []
    for name in names:
        game, errors = GAMES[name], []
        weights, sampler = fitted_weights(game), Sampler(game, HeuristicBot(), 0, lambda: None)
        for seed in range(FORECAST_GAMES):
            match, ours, theirs = by_the_heuristic(game, seed), 0, 0
            positions, result = Positions(match, seat), shares_of(match.outcome)
            for step in (each for each in weights if each < match.step):
                played = sampler.shares(positions.at(step), SAMPLES_FOR_A_FORECAST)
                chances = [*map(fmean, zip(*played, strict=True))]
                ours += brier(chances, result)
                theirs += brier(softmax(scores_at(match, step), weights[step]), result)
                given += zip(chances, result, strict=True)
            errors.append((ours, theirs))
        ours, theirs = map(fmean, zip(*errors, strict=True))
        spread = stdev(one - other * ours / theirs for one, other in errors)
        error = spread / theirs / math.sqrt(len(errors))
        print(f"{name}, at steps {[*weights]}: Brier skill {1 - ours / theirs:.2f} ± {error:.2f}")
    for low in range(0, 100, 20):
        if inside := [it for it in given if low <= min(100 * it[0], 99) < low + 20]:
            said, won = map(fmean, zip(*inside, strict=True))
            print(f"{low} to {low + 20}%: {len(inside)} forecasts of {said:.0%} won {won:.0%}")


def forecasts_with_a_hand(names):
    """A spectator of Deckmocracy sees no objective, so a player's forecasts are measured too."""
    if "deckmocracy" in names:
        print("From the view of seat 0:")
        forecasts(["deckmocracy"], seat=0)


def main():
    parts = {"calls": calls, "forecasts": forecasts, "hands": forecasts_with_a_hand}
    names = [each for each in sys.argv[1:] if each in GAMES] or list(GAMES)
    for part in [each for each in sys.argv[1:] if each in parts] or parts:
        parts[part](names)


if __name__ == "__main__":
    main()
