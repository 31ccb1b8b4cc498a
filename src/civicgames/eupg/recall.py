"""What the debate has left on the table, kept up from one view to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from civicgames.core.base.cache import cached_fold
from civicgames.core.base.speed import evolve
from civicgames.core.base.values import replaced
from civicgames.core.decks import Cards, without
from civicgames.core.scoring import Outcome
from civicgames.eupg.events import OpinionPlaced, PartyPassed
from civicgames.eupg.placements import Standing
from civicgames.eupg.scoring import breakdown, outcome
from civicgames.eupg.stances import Side
from civicgames.eupg.state import State, hands, make_placement, standings


class Table(NamedTuple):
    """What all the views of one state draw on. `hands` are by party, and `scores` by seat."""

    standings: tuple[Standing, ...]
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    outcome: Outcome | None


def table_of(state: State, debate: tuple[OpinionPlaced | PartyPassed, ...]) -> Table:
    """The table of a state, whose debate this is."""

    def extend(table: Table | None, news: Sequence[object]) -> Table:
        if table is None:
            laid = standings(state)
            return Table(laid, tuple(hands(state, laid)), _scores(state, laid), outcome(state))
        for event in news:
            if isinstance(event, OpinionPlaced):
                table = _with(table, event, state)
        return table if state.waiting else table._replace(outcome=table.outcome or outcome(state))

    return cached_fold(state.setup, "table", (state.selections, *debate), extend)


def _with(table: Table, event: OpinionPlaced, state: State) -> Table:
    """The table once an opinion has gone from a hand to an amendment."""
    place = [each.amendment for each in table.standings].index(event.amendment)
    old, team = table.standings[place], state.seating.team_of[event.seats[0]].number
    placement = make_placement(event.party, event.amendment, event.opinion, event.side)
    if event.side is Side.SUPPORT:
        new = evolve(old, support=(*old.support, placement), missing=event.missing)
    else:
        new = evolve(old, opposition=(*old.opposition, placement))
    laid = replaced(table.standings, place, new)
    held = replaced(table.hands, team, without(table.hands[team], event.opinion))
    return Table(laid, held, table.scores if new.missing else _scores(state, laid), None)


def _scores(state: State, laid: tuple[Standing, ...]) -> tuple[int, ...]:
    points = breakdown(laid, state.seating.drawn.parties)
    return tuple([sum([line.points for line in lines]) for lines in points])
