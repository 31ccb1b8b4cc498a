"""What to ask the group about. Each fact is something that happened in this game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Final

from civicgames.analysis.facts import (
    Allies,
    BrokenPromise,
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
        if isinstance(own, Fact):
            yield own
        else:
            yield OwnSentence(step=reading.last_step, text=reading.voice(own))


def on_promises(reading: Reading, broken: Sequence[BrokenPromise]) -> Iterator[Fact]:
    """The last promise that was broken, or the last that decided a vote."""
    if broken:
        yield max(reversed(broken), key=lambda each: each.decisive)
    elif any(each.status is PromiseStatus.KEPT for each in reading.seen.promises):
        yield PromisesHeld(step=reading.last_step)


def on_power(reading: Reading, influences: Sequence[Influence]) -> Iterator[Fact]:
    """The one contender who had visibly more voting power than any other."""
    shares = [each.power for each in influences if each.power is not None]
    if sum(max(shares) - share < _VISIBLE_GAP for share in shares) == 1:
        seats = reading.seats_of([shares.index(max(shares))])
        won = seats[0] in reading.seen.outcome.winners
        yield MostPower(step=reading.last_step, seats=seats, won=won)


def on_a_close_vote(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Fact]:
    """The closest vote."""
    for each in closest(close)[:1]:
        vote, seats = each.vote, reading.seats_of(each.deciders)
        yield NarrowVote(step=vote.step, seats=seats, card=vote.card, passed=vote.passed)


def on_allies(reading: Reading, agreements: Sequence[Agreement]) -> Iterator[Fact]:
    """The pair that agreed most, if it did so in at least two votes of every three."""
    close = [each for each in agreements if each.votes >= 3 and 3 * each.alike >= 2 * each.votes]
    if close:
        pair = max(close, key=lambda each: (each.alike / each.votes, each.votes))
        seats = reading.seats_of(pair.contenders)
        yield Allies(step=reading.last_step, seats=seats, alike=pair.alike, votes=pair.votes)


def on_the_result(reading: Reading) -> Iterator[Fact]:
    """The winner's lead, or a tie between players who are known to be rivals."""
    if result := lasting_lead(reading) or shared_win(reading):
        yield result


def closest(close: Sequence[CloseVote]) -> list[CloseVote]:
    """First the votes that hung on the fewest voters, then those that passed, then the latest."""
    return sorted(close, key=lambda it: (len(it.deciders), not it.vote.passed, -it.vote.step))
