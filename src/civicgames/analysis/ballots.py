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
        seats = [
            seat
            for voter, choice in enumerate(vote.choices)
            if choice is not None and _could_turn(reading, vote, voter)
            for seat in vote.voters[voter]
        ]
        if seats:
            yield CloseVote(
                vote=vote,
                deciders=reading.contenders_of(seats),
                when=reading.when(vote.step),
                title=reading.background(vote.card).title if vote.card else "",
            )


def agreements(reading: Reading) -> Iterator[Agreement]:
    """How often each pair took the same side, in open votes of every kind."""
    choices = [_choices(reading.seen.votes, each.seats[0]) for each in reading.contenders]
    for one, other in combinations(range(len(choices)), 2):
        pairs = zip(choices[one], choices[other], strict=True)
        both = [(mine, theirs) for mine, theirs in pairs if mine in _SIDES and theirs in _SIDES]
        if both:
            alike = sum(mine == theirs for mine, theirs in both)
            yield Agreement(contenders=(one, other), alike=alike, votes=len(both))


def influences(reading: Reading, close: Sequence[CloseVote]) -> Iterator[Influence]:
    """Each contender's power beside its success; nothing if no card was voted on."""
    game, votes = reading.seen.game, reading.card_votes
    if not votes:
        return
    before_counts = [reading.seen.views[vote.step - 1] for vote in votes]
    shares = [voting_power(game, view) for view in before_counts if Toolkit.of(game).electorate]
    for number, contender in enumerate(reading.contenders):
        cast = zip(_choices(votes, contender.seats[0]), votes, strict=True)
        won = [(choice == Choice.YES) == vote.passed for choice, vote in cast if choice in _SIDES]
        total = sum((each[seat] for each in shares for seat in contender.seats), Fraction())
        yield Influence(
            contender=number,
            power=total / len(shares) if shares else None,
            votes=len(won),
            prevailed=sum(won),
            decided=sum(number in each.deciders for each in close),
            score=reading.seen.outcome.scores[contender.seats[0]],
        )


def _could_turn(reading: Reading, vote: VoteRecord, voter: int) -> bool:
    opposite = Choice.NO if vote.passed else Choice.YES
    if vote.choices[voter] == opposite:
        return False
    if reading.own.recount is None:
        return recounted(vote, voter, opposite).passed != vote.passed
    return reading.own.recount(reading.story, vote, voter, opposite) == (not vote.passed)


def _choices(votes: Sequence[VoteRecord], seat: int) -> list[Choice | None]:
    return [vote.choice_of(seat) for vote in votes]
