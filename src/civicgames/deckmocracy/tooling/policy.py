"""A sensible way to play, for the bots."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Final

from civicgames.core.cards import Colour
from civicgames.core.decks import unseen
from civicgames.core.turns import next_seat
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.cards import Concept
from civicgames.deckmocracy.derived import cards_received, concepts_by_id, concepts_wanted
from civicgames.deckmocracy.rules import winning_card
from civicgames.deckmocracy.scoring import COMPLETION_BONUS
from civicgames.deckmocracy.state import State
from civicgames.deckmocracy.view import View

RECALL_PHASES: Final = ()
"""The heuristic never reads recall."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Take tricks that score for us, with cards that score for us, and save the strong cards."""
    concepts, trump, trick = concepts_by_id(view.pack), view.trump, view.trick
    worth = concepts_wanted(view.pack, view.secret_objectives + view.open_objectives).count
    at_stake = sum(map(worth, trick)) + 0.2
    to_follow = view.players - len(trick) - 1
    saved_trump = 0.3 * view.players  # It takes a later trick, with a card from each player.

    best, chance_without_us = None, 0.0
    if trick:
        best = concepts[winning_card(trick, trump, concepts)]
        winner = next_seat(view.leader, view.players, trick.index(best.id))
        if view.sides[winner] == view.sides[actions[0].seat]:
            chance_without_us = _stands(best, trump) ** to_follow

    merits = []
    for action in actions:
        card = concepts[action.card]
        is_trump = card.suit is trump
        takes = best is None or (card.value > best.value if card.suit is best.suit else is_trump)
        chance = _stands(card, trump) ** to_follow if takes else chance_without_us
        strength = card.value / 40 + (saved_trump if is_trump else 0)
        merits.append((chance - 0.25) * (at_stake + worth(card.id)) - strength)
    return actions[merits.index(max(merits))]


def _stands(best: Concept, trump: Colour) -> float:
    """The chance that the best card of a trick is still the best after one more is played."""
    return 0.85 + best.value / 80 if best.suit is trump else 0.45 + best.value / 35


def appraise(start: State, state: State) -> list[float] | None:
    """Estimate each seat's score: the points that it has, and a share of those still to be won.

    There is no estimate until three tricks after `start`, or when the end is near.
    The weights for the hands are from a regression on games between heuristic bots.
    """
    pack, layout = state.setup.pack, state.layout
    players, sides = state.setup.players, len(state.won)
    if len(state.tricks) < len(start.tricks) + 3 or len(state.draw_pile) <= 2 * players:
        return None
    gone, prospects = set(chain(*state.won)), []
    # A card in the unfinished trick still counts as its player's.
    hands = [unseen(cards, gone) for cards in cards_received(state)]
    for side, cards in enumerate(state.won):
        objectives = layout.objectives(side)
        points, won, worth = 0.0, set(cards), concepts_wanted(pack, objectives).count
        for wanted in (pack.objective(each).concepts for each in objectives):
            have = len(won.intersection(wanted))
            to_come = len(wanted) - len(gone.intersection(wanted))
            points += have + to_come / sides
            if have + to_come == len(wanted):
                points += COMPLETION_BONUS / sides**to_come
        for card in chain(*hands[side::sides]):
            held = pack.concept(card)
            if held.suit is layout.trump:
                points += 0.9 + held.value / 20 + worth(card) / players
            else:
                points += held.value / 40 + worth(card) * (held.value - 10) / (6 * players)
        prospects.append(points)
    return [prospects[side] for side in layout.sides]
