"""A sensible way to play, for the bots, and the safe move for a player who has timed out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.toolkit.policies import best_on_a_whim, check_recall
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.cards import Pack
from civicgames.eupg.derived import fitting
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.placements import Standing
from civicgames.eupg.scoring import FOR_EACH_OPPONENT, FOR_PROPOSING, FOR_SUPPORTING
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
    if isinstance(actions[0], Propose):
        rivals = frozenset(view.parties) - {own}
        merits = [
            _prospect(view.pack, rivals, view.needed, it.amendment) / 4
            for it in actions
            if isinstance(it, Propose)
        ]
    else:
        merits = _debate_merits(view, own, actions)
    return best_on_a_whim(actions, merits, _WHIM, rng)


def _debate_merits(view: View, own: str, actions: Sequence[Action]) -> list[float]:
    """What we expect after each move, less a share of the strongest rival's, plus any favour."""
    friends = _friends(view, own)
    as_it_stands, outlooks = dict.fromkeys(view.parties, 0.0), {}
    for it in view.standings:
        chance, gains = _chance(it.missing, len(friends[it.amendment])), _gains(it)
        outlooks[it.amendment] = it, chance, gains
        for party in gains:
            as_it_stands[party] += chance * gains[party]

    merits, regard = [], None
    for action in actions:
        expected, favour = as_it_stands.copy(), 0.0
        if type(action) is Oppose:
            it, chance, _ = outlooks[action.amendment]
            expected[it.proposer] += chance * FOR_EACH_OPPONENT
        elif type(action) is Support:
            it, chance, gains = outlooks[action.amendment]
            if with_us := _chance(it.missing - 1, len(friends[it.amendment])):
                for party in gains:
                    expected[party] += (with_us - chance) * gains[party]
                expected[own] += with_us * FOR_SUPPORTING
                regard = regard or _regard(view, own, friends)
                favour = regard[it.proposer]
        merits.append(expected.pop(own) - _ENVY * max(expected.values()) + favour)
    return merits


def worth(view: View, card: str) -> list[float]:
    """What each seat gains if a proposed amendment passes, with the opinions now beside it."""
    gains = _gains(next(it for it in view.standings if it.amendment == card))
    return [gains.get(party, 0.0) for party in view.parties]


def _gains(standing: Standing) -> dict[str, float]:
    """The points that an amendment would give to each of its supporters."""
    gains: dict[str, float] = {}
    for each in standing.support:
        gains[each.party] = float(FOR_SUPPORTING)
    gains[standing.proposer] = float(FOR_PROPOSING + FOR_EACH_OPPONENT * len(standing.opposition))
    return gains


def _regard(view: View, own: str, friends: Mapping[str, set[str]]) -> dict[str, float]:
    """What it is worth to help each party, beside the points."""
    assert view.recall is not None
    passed = {it.party for it in view.recall.debate if type(it) is PartyPassed}
    last_word = {view.parties[seat] for seat in view.to_act} == {own}
    deadlock = last_word and all(it.missing for it in view.standings)
    helpers, opposers = set(), set()
    for it in view.standings:
        for each in it.support[1:]:
            helpers.add(each.party)
        for each in it.opposition:
            opposers.add(each.party)
        if it.proposer == own:
            ours = it
    free_riders = (passed | opposers) - helpers
    refusers = (passed & friends[ours.amendment]) | {each.party for each in ours.opposition}

    regard = dict.fromkeys(view.parties, _TRUST if deadlock or own not in helpers else 0.0)
    for party in free_riders | refusers:
        regard[party] = _GRUDGE
    for each in ours.support:
        regard[each.party] = _GRATITUDE
    return regard


def _friends(view: View, own: str) -> dict[str, set[str]]:
    """For each proposed amendment, the rivals that could still support it."""
    spent = {each.opinion for it in view.standings for each in it.support + it.opposition}
    rivals = set(view.parties) - {own}
    friends: dict[str, set[str]] = {}
    for it in view.standings:
        able = friends[it.amendment] = set()
        for party, opinion in _supporting(view.pack, it.amendment):
            if party in rivals and opinion not in spent:
                able.add(party)
        for each in it.support + it.opposition:
            able.discard(each.party)
    return friends


@cached_per_owner(size=256)
def _supporting(pack: Pack, card: str) -> tuple[tuple[str, str], ...]:
    """Each opinion that can support an amendment, after its party. Everyone knows the pack."""
    fits = [each for party in pack.ids("parties") for each in fitting(pack, party, card)]
    return tuple([(each.party, each.opinion) for each in fits if each.side is Side.SUPPORT])


@cached_per_owner(size=256)
def _prospect(pack: Pack, rivals: frozenset[str], needed: int, card: str) -> float:
    """The points to expect from proposing an amendment."""
    sides = [side for it in rivals for side in {each.side for each in fitting(pack, it, card)}]
    friends, critics = sides.count(Side.SUPPORT), sides.count(Side.OPPOSITION)
    return _chance(needed - 1, friends) * (FOR_PROPOSING - critics / 2)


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
