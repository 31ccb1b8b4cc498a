"""Moves and views as numbers, for the adapters."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from civicgames.core.features import joined, many_hot, one_hot, scaled, seat_features
from civicgames.ontheboard.actions import Action
from civicgames.ontheboard.cards import PORTFOLIOS, Pack
from civicgames.ontheboard.events import LawDefeated, LawEnacted
from civicgames.ontheboard.index import Index
from civicgames.ontheboard.options import AGENDA_SIZE, COUNCIL_CHOICES, MARKERS, MEPS, Rules
from civicgames.ontheboard.state import POWERS, Phase
from civicgames.ontheboard.view import View


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """The steps of set-up, a submit and a trash for each law, Soft Power, a pass, yes and no."""
    moves = Index.of(pack).moves[seat]
    return (
        *chain.from_iterable(moves.allocate.values()),
        *moves.splits,
        *moves.rank.values(),
        *(move for law in pack.ids("laws") for move in (moves.submit[law], moves.trash[law])),
        *moves.soft_power_or_not,
        *moves.votes,
    )


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """Everyone's set-up; then for each law any passes, a submit, Soft Power and all the votes."""
    passes = min(players, AGENDA_SIZE) if rules.may_pass else 0
    setup = players * (len(pack.parties) + 1 + PORTFOLIOS)
    return setup + len(pack.laws) * (passes + 2 + players)


def features(view: View) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by law, and columns in the pack's order."""
    pack, seats, debate, last = view.pack, range(view.players), view.debate, view.last_vote
    parties, laws, charters = pack.ids("parties"), pack.ids("laws"), pack.ids("charters")
    goals = [[goal.points for goal in each.supports + each.opposes] for each in pack.charters]
    most_points, house = max(chain(*goals), default=1), MEPS * view.players
    agenda = {proposal.law: proposal for proposal in view.agenda}
    in_favour = {law: each.parliament.yes for law, each in agenda.items() if each.parliament}
    history = view.recall.history if view.recall else ()
    paid = {e.law: e.charter_points for e in history if isinstance(e, LawEnacted | LawDefeated)}

    def padded(counts: Sequence[int]) -> list[int]:
        return [*counts, *[0] * (len(parties) - len(counts))]

    def places(ranked: Sequence[str]) -> list[float]:
        value = {portfolio: PORTFOLIOS - place for place, portfolio in enumerate(ranked)}
        return scaled([value.get(each.id, 0) for each in pack.portfolios], PORTFOLIOS)

    def by_row(items: Sequence[object], rows: int, universe: Sequence[object]) -> list[float]:
        return joined(one_hot(item, universe) for item, _ in zip_longest(items, range(rows)))

    found = seat_features(view) | {
        "phase": one_hot(view.phase, Phase),
        "charter": one_hot(view.charter, charters),
        "parties_done": scaled(map(len, view.meps), len(parties)),
        "meps": joined(scaled(padded(meps), MEPS) for meps in view.meps),
        "priorities": joined(map(places, view.priorities)),
        "powers": by_row(view.powers, view.players, POWERS),
        "revealed_powers": many_hot(view.revealed_powers, seats),
        "parliament": scaled(padded(view.parliament), house),
        "commission": by_row(view.commission, PORTFOLIOS, seats),
        "agenda": many_hot(agenda, laws),
        "submittable": many_hot([law for law in agenda if agenda[law].submitter is not None], laws),
        "in_favour": scaled([in_favour.get(law, 0) for law in laws], house),
        "council_supports": many_hot([law for law in agenda if agenda[law].council_supports], laws),
        "draw_pile": scaled([view.draw_pile], len(laws)),
        "debate": one_hot(debate and debate.law, laws),
        "proposer": one_hot(debate and debate.proposer, seats),
        "debate_in_favour": scaled([debate.parliament.yes if debate else 0], house * MARKERS),
        "committed": many_hot(view.committed, seats),
        "vote": one_hot(view.vote, COUNCIL_CHOICES),
        "last_vote_law": one_hot(last and last.law, laws),
        "last_vote": by_row(last.votes if last else (), view.players, COUNCIL_CHOICES),
        "acquis": many_hot(view.acquis, laws),
        "defeated": many_hot(view.defeated, laws),
        "scores": scaled(view.scores, max(map(sum, goals)) + len(laws)),
        "recalled_charter_points": joined(
            scaled(paid.get(law, [0] * view.players), most_points) for law in laws
        ),
        "revealed_charters": by_row(view.revealed_charters or (), view.players, charters),
    }
    if view.rules.may_pass:
        found["passed"] = many_hot(view.passed, seats)
    return found
