"""A sensible way to play, for the bots."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Final

from civicgames.core.decks import unseen
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.derived import cards_received, concepts_by_id, concepts_wanted
from civicgames.deckmocracy.rules import winning_card
from civicgames.deckmocracy.scoring import COMPLETION_BONUS
from civicgames.deckmocracy.state import State
from civicgames.deckmocracy.view import View

RECALL_PHASES: Final = ()
"""The heuristic never reads recall."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Take tricks that score for us, with cards that score for us, and save the strong cards."""
    concepts, trump = concepts_by_id(view.pack), view.trump
    worth = concepts_wanted(view.pack, view.secret_objectives + view.open_objectives).count
    at_stake = sum(map(worth, view.trick)) + 0.2
    to_follow = view.players - len(view.trick) - 1
    saved_trump = 0.3 * view.players  # It takes a later trick, with a card from each player.
    seats = clockwise(view.leader, view.players)

    def merit(action: Action) -> float:
        played, trick = concepts[action.card], (*view.trick, action.card)
        best = concepts[winning_card(trick, trump, concepts)]
        winner = seats[trick.index(best.id)]
        stands = 0.85 + best.value / 80 if best.suit is trump else 0.45 + best.value / 35
        chance = stands**to_follow if view.sides[winner] == view.sides[action.seat] else 0.0
        strength = played.value / 40 + (saved_trump if played.suit is trump else 0)
        return (chance - 0.25) * (at_stake + worth(played.id)) - strength

    return max(actions, key=merit)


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
