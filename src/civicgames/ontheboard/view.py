"""What one seat may see."""

from typing import TypeVar

from attrs import field, frozen

from civicgames.core.base.cache import cached_items
from civicgames.core.base.speed import constructor, freeze
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseView, view_drafter
from civicgames.core.turns import check_viewer
from civicgames.core.votes import Choice
from civicgames.ontheboard import derived
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.cards import CharterId, LawId, Pack, PortfolioId
from civicgames.ontheboard.events import CouncilVoted, Event
from civicgames.ontheboard.options import Rules
from civicgames.ontheboard.state import Debate, Phase, PowerSplit, State

T = TypeVar("T")


@frozen(kw_only=True)
class Recall(Value):
    """What a seat saw earlier.

    Attributes:
        laws: Every law that has been face up, in the order they came.
        history: Every event but `SetupFinished` and `VoteCast`, whose order means nothing.
    """

    laws: tuple[LawId, ...]
    history: tuple[Event, ...]


@frozen(kw_only=True, repr=False)
class View(BaseView):
    """What one seat, or a spectator, can see of the table.

    Attributes:
        charter: The viewer's own.
        meps: By seat, then by party in the pack's order. During set-up the viewer has its own,
            as far as it has chosen, and the others are empty.
        priorities: Each seat's Priority List, from the top; during set-up, like `meps`.
        powers: By seat: the viewer's own split and those that have been used, otherwise `None`.
        revealed_powers: The seats whose split everyone knows.
        parliament: The MEPs of each party, in the pack's order. Empty during set-up.
        commission: The holder of each portfolio, in the pack's order. Empty during set-up.
        agenda: The face-up laws. A submitted one keeps its place until it is decided.
        draw_pile: How many laws are face down.
        passed: Under `may_pass`, the seats that have passed their turn since a law was last
            submitted or trashed, in order. None of them may pass again.
        debate: The law before the Parliament or the Council.
        committed: The seats that have cast their sealed vote on it.
        vote: The viewer's own.
        last_vote: The Council's latest finished vote.
        acquis: The enacted laws, oldest first.
        defeated: Those that were trashed or voted down, oldest first.
        scores: The Points Track, by seat.
        revealed_charters: Every seat's charter, once the game is over.
        recall: What the viewer saw earlier, if that was asked for.
    """

    _DRAWING = "civicgames.ontheboard.tooling.drawing:draw"

    phase: Phase
    rules: Rules
    pack: Pack
    charter: CharterId | None
    meps: tuple[tuple[int, ...], ...]
    priorities: tuple[tuple[PortfolioId, ...], ...]
    powers: tuple[PowerSplit | None, ...]
    revealed_powers: tuple[int, ...]
    parliament: tuple[int, ...]
    commission: tuple[int, ...]
    agenda: tuple[Proposal, ...]
    draw_pile: int
    passed: tuple[int, ...] = ()
    debate: Debate | None
    committed: tuple[int, ...]
    vote: Choice | None
    last_vote: CouncilVoted | None
    acquis: tuple[LawId, ...]
    defeated: tuple[LawId, ...]
    scores: tuple[int, ...]
    revealed_charters: tuple[CharterId, ...] | None
    recall: Recall | None
    events: tuple[Event, ...] = field(eq=False)


_draft_view, _make_recall = view_drafter(View), constructor(Recall)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    seat = check_viewer(seat, state.setup.players)
    ballot = state.ballot
    result = None if state.waiting else derived.final_outcome(state)
    seen = _draft_view(state, seat, state.waiting, result)
    seen.charter = None if seat is None else state.charters[seat]
    if state.commission:
        seen.meps, seen.priorities = state.meps, state.priorities
    else:  # Others' choices are behind their covers until the institutions are formed.
        seen.meps, seen.priorities = _own(state.meps, seat), _own(state.priorities, seat)
    seen.powers = _known_powers(state, seat)
    seen.revealed_powers = state.revealed_powers
    seen.parliament = state.parliament
    seen.commission = state.commission
    seen.agenda = derived.proposals(state)
    seen.draw_pile = len(state.stack)
    seen.passed = state.passed
    seen.debate = state.debate
    seen.committed = ballot.committed if ballot else ()
    seen.vote = ballot.own(seat) if ballot else None
    seen.last_vote = state.last_vote
    seen.acquis = state.acquis
    seen.defeated = state.defeated
    seen.scores = state.scores
    seen.revealed_charters = state.charters if result else None
    seen.recall = _recall(state) if recall else None
    return freeze(seen, View)


def _own(choices: tuple[tuple[T, ...], ...], seat: int | None) -> tuple[tuple[T, ...], ...]:
    known: list[tuple[T, ...]] = [()] * len(choices)
    if seat is not None:
        known[seat] = choices[seat]
    return tuple(known)


def _known_powers(state: State, seat: int | None) -> tuple[PowerSplit | None, ...]:
    if len(state.revealed_powers) == len(state.powers):
        return state.powers
    known: list[PowerSplit | None] = [None] * len(state.powers)
    for owner in state.revealed_powers:
        known[owner] = state.powers[owner]
    if seat is not None:
        known[seat] = state.powers[seat]
    return tuple(known)


def _recall(state: State) -> Recall:
    laws = state.setup.deal["laws"]
    history = cached_items(state.setup, state.history)
    return _make_recall(laws=laws[: len(laws) - len(state.stack)], history=history)
