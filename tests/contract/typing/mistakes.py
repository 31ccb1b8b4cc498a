"""Mistakes that a maintainer might make, which a test plants in a copy of the source.

Each is marked with the error that mypy must report. The unmarked lines are right, and must
pass. So if a name here changes, the test fails rather than reporting a mistake for the wrong cause.
"""

from civicgames.core.base.speed import evolve
from civicgames.deckmocracy import state as deckmocracy
from civicgames.eupg import state as eupg
from civicgames.keepit import state as keepit
from civicgames.keepit.business import Bill
from civicgames.keepit.effects import SimpleMajority
from civicgames.keepit.laws.settings import sets
from civicgames.keepit.play import make
from civicgames.ontheboard import events
from civicgames.ontheboard import state as ontheboard


def in_deckmocracy(state: deckmocracy.State) -> None:
    trick = state.trick
    deckmocracy.trick_won(seat=0, card="a", leader=0, cards=trick)
    deckmocracy.trick_won(seat=0, card="a", leader=0, cards="a")  # error: arg-type
    deckmocracy.trick_won(seat=0, card="a", cards=trick)  # error: call-arg
    deckmocracy.trick_won(0, "a", 0, trick)  # error: call-arg

    evolve(state, tricks=state.tricks, won=state.won)
    evolve(state, trics=state.tricks, won=state.won)  # error: call-arg


def in_eupg(state: eupg.State) -> None:
    evolve(state, passed=(0,))
    evolve(state, pased=(0,))  # error: call-arg
    evolve(state, passed=0)  # error: arg-type
    state.passed = (0,)  # error: misc

    eupg.make_standing("a", "b", (), (), 1)
    eupg.make_standing("a", "b", 1, (), ())  # error: arg-type


def in_keepit(state: keepit.State, draft: keepit.NextState, bill: Bill) -> None:
    evolve(bill, picked=True)
    evolve(bill, pickd=True)  # error: call-arg
    evolve(bill, picked="x")  # error: arg-type

    make.Bill(card="a", owner=0)
    make.Bill(card="a", ownr=0)  # error: call-arg

    sets(leader_votes=False)
    sets(leader_vote=False)  # error: call-arg
    sets(leader_votes="no")  # error: arg-type

    draft.president = 1
    draft.presidnet = 1  # error: attr-defined
    state.president = 1  # error: misc


class RightEffect(SimpleMajority):
    _SETS = sets(leader_votes=False)


class WrongEffect(SimpleMajority):
    _SETS = {"leader_vote": "no"}  # noqa: RUF012  # error: assignment


def in_ontheboard(state: ontheboard.State, draft: ontheboard.NextState) -> None:
    charter, seat = (1, 0), (0, 2)
    events.law_enacted(law="a", charter_points=charter, commissioner_points=seat)
    events.law_enacted("a", seat, charter)  # error: call-arg

    draft.acquis += ("a",)
    draft.aquis += ("a",)  # error: attr-defined
    state.acquis += ("a",)  # error: misc

    draft.phase = ontheboard.Phase.COUNCIL
    draft.phase = "council"  # error: assignment
