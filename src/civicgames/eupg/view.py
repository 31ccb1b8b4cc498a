"""What one seat may see."""

from attrs import field, frozen

from civicgames.core.base.speed import constructor, freeze
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseView, view_drafter
from civicgames.core.turns import check_viewer, clockwise
from civicgames.eupg.cards import AmendmentId, OpinionId, Pack, PartyId
from civicgames.eupg.derived import debate_so_far, final_outcome, votes_missing
from civicgames.eupg.events import Event, OpinionPlaced, PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.scoring import scores
from civicgames.eupg.state import Phase, State


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier: every placement and pass since the reveal, in order."""

    debate: tuple[OpinionPlaced | PartyPassed, ...]


@frozen(kw_only=True, repr=False)
class View(BaseView):
    """What one seat may see of the table. Teammates see the same.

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

    _DRAWING = "civicgames.eupg.tooling.drawing:draw"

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


_draft_view, _make_recall = view_drafter(View), constructor(Recall)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    seating = state.seating
    seat = check_viewer(seat, state.setup.players)
    own = None if seat is None else seating.team_of[seat]
    outcome = None if state.waiting else final_outcome(state)
    seen = _draft_view(state, seat, state.waiting, outcome)
    seen.first = seating.drawn.first
    seen.parties = seating.drawn.parties
    seen.party = own.party if own else None
    seen.needed = votes_missing(state.setup.rules, len(seating.teams), 0)
    seen.amendments = own.amendments if own and state.selections.waiting else ()
    seen.hand = state.hands[own.number] if own else ()
    seen.hand_sizes = tuple([len(state.hands[team.number]) for team in seating.team_of])
    seen.selection = state.selections.own(own.number) if own else None
    seen.parties_committed = tuple([seating.teams[it].party for it in state.selections.committed])
    seen.standings = state.standings
    seen.parties_passed = tuple([it.party for it in seating.teams if it.seats[0] in state.passed])
    seen.scores = outcome.scores if outcome else scores(state)
    seen.recall = _make_recall(debate=debate_so_far(state)) if recall else None
    return freeze(seen, View)


def seats_of(view: View) -> dict[str, list[int]]:
    """The members of each party in play. Both go clockwise from the first player."""
    members: dict[str, list[int]] = {}
    for seat in clockwise(view.first, view.players):
        members.setdefault(view.parties[seat], []).append(seat)
    return members
