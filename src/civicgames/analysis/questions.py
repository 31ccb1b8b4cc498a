"""What to ask the group about. Each fact is something that happened in this game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Final

from civicgames.analysis.facts import (
    Allies,
    BrokenPromise,
    EarlyStop,
    MostPower,
    NarrowVote,
    OwnSentence,
    PromisesHeld,
)
from civicgames.analysis.findings import Agreement, CloseVote, Influence
from civicgames.analysis.leads import lasting_lead, shared_win
from civicgames.analysis.reading import Reading
from civicgames.core.toolkit.story import Fact
from civicgames.talk import PromiseStatus

_VISIBLE_GAP: Final = Fraction(1, 100)
"""The page shows power in whole percents."""


def of_the_game(reading: Reading) -> Iterator[Fact]:
    """The best four of the game's own."""
    for own in islice(reading.own.questions(reading.story), 4):
        if not isinstance(own, Fact):
            yield OwnSentence(step=reading.last_step, text=reading.voice(own))
        elif own.step == reading.last_step or not reading.was_made_for(own):
            yield own


def on_promises(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Fact]:
    """The last promise that was broken, or the last that decided a vote."""
    if broken:
        yield max(reversed(broken), key=lambda each: each.decisive)
    elif any(each.status is PromiseStatus.KEPT for each in reading.seen.promises):
        yield PromisesHeld(step=reading.last_step)


def on_power(reading: Reading, influences: Sequence[Influence]) -> Iterator[Fact]:
    """The one contender who had visibly more voting power than any other, and kept its seats."""
    shares = {each.contender: each.power for each in influences if each.power is not None}
    top = [it for it, share in shares.items() if max(shares.values()) - share < _VISIBLE_GAP]
    if len(top) == 1:
        seats = reading.seats_of(top)
        if sum(each.seats == seats for each in reading.contenders) == 1:
            won = seats[0] in reading.seen.outcome.winners
            yield MostPower(step=reading.last_step, seats=seats, won=won)


def on_a_close_vote(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Fact]:
    """The closest vote."""
    for each in closest(close)[:1]:
        yield NarrowVote(
            step=each.vote.step,
            seats=reading.seats_of(each.deciders),
            contenders=each.deciders,
            card=each.vote.card,
            passed=each.vote.passed,
        )


def on_allies(reading: Reading, agreements: Sequence[Agreement]) -> Iterator[Fact]:
    """The pair that agreed most, if it did so in at least two votes of every three."""
    close = [each for each in agreements if each.votes >= 3 and 3 * each.alike >= 2 * each.votes]
    if close:
        pair = max(close, key=lambda each: (each.alike / each.votes, each.votes))
        yield Allies(
            step=reading.last_step,
            seats=reading.seats_of(pair.contenders),
            contenders=pair.contenders,
            alike=pair.alike,
            votes=pair.votes,
        )


def on_the_result(reading: Reading) -> Iterator[Fact]:
    """The winner's lead, or a tie between players who are known to be rivals, or the stop."""
    if result := lasting_lead(reading) or shared_win(reading):
        yield result
    elif reading.seen.stopped:
        yield EarlyStop(step=reading.last_step)


def closest(close: Sequence[CloseVote]) -> list[CloseVote]:
    """First the votes that hung on the fewest voters, then those that passed, then the latest.

    A vote that only a stand-in could have turned is left out.
    """
    theirs = (each for each in close if each.deciders)
    return sorted(theirs, key=lambda it: (len(it.deciders), not it.vote.passed, -it.vote.step))
