"""What the votes show: who decided them, who voted together, and who had power."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from civicgames.analysis.findings import Agreement, CloseVote, Influence
from civicgames.analysis.power import voting_power
from civicgames.analysis.reading import Reading
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord, recounted
from civicgames.core.votes import Choice

_SIDES = (Choice.YES, Choice.NO)


def close_votes(reading: Reading) -> Iterator[CloseVote]:
    """The open votes that one voter's other choice would have turned."""
    for vote in reading.card_votes:
        turning = {
            seat
            for voter, choice in enumerate(vote.choices)
            if choice is not None and could_turn(reading, vote, voter)
            for seat in vote.voters[voter]
        }
        if turning:
            chose = sorted(reading.own_choices(vote))
            yield CloseVote(
                vote=vote,
                deciders=tuple(it for it in chose if turning.intersection(reading.seats_of([it]))),
                when=reading.when(vote.step),
                title=reading.background(vote.card).title if vote.card else "",
            )


def agreements(reading: Reading) -> Iterator[Agreement]:
    """How often each pair took the same side, in open votes of every kind."""
    votes = [_sides_taken(reading, vote) for vote in reading.seen.votes]
    for one, other in combinations(range(len(reading.contenders)), 2):
        if both := [each for each in votes if one in each and other in each]:
            alike = sum(each[one] == each[other] for each in both)
            yield Agreement(contenders=(one, other), alike=alike, votes=len(both))


def influences(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Influence]:
    """Each contender's power beside its success; nothing if no card was voted on."""
    game, votes = reading.seen.game, reading.card_votes
    if not votes:
        return
    powers = [
        (reading.period(vote.step), voting_power(game, reading.seen.views[vote.step - 1]))
        for vote in (votes if Toolkit.of(game).electorate else ())
    ]
    taken = [(_sides_taken(reading, vote), vote.passed) for vote in votes]
    for number, contender in enumerate(reading.contenders):
        seats = contender.seats
        won = [(it[number] == Choice.YES) == passed for it, passed in taken if number in it]
        held = [it for period, it in powers if reading.holder(seats[0], period) == number]
        total = sum((each[seat] for each in held for seat in seats), Fraction())
        yield Influence(
            contender=number,
            power=total / len(held) if held else None,
            votes=len(won),
            prevailed=sum(won),
            decided=sum(number in each.deciders for each in close),
            score=reading.scoreboards[-1].scores[seats[0]],
        )


def could_turn(reading: Reading, vote: VoteRecord, voter: int) -> bool:
    """Whether another choice by one voter would have changed the result of an open vote."""
    opposite = Choice.NO if vote.passed else Choice.YES
    if vote.choices[voter] == opposite:
        return False
    if reading.own.recount is None:
        return recounted(vote, voter, opposite).passed != vote.passed
    return reading.own.recount(reading.story, vote, voter, opposite) == (not vote.passed)


def _sides_taken(reading: Reading, vote: VoteRecord) -> dict[int, Choice]:
    return {number: it for number, it in reading.own_choices(vote).items() if it in _SIDES}
