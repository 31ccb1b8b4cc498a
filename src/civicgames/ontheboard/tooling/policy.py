"""A sensible way to play, for the bots, and the move for a player who has timed out."""

from collections.abc import Mapping, Sequence
from math import exp
from random import Random

from attrs import frozen

from civicgames.core.chance import pick
from civicgames.core.speed import PerPack
from civicgames.core.votes import MAJORITY, Choice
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
from civicgames.ontheboard.cards import Charter, Pack
from civicgames.ontheboard.index import Index
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import Phase, State
from civicgames.ontheboard.view import Proposal, View


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Back the parties and portfolios that serve the charter, then push whatever pays.

    A pass is worth nothing, so it is chosen over moves that lose. The power split is left to
    chance, so that the four splits can be compared fairly.
    """
    if len(actions) == 1 or isinstance(actions[0], SplitPower):
        return pick(actions, rng)
    seat = actions[0].seat
    assert view.charter is not None
    interests = _Advice.of(view.pack).interests(view.charter)
    agenda = {proposal.law: proposal for proposal in view.agenda}
    debated = view.debate.law if view.debate else ""

    def stake(card: str) -> float:
        """What enacting a law gains over defeating it, less a share of the rivals' gain."""
        holders = {view.commission[place] for place in Index.of(view.pack).involved[card]}
        own_gain = interests.laws.get(card, 0) + (1 if seat in holders else 0)
        return own_gain - len(holders - {seat}) / (4 * view.players)

    def merit(action: Action) -> float:
        match action:
            case AllocateMeps(count=count):
                placed = view.meps[seat]
                share = interests.parties[len(placed)] / sum(interests.parties[len(placed) :])
                return -abs(count - share * (MEPS - sum(placed))) / 3
            case Rank(portfolio=portfolio):
                return interests.portfolios[portfolio] / 4
            case Submit(law=card):
                return stake(card) if _carries(view, seat, agenda[card]) else -abs(stake(card))
            case Trash(law=card):
                return -stake(card)
            case UseSoftPower():
                return stake(debated) if _carries(view, seat, agenda[debated]) else -1
            case Vote(choice=Choice.YES):
                return stake(debated)
        return 0

    return max(actions, key=lambda action: merit(action) + 0.6 * rng.random())


def appraise(start: State, state: State) -> Sequence[float] | None:
    """The Points Track, once the law at hand is decided. Set-up pays too late to judge."""
    before, after = (len(each.acquis) + len(each.defeated) for each in (start, state))
    return state.scores if after > before or start.phase is Phase.SETUP else None


def default_action(view: View, actions: Sequence[Action]) -> Action:
    """Spread the MEPs evenly, pass wherever one may, submit rather than trash, and vote no."""

    def cost(action: Action) -> float:
        match action:
            case AllocateMeps(seat=seat, count=count):
                placed = view.meps[seat]
                return abs(count - (MEPS - sum(placed)) / (len(view.pack.parties) - len(placed)))
            case SplitPower(soft=soft, hard=hard):
                return abs(soft - hard)
            case Pass():
                return -1
            case Submit() | Vote(choice=Choice.NO):
                return 0
        return 1

    return min(actions, key=cost)


def _carries(view: View, seat: int, proposal: Proposal) -> bool:
    """Whether the Parliament would pass the law, with the seat's Soft Power if need be."""
    count, power = proposal.parliament, view.powers[seat]
    assert count is not None
    assert power is not None
    sent = zip(view.pack.parties, view.meps[seat], strict=True)
    own = sum([meps for party, meps in sent if party.id in proposal.parties])
    return MAJORITY.decide(yes=count.yes - own + own * power.soft, no=count.no).passed


@frozen(kw_only=True)
class _Interests:
    """A charter's points by law, negative if opposed; its liking for each party and portfolio."""

    laws: Mapping[str, int]
    parties: Sequence[float]
    portfolios: Mapping[str, float]


class _Advice(PerPack[Pack]):
    """The interests of each charter, worked out when they are first asked for."""

    __slots__ = ("_known",)

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._known: dict[str, _Interests] = {}

    def interests(self, charter: str) -> _Interests:
        if charter not in self._known:
            self._known[charter] = _interests(self.pack, self.pack.charter(charter))
        return self._known[charter]


def _interests(pack: Pack, charter: Charter) -> _Interests:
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
    return _Interests(laws=goals, parties=leanings, portfolios=wishes)
