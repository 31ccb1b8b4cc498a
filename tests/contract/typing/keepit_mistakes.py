"""Mistakes that a maintainer could make. mypy must report each marked line, and no other."""

from attrs import evolve

from civicgames.keepit import Bill, State, effects
from civicgames.keepit.laws.settings import listed_in, sets
from civicgames.keepit.play import lawmaking, make


class Untyped(effects.TwoThirds):
    _SETS = {"leader_vote": "no"}  # noqa: RUF012  # error


sets(leader_votes=False)
sets(leader_vote=False)  # error
sets(leader_votes="no")  # error
listed_in("table_law")  # error
evolve(Bill(card="a", owner=0), picked=True)
evolve(Bill(card="a", owner=0), pickd="x")  # error
make.TermEnded(seat=0, law=None)
make.TermEnded(seat="a", law=None)  # error
make.VoteCalled(moton=None)  # error


def change(state: State) -> None:
    state.president = 1  # error
    state.schedule(())  # error
    lawmaking.enact(state)  # error
