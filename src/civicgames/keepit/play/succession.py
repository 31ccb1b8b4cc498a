"""Who is President next: another term, else a named or elected successor, else the next seat."""

from typing import Final

from civicgames.core.base.values import replaced
from civicgames.core.sealed import Sealed
from civicgames.core.turns import next_seat
from civicgames.core.votes import elect
from civicgames.keepit.actions import Elect, NameSuccessor
from civicgames.keepit.events import (
    ElectionCalled,
    ElectionCounted,
    PassedOver,
    SuccessorNamed,
)
from civicgames.keepit.laws.constitution import Succession, law_behind
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import make
from civicgames.keepit.state import Agenda, Draft, Moves, Phase, Position

_A_TERM: Final[Agenda] = (
    "begin-term",
    ("window-at-start", ("act", ("end-term", ("succession", None)))),
)


def inaugurate(draft: Draft, seat: int, law: str | None = None) -> None:
    """Give a seat the next term, by the word of `law` if one decided it."""
    draft.terms_in_a_row = draft.terms_in_a_row + 1 if seat == draft.president else 1
    draft.terms_served = replaced(draft.terms_served, seat, draft.terms_served[seat] + 1)
    draft.president, draft.term = seat, draft.term + 1
    draft.history, draft.recent = draft.history.add(draft.recent), ()
    draft.actions_taken = draft.powers_used = ()
    draft.passed_this_term = draft.president_removed = False
    draft.agenda = _A_TERM
    draft.tell(make.TermBegan(seat=seat, term=draft.term, law=law))


def find_successor(draft: Draft) -> None:
    """A President who was skipped or impeached earns no further term and names nobody."""
    constitution, seat, players = draft.constitution, draft.president, draft.setup.players
    earned = constitution.another_term and draft.passed_this_term and not draft.president_removed
    if earned and _succeeds(draft, seat, law_behind(constitution, "another_term")):
        return
    if constitution.succession is Succession.ELECTED:
        draft.tell(ElectionCalled(law=law_behind(constitution, "succession")))
        draft.ask_sealed(
            Phase.ELECTION, Sealed.among(range(players), players), _ways_to_elect(players)
        )
    elif constitution.succession is Succession.NAMED and not draft.president_removed:
        heirs = [NameSuccessor(seat, other) for other in range(players) if other != seat]
        draft.ask(Phase.NAMING, seat, tuple(heirs))
    else:
        _rotate(draft)


def name_successor(draft: Draft, action: NameSuccessor) -> None:
    """The named player succeeds, if eligible."""
    law = law_behind(draft.constitution, "succession")
    draft.tell(SuccessorNamed(seat=action.seat, successor=action.successor, law=law))
    if not _succeeds(draft, action.successor, law):
        _rotate(draft)


@make.reused
def _ways_to_elect(players: int) -> tuple[Moves, ...]:
    seats = range(players)
    return tuple(tuple(Elect(seat, candidate) for candidate in (*seats, None)) for seat in seats)


def cast_ballot(draft: Draft, action: Elect) -> None:
    """Vote in the election. Its winner succeeds, if there is one and they are eligible."""
    draft.seal(action)
    draft.tell(make.VoteCast(seat=action.seat, choice=None))
    if draft.waiting:
        return
    cast = [each for each in draft.reveal() if isinstance(each, Elect)]
    ballots = tuple([each.candidate for each in cast])
    winner = elect(ballots, draft.constitution.election)
    draft.note(tuple(cast))
    draft.tell(ElectionCounted(ballots=ballots, winner=winner))
    if winner is None or not _succeeds(draft, winner, law_behind(draft.constitution, "succession")):
        _rotate(draft)


def _rotate(draft: Draft) -> None:
    """Normal succession: the next eligible seat round the table."""
    direction, law = 1, None
    if draft.constitution.succession is Succession.COUNTER_CLOCKWISE:
        direction, law = -1, draft.constitution.source("succession")
    seat = next_seat(draft.president, draft.setup.players, direction)
    while not _succeeds(draft, seat, law):
        seat = next_seat(seat, draft.setup.players, direction)


def _succeeds(draft: Draft, seat: int, law: str | None) -> bool:
    """Inaugurate a seat if it is eligible, and say whether it was."""
    bar = ineligible(draft).get(seat)
    if bar is None:
        inaugurate(draft, seat, law)
    elif bar not in draft.events:
        draft.tell(bar)
    return bar is None


def ineligible(position: Position) -> dict[int, PassedOver]:
    """The seats that cannot be the next President, and why. If that is all of them, none."""
    constitution, bars = position.constitution, {}
    if constitution.terms_in_a_row and position.terms_in_a_row >= constitution.terms_in_a_row:
        seat, law = position.president, law_behind(constitution, "terms_in_a_row")
        bars[seat] = PassedOver(seat=seat, law=law, punished=False)
    if constitution.term_limit:
        law = law_behind(constitution, "term_limit")
        for seat, terms in enumerate(position.terms_served):
            if terms >= constitution.term_limit:
                bars[seat] = PassedOver(seat=seat, law=law, punished=False)
    for sanction in position.sanctions:
        if sanction.punishment is Punishment.NO_PRESIDENCY:
            bars[sanction.seat] = PassedOver(seat=sanction.seat, law=sanction.law, punished=True)
    return {} if len(bars) == position.setup.players else bars
