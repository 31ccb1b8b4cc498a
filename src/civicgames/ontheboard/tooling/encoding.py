"""Moves and views as numbers, for the adapters."""

from itertools import chain

from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.toolkit.features import (
    VERSION,
    Axis,
    Notebook,
    Row,
    Rows,
    as_lists,
    numbered,
    rows_behind,
    scaled,
)
from civicgames.ontheboard.actions import Action
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.cards import PORTFOLIOS, Pack
from civicgames.ontheboard.derived import moves_of, soft_power_moves, vote_moves
from civicgames.ontheboard.options import AGENDA_SIZE, COUNCIL_CHOICES, MARKERS, MEPS, Rules
from civicgames.ontheboard.state import POWERS, Phase
from civicgames.ontheboard.tooling.notes import History
from civicgames.ontheboard.view import View

_PHASES, _POWERS, _VOTES = Axis(Phase), Axis(POWERS), Axis(COUNCIL_CHOICES)


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """The steps of set-up, a submit and a trash for each law, Soft Power, a pass, yes and no."""
    moves = moves_of(pack, seat)
    return (
        *chain.from_iterable(moves.allocate.values()),
        *moves.splits,
        *moves.rank.values(),
        *(move for law in pack.ids("laws") for move in (moves.submit[law], moves.trash[law])),
        *soft_power_moves(seat),
        *vote_moves(seat),
    )


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """Everyone's set-up; then for each law any passes, a submit, Soft Power and all the votes."""
    passes = min(players, AGENDA_SIZE) if rules.may_pass else 0
    setup = players * (len(pack.parties) + 1 + PORTFOLIOS)
    return setup + len(pack.laws) * (passes + 2 + players)


def score_bounds(players: int, rules: Rules, pack: Pack) -> tuple[int, int]:
    """At most, all the goals of the richest charter, and a commissioner's point for each law."""
    return 0, _axes_of(pack).most_score


def features(view: View, *, version: int = VERSION) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by law, and columns in the pack's order.

    Recall gives what each seat did about each law, where it fell, and each seat's votes on each
    other's laws. `version` pins the layout.
    """
    return as_lists(_rows, view, version)


class _Axes:
    """The columns that a pack's cards take in a row, and the numbers that scale its points."""

    def __init__(self, pack: Pack) -> None:
        self.laws, self.charters = Axis(pack.ids("laws")), Axis(pack.ids("charters"))
        self.portfolios = Axis(pack.ids("portfolios"))
        goals = [[goal.points for goal in each.supports + each.opposes] for each in pack.charters]
        self.most_points = max(chain(*goals), default=1)
        self.most_score = max(map(sum, goals)) + len(pack.laws)


@cached_per_owner
def _axes_of(pack: Pack) -> _Axes:
    return _Axes(pack)


@rows_behind(features)
def _rows(view: View, notebook: Notebook) -> Rows:
    axes, players, debate, last = _axes_of(view.pack), view.players, view.debate, view.last_vote
    laws, charters, seats = axes.laws, axes.charters, numbered(players)
    parties, house = len(view.pack.parties), MEPS * players
    past = notebook.notes(_history, view, view.recall.history if view.recall else ())
    agenda, submittable, in_favour, council_supports = _agenda(view.agenda, laws, house)
    rows = {
        "seat": seats.one_hot(view.seat),
        "to_act": seats.cached_many_hot(view.to_act),
        "phase": _PHASES.one_hot(view.phase),
        "charter": charters.one_hot(view.charter),
        "parties_done": scaled(tuple(map(len, view.meps)), parties),
        "meps": _meps(view.meps, parties, MEPS),
        "priorities": _priorities(view.priorities, axes.portfolios),
        "powers": _POWERS.grid(players, enumerate(view.powers)),
        "revealed_powers": seats.cached_many_hot(view.revealed_powers),
        "parliament": _meps((view.parliament,), parties, house),
        "commission": seats.cached_lines(view.commission)
        if view.commission
        else seats.blank(PORTFOLIOS),
        "agenda": agenda,
        "submittable": submittable,
        "in_favour": in_favour,
        "council_supports": council_supports,
        "draw_pile": scaled((view.draw_pile,), len(laws.places)),
        "debate": laws.one_hot(debate and debate.law),
        "proposer": seats.one_hot(debate and debate.proposer),
        "debate_in_favour": scaled((debate.parliament.yes if debate else 0,), house * MARKERS),
        "committed": seats.cached_many_hot(view.committed),
        "vote": _VOTES.one_hot(view.vote),
        "last_vote_law": laws.one_hot(last and last.law),
        "last_vote": _VOTES.cached_lines(last.votes) if last else _VOTES.blank(players),
        "acquis": laws.cached_many_hot(view.acquis),
        "defeated": laws.cached_many_hot(view.defeated),
        "scores": scaled(view.scores, axes.most_score),
        "recalled_charter_points": past.charter_points,
        "revealed_charters": charters.cached_lines(view.revealed_charters or (None,) * players),
    }
    if view.rules.may_pass:
        rows["passed"] = seats.cached_many_hot(view.passed)
    rows |= past.rows
    return rows


def _agenda(proposals: tuple[Proposal, ...], laws: Axis, house: int) -> tuple[Row, Row, Row, Row]:
    """By law: it is face up, it may be submitted, its share of MEPs, and the Council backs it."""
    face_up = laws.grid(1)
    submittable, in_favour, backed = face_up[:], face_up[:], face_up[:]
    for each in proposals:
        place = laws.places[each.law]
        face_up[place] = 1.0
        if each.submitter is not None:
            submittable[place] = 1.0
        if each.parliament:
            in_favour[place] = each.parliament.yes / house
        if each.council_supports:
            backed[place] = 1.0
    return face_up, submittable, in_favour, backed


@cached(size=256)
def _meps(lines: tuple[tuple[int, ...], ...], parties: int, most: int) -> Row:
    """Lines of MEPs by party, with 0 for a party that a line has yet to reach."""
    return scaled(tuple([n for line in lines for n in line + (0,) * (parties - len(line))]), most)


@cached(size=256)
def _priorities(lists: tuple[tuple[str, ...], ...], portfolios: Axis) -> Row:
    """By seat, 1 for the portfolio at the top of its list, and less for each place below."""
    row = portfolios.grid(0)
    for ranked in lists:
        row += _priority_list(ranked, portfolios)
    return row


@cached(size=256)
def _priority_list(ranked: tuple[str, ...], portfolios: Axis) -> Row:
    row = portfolios.grid(1)
    for place, portfolio in enumerate(ranked):
        row[portfolios.places[portfolio]] = (PORTFOLIOS - place) / PORTFOLIOS
    return row


def _history(view: View) -> History:
    axes = _axes_of(view.pack)
    return History(view, axes.laws, axes.most_points or 1)
