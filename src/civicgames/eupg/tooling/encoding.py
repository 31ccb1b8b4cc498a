"""Moves and views as numbers, for the adapters."""

from civicgames.core.base.cache import cached_per_owner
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
from civicgames.eupg.derived import moves_on
from civicgames.eupg.events import OpinionPlaced, PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.scoring import FOR_PROPOSING, FOR_SUPPORTING
from civicgames.eupg.state import Phase
from civicgames.eupg.view import View

_PHASES = Axis(Phase)
_MOST_PLACEMENTS = PARTIES * (PARTIES - 1)


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """Every connection between an opinion and an amendment, whatever the party; then `Pass`."""
    actions = [
        move
        for party in pack.ids("parties")
        for amendment in pack.ids("amendments")
        for move in moves_on(pack, seat, party, amendment)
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

    `backed` and `opposed` are by party, the rivals whose amendments it has an opinion on.
    Recall gives the order of the placements and every pass. `version` pins the layout.
    """
    return as_lists(_rows, view, version)


@cached_per_owner
def _axes(pack: Pack) -> tuple[Axis, Axis, Axis]:
    """The pack's parties, amendments and opinions."""
    return Axis(pack.ids("parties")), Axis(pack.ids("amendments")), Axis(pack.ids("opinions"))


@rows_behind(features)
def _rows(view: View, notebook: Notebook) -> Rows:
    seats, selection = numbered(view.players), view.selection
    parties, amendments, opinions = _axes(view.pack)
    missing, proposed = [view.needed] * PARTIES, amendments.grid(1)
    support, opposition = opinions.grid(PARTIES), opinions.grid(PARTIES)
    backed, opposed = parties.grid(PARTIES), parties.grid(PARTIES)
    width = len(opinions.places)
    for standing in view.standings:
        line = parties.places[standing.proposer]
        missing[line] = standing.missing
        proposed[amendments.places[standing.amendment]] = 1.0
        for each in standing.support:
            support[line * width + opinions.places[each.opinion]] = 1.0
            if each.party != standing.proposer:
                backed[parties.places[each.party] * PARTIES + line] = 1.0
        for each in standing.opposition:
            opposition[line * width + opinions.places[each.opinion]] = 1.0
            opposed[parties.places[each.party] * PARTIES + line] = 1.0
    debate = notebook.notes(_Debate, view, view.recall.debate if view.recall else ())
    return {
        "seat": seats.one_hot(view.seat),
        "to_act": seats.cached_many_hot(view.to_act),
        "phase": _PHASES.one_hot(view.phase),
        "first": seats.one_hot(view.first),
        "next": seats.cached_many_hot(view.to_act[:1]),
        "parties": parties.cached_lines(view.parties),
        "party": parties.one_hot(view.party),
        "amendments": amendments.cached_many_hot(view.amendments),
        "hand": opinions.cached_many_hot(view.hand),
        "hand_sizes": scaled(view.hand_sizes, width),
        "selected_amendment": amendments.one_hot(selection and selection.amendment),
        "selected_opinion": opinions.one_hot(selection and selection.opinion),
        "committed": parties.cached_many_hot(view.parties_committed),
        "proposed": proposed,
        "support": support,
        "opposition": opposition,
        "missing": scaled(tuple(missing), view.needed),
        "passed": parties.cached_many_hot(view.parties_passed),
        **debate.rows,
        "backed": backed,
        "opposed": opposed,
    }


class _Debate:
    """When each opinion was placed, and after how many placements each party passed."""

    def __init__(self, view: View) -> None:
        self._parties, _, self._opinions = _axes(view.pack)
        self._placed = 0
        self.rows = {
            "placed_at": self._opinions.grid(1),
            "passed_at": self._parties.grid(_MOST_PLACEMENTS),
        }

    def read(self, event: OpinionPlaced | PartyPassed) -> None:
        if isinstance(event, PartyPassed):
            self._parties.mark(self.rows["passed_at"], self._placed, event.party)
        else:
            self._placed += 1
            when = self._placed / _MOST_PLACEMENTS
            self._opinions.mark(self.rows["placed_at"], 0, event.opinion, when)
