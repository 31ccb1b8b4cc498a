"""Moves and views as numbers, for the adapters."""

from civicgames.core.perpack import PerPack
from civicgames.core.toolkit.features import (
    VERSION,
    Axis,
    Notebook,
    Rows,
    as_lists,
    numbered,
    rows_behind,
    scaled,
)
from civicgames.eupg.actions import Action, Pass
from civicgames.eupg.cards import PARTIES, Pack
from civicgames.eupg.connections import Connections
from civicgames.eupg.events import OpinionPlaced, PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.scoring import FOR_PROPOSING, FOR_SUPPORTING
from civicgames.eupg.state import Phase
from civicgames.eupg.view import View

_PHASES = Axis(Phase)
_MOST_PLACEMENTS = PARTIES * (PARTIES - 1)


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """Every connection between an opinion and an amendment, whatever the party; then `Pass`."""
    connections = Connections.of(pack)
    actions = [
        move
        for party in pack.ids("parties")
        for move in connections.moves(seat, party, pack.ids("amendments"))
    ]
    return (*actions, Pass(seat))


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """The selections; then each party places on each rival, with all the others passing first.

    A party with nothing to place is not asked, so the last placements come after fewer passes.
    """
    parties = min(players, PARTIES)
    placements = parties * (parties - 1)
    return parties + sum(min(left, parties) for left in range(1, placements + 1))


def score_bounds(players: int, rules: Rules, pack: Pack) -> tuple[int, int]:
    """At most, all amendments pass with everyone's support. None passes at a loss."""
    return 0, FOR_PROPOSING + FOR_SUPPORTING * (min(players, PARTIES) - 1)


def features(view: View, *, version: int = VERSION) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by party, and all else in the pack's order.

    Recall gives the order of the placements and every pass. `version` pins the layout.
    """
    return as_lists(_rows, view, version)


class _Axes(PerPack[Pack]):
    __slots__ = ("amendments", "opinions", "parties")

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.parties, self.opinions = Axis(pack.ids("parties")), Axis(pack.ids("opinions"))
        self.amendments = Axis(pack.ids("amendments"))


@rows_behind(features)
def _rows(view: View, notebook: Notebook) -> Rows:
    axes, seats, selection = _Axes.of(view.pack), numbered(view.players), view.selection
    parties, amendments, opinions = axes.parties, axes.amendments, axes.opinions
    support, opposition, missing = [], [], [view.needed] * PARTIES
    for standing in view.standings:
        line = parties.places[standing.proposer]
        missing[line] = standing.missing
        for each in standing.support:
            support.append((line, each.opinion))
        for each in standing.opposition:
            opposition.append((line, each.opinion))
    rows = {
        "seat": seats.one_hot(view.seat),
        "to_act": seats.many_hot(view.to_act),
        "phase": _PHASES.one_hot(view.phase),
        "first": seats.one_hot(view.first),
        "next": seats.many_hot(view.to_act[:1]),
        "parties": parties.grid(view.players, enumerate(view.parties)),
        "party": parties.one_hot(view.party),
        "amendments": amendments.many_hot(view.amendments),
        "hand": opinions.many_hot(view.hand),
        "hand_sizes": scaled(view.hand_sizes, len(opinions.places)),
        "selected_amendment": amendments.one_hot(selection and selection.amendment),
        "selected_opinion": opinions.one_hot(selection and selection.opinion),
        "committed": parties.many_hot(view.parties_committed),
        "proposed": amendments.many_hot([it.amendment for it in view.standings]),
        "support": opinions.grid(PARTIES, support),
        "opposition": opinions.grid(PARTIES, opposition),
        "missing": scaled(tuple(missing), view.needed),
        "passed": parties.many_hot(view.parties_passed),
    }
    debate = notebook.notes(_Debate, view, view.recall.debate if view.recall else ())
    return rows | debate.rows | _stands(view, parties)


class _Debate:
    """When each opinion was placed, and after how many placements each party passed."""

    def __init__(self, view: View) -> None:
        self._axes, self._placed = _Axes.of(view.pack), 0
        self.rows = {
            "placed_at": self._axes.opinions.grid(1),
            "passed_at": self._axes.parties.grid(_MOST_PLACEMENTS),
        }

    def read(self, event: OpinionPlaced | PartyPassed) -> None:
        if isinstance(event, PartyPassed):
            self._axes.parties.mark(self.rows["passed_at"], self._placed, event.party)
        else:
            self._placed += 1
            when = self._placed / _MOST_PLACEMENTS
            self._axes.opinions.mark(self.rows["placed_at"], 0, event.opinion, when)


def _stands(view: View, parties: Axis) -> Rows:
    """By party, the rivals whose amendments it supports, and those that it opposes."""
    backed, opposed = parties.grid(PARTIES), parties.grid(PARTIES)
    for standing in view.standings:
        for each in standing.support[1:]:
            parties.mark(backed, parties.places[each.party], standing.proposer)
        for each in standing.opposition:
            parties.mark(opposed, parties.places[each.party], standing.proposer)
    return {"backed": backed, "opposed": opposed}
