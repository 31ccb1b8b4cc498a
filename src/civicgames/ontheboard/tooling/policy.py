"""A sensible way to play, for the bots, and the move for a player who has timed out."""

from collections.abc import Mapping, Sequence
from math import exp
from random import Random
from typing import Final

from attrs import frozen

from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.chance import pick
from civicgames.core.toolkit.policies import best_on_a_whim, check_recall
from civicgames.core.votes import Choice
from civicgames.ontheboard.actions import (
    Action,
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)
from civicgames.ontheboard.cards import Fate, Pack
from civicgames.ontheboard.derived import charter_points, portfolios_on
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.parliament import meps_in, with_soft_power
from civicgames.ontheboard.state import Phase
from civicgames.ontheboard.tooling.favours import recalled_favours
from civicgames.ontheboard.view import View

RECALL_PHASES: Final = (Phase.COUNCIL,)
"""The phases in which the heuristic reads recall."""

ENVY: Final = 0.5
"""What a point for every rival costs us, against a point of our own."""
_GOODWILL: Final = 0.3
"""What it is worth, in points, to vote for the law of a seat that votes yes half the time."""
_RECIPROCITY: Final = 2.5
"""How much more it is worth for a seat that always votes yes than for one that never does."""
_CAUTION: Final = 0.1
"""How much less, for each point by which that seat leads us."""
_WHIM: Final = 0.6
"""Moves whose merits are closer than this are chosen between by chance."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Back the parties and portfolios that serve the charter, push what pays, and return favours.

    A pass is worth nothing, so it is chosen over moves that lose. An odd Council never ties,
    which makes Hard Power useless. At an even one the split is left to chance, so that the four
    splits can be compared fairly.
    """
    check_recall(view, RECALL_PHASES)
    is_split = type(actions[0]) is SplitPower
    if is_split and view.players % 2:
        splits = [action for action in actions if isinstance(action, SplitPower)]
        return max(splits, key=lambda split: split.soft)
    if is_split or len(actions) == 1:
        return pick(actions, rng)
    return best_on_a_whim(actions, _MERITS[view.phase](view, actions), _WHIM, rng)


def worth(view: View, card: str) -> list[float]:
    """What each seat gains if a law is enacted, and not defeated.

    That is a commissioner's point, and the viewer's goal or the mean of the other charters' goals.
    """
    own, guess, places = _on_card(view.pack, view.charter, card)
    holders = {view.commission[place] for place in places}
    return [
        (own if seat == view.seat else guess) + (seat in holders) for seat in range(view.players)
    ]


@cached_per_owner
def _on_card(pack: Pack, charter: str | None, card: str) -> tuple[int, float, tuple[int, ...]]:
    """What a law's passing gains this charter and the others on average, and its portfolios."""
    if_enacted = charter_points(pack, card, Fate.ENACTED)
    if_defeated = charter_points(pack, card, Fate.DEFEATED)
    gains = {each: if_enacted[each] - if_defeated[each] for each in pack.ids("charters")}
    own = 0 if charter is None else gains.pop(charter)
    return own, sum(gains.values()) / len(gains), portfolios_on(pack, card)


def _stake(view: View, seat: int, card: str) -> float:
    """What a law's passing gains us, less a share of what it gains the rivals."""
    own, guess, places = _on_card(view.pack, view.charter, card)
    holders = set(map(view.commission.__getitem__, places))
    held = seat in holders
    return own + held - ENVY * (guess + (len(holders) - held) / (view.players - 1))


def _setup_merits(view: View, actions: Sequence[Action]) -> list[float]:
    """Rank the charter's portfolios first, and share the MEPs as the charter likes the parties."""
    assert view.charter is not None
    interests = _interests(view.pack, view.charter)
    if type(actions[0]) is Rank:
        return [interests.portfolios[it.portfolio] / 4 for it in actions if isinstance(it, Rank)]
    placed = view.meps[actions[0].seat]
    share = interests.parties[len(placed)] / sum(interests.parties[len(placed) :])
    wanted = share * (MEPS - sum(placed))
    return [-abs(it.count - wanted) / 3 for it in actions if isinstance(it, AllocateMeps)]


def _agenda_merits(view: View, actions: Sequence[Action]) -> list[float]:
    """Submit a law that pays and can pass the Parliament, and trash one that costs."""
    seat, merits = actions[0].seat, []
    law, stake = None, 0.0
    for action in actions:
        if type(action) is not Submit and type(action) is not Trash:
            merits.append(0.0)
            continue
        if action.law != law:  # A law's two moves are listed together.
            law, stake = action.law, _stake(view, seat, action.law)
        is_worth_it = type(action) is Submit and (stake < 0 or _carries(view, seat, action.law))
        merits.append(stake if is_worth_it else -stake)
    return merits


def _parliament_merits(view: View, actions: Sequence[Action]) -> list[float]:
    """Show our Soft Power only if it carries a law that pays."""
    assert view.debate is not None
    seat, law = view.debate.proposer, view.debate.law
    merit = _stake(view, seat, law) if _carries(view, seat, law) else -1
    return [merit if isinstance(action, UseSoftPower) else 0 for action in actions]


def _council_merits(view: View, actions: Sequence[Action]) -> list[float]:
    """A yes is worth our stake in the law, and the favour that it does the proposer."""
    assert view.debate is not None
    seat, proposer = actions[0].seat, view.debate.proposer
    merit = _stake(view, seat, view.debate.law)
    if proposer != seat:
        favours = recalled_favours(view)
        helpfulness = (favours.granted[proposer] + 0.5) / (favours.asked[proposer] + 1)
        merit += goodwill(helpfulness, view.scores[proposer] - view.scores[seat])
    return [merit if type(it) is Vote and it.choice == "yes" else 0 for it in actions]


_MERITS: Final = {
    Phase.SETUP: _setup_merits,
    Phase.AGENDA: _agenda_merits,
    Phase.PARLIAMENT: _parliament_merits,
    Phase.COUNCIL: _council_merits,
}
"""For each phase, the function that says what each of the moves is worth, in points."""


def goodwill(helpfulness: float, lead: float) -> float:
    """What a favour is worth, to a seat with this share of yes votes and this lead over us."""
    return _GOODWILL + _RECIPROCITY * (helpfulness - 0.5) - _CAUTION * lead


def default_action(view: View, actions: Sequence[Action]) -> Action:
    """Spread the MEPs evenly, pass wherever one may, submit rather than trash, and vote no."""

    def cost(action: Action) -> float:
        match action:
            case AllocateMeps(seat=seat, count=count):
                placed = view.meps[seat]
                return abs(count - (MEPS - sum(placed)) / (len(view.pack.parties) - len(placed)))
            case SplitPower(soft=soft, hard=hard):
                return hard if view.players % 2 else abs(soft - hard)  # Only ties use Hard Power.
            case Pass():
                return -1
            case Submit() | Vote(choice=Choice.NO):
                return 0
        return 1

    return min(actions, key=cost)


def _carries(view: View, seat: int, card: str) -> bool:
    """Whether the Parliament would pass the law, with the seat's Soft Power if need be."""
    (proposal,) = [it for it in view.agenda if it.law == card]
    count, power = proposal.parliament, view.powers[seat]
    assert count is not None
    assert power is not None
    if count.passed:
        return True
    own = meps_in(view.pack, view.meps[seat], proposal.parties)
    return with_soft_power(count, own, power.soft).passed


@frozen(kw_only=True)
class _Interests:
    """A charter's liking for each party and portfolio."""

    parties: Sequence[float]
    portfolios: Mapping[str, float]


@cached_per_owner
def _interests(pack: Pack, card: str) -> _Interests:
    charter = pack.charter(card)
    goals = {goal.law: goal.points for goal in charter.supports}
    goals |= {goal.law: -goal.points for goal in charter.opposes}
    total = sum(map(abs, goals.values())) or 1
    leanings = [
        exp(6 * sum(goals[law] for law in goals if party.id in pack.law(law).parties) / total)
        for party in pack.parties
    ]
    wishes = dict.fromkeys(pack.ids("portfolios"), 0.0)
    for law in pack.laws:
        wishes[law.responsible] += 0.6 + abs(goals.get(law.id, 0))
        for portfolio in law.supporting:
            wishes[portfolio] += 0.4
    return _Interests(parties=leanings, portfolios=wishes)
