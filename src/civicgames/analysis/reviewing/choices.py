"""What a seat's own decisions cost or gained it, and what hung on the open votes."""

from collections.abc import Collection, Iterator
from functools import reduce
from typing import Final, Literal

from civicgames.analysis.ballots import close_votes
from civicgames.analysis.estimates import Decision, WhatIf, choice_in
from civicgames.analysis.reading import Reading
from civicgames.analysis.reviewing.positions import Positions
from civicgames.analysis.reviewing.sampling import Sampler, rounded
from civicgames.analysis.reviewing.trials import Trial, race
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.votes import Choice
from civicgames.talk.pledging import is_vote

_MOST_DECISIONS, _MOST_WHAT_IFS = 5, 3
_SMALLEST_WHAT_IF: Final = 0.08


def decisions(
    reading: Reading, positions: Positions, sampler: Sampler, budget: int, own: Collection[int]
) -> tuple[tuple[Decision, ...], int]:
    """The weightiest of the moves at a player's `own` steps, and how many were examined."""
    if not own:
        return (), 0
    side = reading.seats_of(reading.contenders_of(positions.party))
    trials = []
    for step in own:
        move = positions.move(step)
        if others := [each for each in positions.choices(step) if each != move]:
            trials.append(Trial(step, positions.at(step - 1), (move,), 0, others, [side], True))
    finalists, examined = race(trials, sampler, budget, _MOST_DECISIONS)
    return tuple(_decision(each, examined) for each in finalists), examined


def _decision(trial: Trial, examined: int) -> Decision:
    (action,), (alternative, side, chance, gain) = trial.line, trial.results()[0]
    verdict: Literal["mistake", "good"] = "mistake" if gain.mean > 0 else "good"
    return Decision(
        step=trial.step,
        seats=side,
        action=action,
        alternative=alternative,
        best=alternative if gain.mean > 0 else action,
        chance=rounded(chance),
        loss=rounded(gain.mean),
        error=rounded(gain.error),
        verdict=verdict if gain.is_beyond_noise(examined) else None,
    )


def what_ifs(
    reading: Reading, positions: Positions, sampler: Sampler, budget: int
) -> Iterator[WhatIf]:
    """The open votes that one player could have turned, and on which the most hung."""
    about: dict[int, tuple[VoteRecord, int, Trial]] = {}
    for close in close_votes(reading):
        vote, deciders = close.vote, reading.seats_of(close.deciders)
        cast = zip(vote.voters, reading.seen.cast_at[vote], strict=True)
        voters = [
            (step, at) for at, (seats, step) in enumerate(cast) if step and seats[0] in deciders
        ]
        for step, voter in sorted(voters)[-1:]:
            trial = _other_votes(reading, positions, sampler, vote, step)
            if trial.alternatives:
                about.setdefault(step, (vote, voter, trial))
    trials = [trial for _, _, trial in about.values()]
    finalists, examined = race(trials, sampler, budget, _MOST_WHAT_IFS)
    for trial in finalists:
        (vote, voter, _), (alternative, side, chance, gain) = about[trial.step], trial.results()[0]
        if abs(gain.mean) >= _SMALLEST_WHAT_IF and gain.is_beyond_noise(examined):
            yield WhatIf(
                step=trial.step + len(trial.line) - 1 - trial.place,
                seats=vote.voters[voter],
                cast=trial.step,
                card=vote.card if choice_in(alternative) else None,
                alternative=alternative,
                affected=side,
                chance=rounded(chance),
                otherwise=rounded(chance + gain.mean),
                error=rounded(gain.error),
            )


def _other_votes(
    reading: Reading, positions: Positions, sampler: Sampler, vote: VoteRecord, step: int
) -> Trial:
    """A voter's move against its others. The votes that were sealed with it stay as they were.

    Its others are found in a sampled state, since the real ones could show its hand.
    """
    game, (position, steps) = sampler.game, positions.around(step)
    line, place = tuple(map(positions.move, steps)), steps.index(step)
    others = []
    voters = [each.seat for each in line if vote.choice_of(each.seat)]
    is_whole_ballot = steps[-1] == vote.step and len(set(voters)) == len(line)
    if len(line) == 1 or is_whole_ballot:
        state = reduce(game.apply, line[:place], sampler.state(position))
        moves = game.legal_actions(state, line[place].seat)
        others = [each for each in moves if each != line[place] and is_vote(game, each)]
    opposite = [it for it in others if choice_in(it) is (Choice.NO if vote.passed else Choice.YES)]
    sides = [each.seats for each in reading.sides]
    return Trial(step, position, line, place, opposite or others, sides, False)
