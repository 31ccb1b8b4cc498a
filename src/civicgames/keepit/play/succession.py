"""Who is President next: another term, else a named or elected successor, else the next seat."""

from civicgames.core.base.values import replaced
from civicgames.core.sealed import Sealed
from civicgames.core.turns import next_seat
from civicgames.core.votes import elect
from civicgames.keepit import agenda, derived
from civicgames.keepit.actions import Elect, NameSuccessor
from civicgames.keepit.events import (
    ElectionCalled,
    ElectionCounted,
    PassedOver,
    SuccessorNamed,
)
from civicgames.keepit.laws.clause_values import Succession
from civicgames.keepit.laws.constitution import law_behind
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import make
from civicgames.keepit.state import NextState, Phase, Position


def inaugurate(state: NextState, seat: int, law: str | None = None) -> None:
    """Begin a seat's term as President. `law` is the law that chose this seat, if one did."""
    state.terms_in_a_row = state.terms_in_a_row + 1 if seat == state.president else 1
    state.terms_served = replaced(state.terms_served, seat, state.terms_served[seat] + 1)
    state.president, state.term = seat, state.term + 1
    state.history, state.recent = state.history.add(state.recent), ()
    state.actions_taken = state.powers_used = ()
    state.passed_this_term = state.president_removed = False
    state.agenda = agenda.A_TERM
    state.announce(make.TermBegan(seat=seat, term=state.term, law=law))


def find_successor(state: NextState) -> None:
    """A President who was skipped or impeached earns no further term and names nobody."""
    constitution, seat, players = state.constitution, state.president, state.setup.players
    earned = constitution.another_term and state.passed_this_term and not state.president_removed
    if earned and _succeeds(state, seat, law_behind(constitution, "another_term")):
        return
    if constitution.succession is Succession.ELECTED:
        state.announce(ElectionCalled(law=law_behind(constitution, "succession")))
        state.ask_sealed(
            Phase.ELECTION, Sealed.among(range(players), players), derived.ways_to_elect(players)
        )
    elif constitution.succession is Succession.NAMED and not state.president_removed:
        heirs = [NameSuccessor(seat, other) for other in range(players) if other != seat]
        state.ask(Phase.NAMING, seat, tuple(heirs))
    else:
        _rotate(state)


def name_successor(state: NextState, action: NameSuccessor) -> None:
    """The named player succeeds, if eligible."""
    law = law_behind(state.constitution, "succession")
    state.announce(SuccessorNamed(seat=action.seat, successor=action.successor, law=law))
    if not _succeeds(state, action.successor, law):
        _rotate(state)


def cast_ballot(state: NextState, action: Elect) -> None:
    """Vote in the election. Its winner succeeds, if there is one and they are eligible."""
    state.seal(action)
    state.announce(make.VoteCast(seat=action.seat, choice=None))
    if state.waiting:
        return
    cast = [each for each in state.reveal() if isinstance(each, Elect)]
    ballots = tuple([each.candidate for each in cast])
    winner = elect(ballots, state.constitution.election)
    state.record(tuple(cast))
    state.announce(ElectionCounted(ballots=ballots, winner=winner))
    if winner is None or not _succeeds(state, winner, law_behind(state.constitution, "succession")):
        _rotate(state)


def _rotate(state: NextState) -> None:
    """Normal succession: the next eligible seat round the table."""
    direction, law = 1, None
    if state.constitution.succession is Succession.COUNTER_CLOCKWISE:
        direction, law = -1, state.constitution.source("succession")
    seat = next_seat(state.president, state.setup.players, direction)
    while not _succeeds(state, seat, law):
        seat = next_seat(seat, state.setup.players, direction)


def _succeeds(state: NextState, seat: int, law: str | None) -> bool:
    """Inaugurate a seat if it is eligible, and say whether it was."""
    bar = ineligible(state).get(seat)
    if bar is None:
        inaugurate(state, seat, law)
    elif bar not in state.events:
        state.announce(bar)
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
