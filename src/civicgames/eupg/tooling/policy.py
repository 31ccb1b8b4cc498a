"""A sensible way to play, for the bots, and the safe move for a player who has timed out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from civicgames.core.base.cache import cached
from civicgames.core.toolkit.policies import check_recall
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.derived import fitting
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.placements import Standing
from civicgames.eupg.scoring import FOR_EACH_OPPONENT, FOR_PROPOSING, FOR_SUPPORTING, awards
from civicgames.eupg.stances import Side
from civicgames.eupg.state import Phase
from civicgames.eupg.view import View

RECALL_PHASES: Final = (Phase.DEBATE,)
"""The phases in which the heuristic reads recall."""

_WILLING: Final = 0.5
"""How likely a party is to give support that it could give."""
_ENVY: Final = 0.65
"""What a point for the strongest rival costs us, against a point of our own."""
_GRATITUDE: Final = 0.3
"""What it is worth, in points, to repay a party's help."""
_TRUST: Final = 1.2
"""The same for the first help that we give, and for help that breaks a deadlock."""
_GRUDGE: Final = -3.0
"""The same for helping a party that has refused us."""
_WHIM: Final = 0.15
"""Moves whose merits are closer than this are chosen between by chance."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Propose what others can support. Then help once, repay help, and help none who refuse."""
    check_recall(view, RECALL_PHASES)
    own = view.parties[actions[0].seat]
    if proposals := [action for action in actions if isinstance(action, Propose)]:
        prospects = {
            card: _prospect(view, own, card) for card in {it.amendment for it in proposals}
        }
        return max(proposals, key=lambda it: prospects[it.amendment] / 4 + _WHIM * rng.random())

    spent = {each.opinion for it in view.standings for each in it.support + it.opposition}
    friends = {it.amendment: _able_to_support(view, it, spent) - {own} for it in view.standings}
    gains = {it.amendment: _gains(it) for it in view.standings}
    regard = _regard(view, own, friends)

    def merit(action: Action) -> float:
        expected, favour = dict.fromkeys(view.parties, 0.0), 0.0
        card = None if isinstance(action, Pass) else action.amendment
        for it in view.standings:
            here = it.amendment == card
            helps, hinders = here and type(action) is Support, here and type(action) is Oppose
            if chance := _chance(it.missing - helps, len(friends[it.amendment])):
                for party, points in gains[it.amendment].items():
                    expected[party] += chance * points
                expected[own] += chance * helps * FOR_SUPPORTING
                expected[it.proposer] += chance * hinders * FOR_EACH_OPPONENT
                favour += helps * regard[it.proposer]
        return expected.pop(own) - _ENVY * max(expected.values()) + favour

    return max(actions, key=lambda action: merit(action) + _WHIM * rng.random())


def worth(view: View, card: str) -> list[float]:
    """What each seat gains if a proposed amendment passes, with the opinions now beside it."""
    gains = _gains(next(it for it in view.standings if it.amendment == card))
    return [gains.get(party, 0.0) for party in view.parties]


def _gains(standing: Standing) -> dict[str, float]:
    """The points that an amendment would give to each of its supporters."""
    points: dict[str, float] = {}
    for party, award in awards(standing):
        points[party] = points.get(party, 0.0) + award.points
    return points


def _regard(view: View, own: str, friends: Mapping[str, set[str]]) -> dict[str, float]:
    """What it is worth to help each party, beside the points."""
    assert view.recall is not None
    last_word = all(view.parties[seat] == own for seat in view.to_act)
    deadlock = last_word and all(it.missing for it in view.standings)
    ours = next(it for it in view.standings if it.proposer == own)
    helpers = {each.party for it in view.standings for each in it.support[1:]}
    passed = {it.party for it in view.recall.debate if isinstance(it, PartyPassed)}
    opposers = {each.party for it in view.standings for each in it.opposition}
    free_riders = (passed | opposers) - helpers
    refusers = (passed & friends[ours.amendment]) | {each.party for each in ours.opposition}

    regard = dict.fromkeys(view.parties, _TRUST if deadlock or own not in helpers else 0.0)
    regard |= dict.fromkeys(free_riders | refusers, _GRUDGE)
    return regard | {each.party: _GRATITUDE for each in ours.support}


def _able_to_support(view: View, standing: Standing, spent: set[str]) -> set[str]:
    """The parties that could still support an amendment. Everyone knows the pack."""
    placed = [each.party for each in standing.support + standing.opposition]
    return {
        party
        for party in set(view.parties).difference(placed)
        for each in fitting(view.pack, party, standing.amendment)
        if each.side is Side.SUPPORT and each.opinion not in spent
    }


def _prospect(view: View, own: str, card: str) -> float:
    """The points to expect from proposing an amendment."""
    rivals = set(view.parties) - {own}
    sides = [side for it in rivals for side in {e.side for e in fitting(view.pack, it, card)}]
    friends, critics = sides.count(Side.SUPPORT), sides.count(Side.OPPOSITION)
    return _chance(view.needed - 1, friends) * (FOR_PROPOSING - critics / 2)


def default_action(view: View, actions: Sequence[Action]) -> Action:
    """Pass. A selection cannot be skipped, so then it is the first one."""
    return next((action for action in actions if isinstance(action, Pass)), actions[0])


@cached
def _chance(needs: int, friends: int) -> float:
    """The chance that at least `needs` of the `friends` give their support."""
    if needs <= 0:
        return 1.0
    if needs > friends:
        return 0.0
    return _WILLING * _chance(needs - 1, friends - 1) + (1 - _WILLING) * _chance(needs, friends - 1)
