"""A review's numbers worked out again, naively and on other samples, without the analysis."""

import math
from functools import reduce
from random import Random
from statistics import fmean, variance

from attrs import evolve


def round_began(match, step):
    """The last step up to this one at which no sealed choice was waiting for its count."""
    view = evolve(match, stopped=False).at(step).view(None)
    if view.to_act and view.phase in ("selection", "setup"):
        return 0
    is_roll_call = any(getattr(view, "choices", ()))
    return step - (0 if is_roll_call else len(getattr(view, "committed", ())))


def party(match, seat):
    parties = getattr(match.view(None), "parties", None)
    if seat is None or parties is None:
        return [seat]
    return [each for each, name in enumerate(parties) if name == parties[seat]]


def samples(match, seat, step, lines, count, paid):
    """For each sample from what a seat knew at a step, every seat's share after each line.

    With `paid`, the first line must bring the scores that it really did.
    """
    game, rng, start = match.game, Random("fresh"), round_began(match, step)
    view = evolve(match, stopped=False).at(start).view(seat, recall=True)
    own = [move for move in match.actions[start:step] if move.seat in party(match, seat)]
    found = []
    while len(found) < count:
        state, luck = game.sample_state(view, rng), rng.random()
        if paid:
            scores = game.view(reduce(game.apply, lines[0], state), None).scores
            if scores != match.at(step + len(lines[0])).view(None).scores:
                continue
        found.append([_played(game, state, [*own, *line], Random(luck)) for line in lines])
    return found


def _played(game, state, moves, rng):
    for move in moves:
        state = game.apply(state, move)
    while waiting := game.to_act(state):
        legal = game.legal_actions(state, waiting[0])
        view = game.view(state, waiting[0], recall=state.phase in game.RECALL_PHASES)
        state = game.apply(state, game.heuristic(view, legal, rng) if legal[1:] else legal[0])
    result = game.outcome(state)
    return [(it in result.winners) / len(result.winners) for it in range(len(result.scores))]


def chances(match, seat, step, side, lines=((),), count=40, paid=False):
    """For each line, a side's share in each sample."""
    found = samples(match, seat, step, lines, count, paid)
    return [
        [sum(shares[it] for it in side) for shares in line] for line in zip(*found, strict=True)
    ]


def what_if_lines(match, cast, shown, alternative):
    """The step before an open vote began, its moves as they were, and with one of them changed."""
    start = round_began(match, cast - 1)
    made = list(match.actions[start:shown])
    return start, [
        made,
        [alternative if at == cast else it for at, it in enumerate(made, start + 1)],
    ]


def is_near(claimed, values, error):
    """Whether a number with this standard error could be the mean of what these are drawn from."""
    noise = math.hypot(error, math.sqrt(variance(values) / len(values)))
    return abs(claimed - fmean(values)) <= 4 * noise + 0.1
