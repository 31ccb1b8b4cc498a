"""What one seat may see."""

from attrs import field, frozen

from civicgames.core.bases import BaseView
from civicgames.core.quick import quick
from civicgames.core.turns import check_viewer
from civicgames.core.values import Value
from civicgames.eupg.cards import AmendmentId, OpinionId, Pack, PartyId
from civicgames.eupg.events import Event, OpinionPlaced, PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.scoring import breakdown, outcome
from civicgames.eupg.state import Phase, State, hands, passed, selection_of, standings


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every placement and pass since the reveal, in order."""

    debate: tuple[OpinionPlaced | PartyPassed, ...]


@quick
@frozen(kw_only=True, repr=False)
class View(BaseView):
    """One seat's sight of the table. Teammates see the same.

    Attributes:
        first: The first player.
        parties: The party of each seat.
        party: The viewer's.
        needed: How many parties must support an amendment, its proposer included.
        amendments: Those that the viewer's party holds, until the reveal.
        hand: The opinions that it holds. A selected one leaves the hand at the reveal.
        hand_sizes: How many opinions each seat's party holds.
        selection: What the viewer's party selected, once it has.
        parties_committed: The parties that have made their selection, clockwise from `first`.
        standings: From the reveal, each party's amendment, clockwise from `first`.
        parties_passed: Those that have passed since the last placement, clockwise from `first`.
        scores: What each seat would score if the game ended now.
        recall: What the viewer saw earlier, if that was asked for.
    """

    phase: Phase
    rules: Rules
    pack: Pack
    first: int
    parties: tuple[PartyId, ...]
    party: PartyId | None
    needed: int
    amendments: tuple[AmendmentId, ...]
    hand: tuple[OpinionId, ...]
    hand_sizes: tuple[int, ...]
    selection: Placement | None
    parties_committed: tuple[PartyId, ...]
    standings: tuple[Standing, ...]
    parties_passed: tuple[PartyId, ...]
    scores: tuple[int, ...]
    recall: Recall | None
    events: tuple[Event, ...] = field(eq=False)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    setup, seating = state.setup, state.seating
    seat = check_viewer(seat, setup.players)
    teams, parties = seating.teams, seating.drawn.parties
    own = None if seat is None else seating.numbers[seat]
    table, selection = standings(state), selection_of(state, own)
    held, lines = hands(state, table), breakdown(table, parties)
    return View(
        seat=seat,
        players=setup.players,
        to_act=state.waiting,
        outcome=outcome(state),
        phase=state.phase,
        rules=setup.rules,
        pack=setup.pack,
        first=seating.drawn.first,
        parties=parties,
        party=None if own is None else teams[own].party,
        needed=seating.needed,
        amendments=() if own is None or table else teams[own].amendments,
        hand=() if own is None else held[own],
        hand_sizes=tuple([len(held[party]) for party in seating.numbers]),
        selection=selection.placement if selection else None,
        parties_committed=tuple([teams[party].party for party in state.sealed.committed]),
        standings=table,
        parties_passed=tuple([teams[party].party for party in passed(state)]),
        scores=tuple([sum([line.points for line in each]) if each else 0 for each in lines]),
        recall=Recall(debate=tuple(state.debate)) if recall else None,
        events=state.events,
    )


def seats_of(view: View) -> dict[str, list[int]]:
    """The members of each party in play. Both go clockwise from the first player."""
    members: dict[str, list[int]] = {}
    for seat in (*range(view.first, view.players), *range(view.first)):
        members.setdefault(view.parties[seat], []).append(seat)
    return members
