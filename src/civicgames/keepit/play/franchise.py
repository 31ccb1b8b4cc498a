"""Who votes on a card, and what each vote counts for."""

from collections.abc import Iterable, Iterator

from civicgames.core.turns import next_seat
from civicgames.keepit.business import Bill, Influence
from civicgames.keepit.laws.constitution import law_behind
from civicgames.keepit.options import Punishment
from civicgames.keepit.scoring import in_last_place, in_the_lead
from civicgames.keepit.state import Position


def influences(position: Position, bill: Bill) -> tuple[Influence, ...]:
    """The franchise first, and then the weights of those who are left, which multiply."""
    lost = disenfranchised(position, bill)
    found = list(lost.values())
    for clause, seats, times in _counting_for_more(position, bill):
        law = law_behind(position.constitution, clause)
        found += [Influence(seat=seat, times=times, law=law) for seat in seats if seat not in lost]
    return tuple(found)


def weights(influences: Iterable[Influence], players: int) -> tuple[int, ...]:
    """What each seat's vote counts for: 1, times each influence on it."""
    counts = [1] * players
    for influence in influences:
        counts[influence.seat] *= influence.times
    return tuple(counts)


def disenfranchised(position: Position, bill: Bill) -> dict[int, Influence]:
    """The seats that have no vote on a card, each with the first reason."""
    lost = {}
    for each in position.sanctions:
        if each.punishment is Punishment.NO_VOTE:
            lost[each.seat] = Influence(seat=each.seat, times=0, law=each.law, punished=True)
    for influence in bill.disqualified:
        lost.setdefault(influence.seat, influence)
    for clause, seats in _losing_the_vote(position, bill):
        law = law_behind(position.constitution, clause)
        for seat in seats:
            lost.setdefault(seat, Influence(seat=seat, times=0, law=law))
    return lost


def neighbours(position: Position) -> list[int]:
    """The seats next to the President."""
    return [next_seat(position.president, position.setup.players, step) for step in (1, -1)]


def _losing_the_vote(position: Position, bill: Bill) -> Iterator[tuple[str, Iterable[int]]]:
    """Each clause that takes votes away, and whose."""
    constitution = position.constitution
    if not constitution.president_votes:
        yield "president_votes", [position.president]
    if not constitution.leader_votes:
        yield "leader_votes", in_the_lead(position)
    if not constitution.lawless_vote:
        owners = {law.owner for law in position.laws}
        yield "lawless_vote", [s for s in range(position.setup.players) if s not in owners]
    if constitution.president_picks_voters:
        yield "president_picks_voters", bill.barred


def _counting_for_more(position: Position, bill: Bill) -> Iterator[tuple[str, Iterable[int], int]]:
    """Each clause that multiplies votes, whose, and by how much."""
    constitution = position.constitution
    if constitution.president_weight != 1:
        yield "president_weight", [position.president], constitution.president_weight
    if constitution.last_place_weight != 1:
        yield "last_place_weight", in_last_place(position), constitution.last_place_weight
    if constitution.vote_twice:
        yield "vote_twice", bill.doubled, 2
