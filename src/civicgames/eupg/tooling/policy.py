"""A sensible way to play, for the bots, and the safe move for a player who has timed out."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Final

from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.connections import Connections
from civicgames.eupg.scoring import FOR_EACH_OPPONENT, FOR_PROPOSING, FOR_SUPPORTING
from civicgames.eupg.stances import Side
from civicgames.eupg.view import View

_WILLING: Final = 0.5
"""How likely a party is to give support that it could give."""
_ENVY: Final = 0.65
"""What a point for the strongest rival costs us, against a point of our own."""
_DEADLOCK: Final = 1.2
"""What it is worth to keep a round from ending with nothing passed."""
_WHIM: Final = 0.15
"""Moves whose merits are closer than this are chosen between by chance."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Propose what has friends, gain points without making a rival win, and break a deadlock."""
    fitting, own = Connections.of(view.pack).fitting, view.parties[actions[0].seat]
    placed = [each for it in view.standings for each in it.support + it.opposition]
    spent = {each.opinion for each in placed}
    taken = {(each.party, each.amendment) for each in placed}
    rivals = set(view.parties) - {own}

    def able(amendment: str, side: Side) -> int:
        """How many rivals could still place an opinion there. Everyone knows the pack."""
        free = [fitting(party, amendment) for party in rivals if (party, amendment) not in taken]
        fits = [each for cards in free for each in cards if each.side is side]
        return len({each.party for each in fits if each.opinion not in spent})

    friends = {it.amendment: able(it.amendment, Side.SUPPORT) for it in view.standings}
    last_word = all(view.parties[seat] == own for seat in view.to_act)
    deadlock = last_word and all(it.missing for it in view.standings)

    proposals = dict.fromkeys(it.amendment for it in actions if isinstance(it, Propose))
    prospects = {
        card: _chance(view.needed - 1, able(card, Side.SUPPORT))
        * (FOR_PROPOSING - able(card, Side.OPPOSITION) / 2)
        for card in proposals
    }

    def merit(action: Action) -> float:
        if isinstance(action, Propose):
            return prospects[action.amendment] / 4
        expected, bonus = dict.fromkeys(view.parties, 0.0), 0.0
        for it in view.standings:
            here = not isinstance(action, Pass) and action.amendment == it.amendment
            helps, hinders = here and type(action) is Support, here and type(action) is Oppose
            chance = _chance(it.missing - helps, friends[it.amendment])
            opponents = len(it.opposition) + hinders
            expected[it.proposer] += chance * (FOR_PROPOSING + FOR_EACH_OPPONENT * opponents)
            for each in it.support[1:]:
                expected[each.party] += chance * FOR_SUPPORTING
            if helps:
                expected[own] += chance * FOR_SUPPORTING
            if deadlock and helps and chance:
                bonus = _DEADLOCK
        return expected.pop(own) - _ENVY * max(expected.values()) + bonus

    return max(actions, key=lambda action: merit(action) + _WHIM * rng.random())


def default_action(view: View, actions: Sequence[Action]) -> Action:
    """Pass. A selection cannot be skipped, so then it is the first one."""
    return next((action for action in actions if isinstance(action, Pass)), actions[0])


@cache
def _chance(needs: int, friends: int) -> float:
    """The chance that at least `needs` of the `friends` give their support."""
    if needs <= 0:
        return 1.0
    if needs > friends:
        return 0.0
    return _WILLING * _chance(needs - 1, friends - 1) + (1 - _WILLING) * _chance(needs, friends - 1)
