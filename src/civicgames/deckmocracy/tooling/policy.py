"""A sensible way to play, for the bots."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from random import Random
from typing import Final

from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.cards import Objective
from civicgames.deckmocracy.lookups import Lookups
from civicgames.deckmocracy.rules import winning_play
from civicgames.deckmocracy.scoring import COMPLETION_BONUS
from civicgames.deckmocracy.state import State, cards_of
from civicgames.deckmocracy.view import View

RECALL_PHASES: Final = ()
"""The heuristic never reads recall."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Take tricks that score for us, with cards that score for us, and save the strong cards."""
    lookups, trump = Lookups.of(view.pack), view.trump
    worth = _worth([lookups.objectives[each.objective] for each in view.progress])
    at_stake = sum(map(worth, view.trick)) + 0.2
    to_follow = view.players - len(view.trick) - 1
    saved_trump = 0.3 * view.players  # It takes a later trick, with a card from each player.
    seats = clockwise(view.leader, view.players)
    so_far = [lookups.plays[seat][card] for seat, card in zip(seats, view.trick, strict=False)]

    def merit(action: Action) -> float:
        played = lookups.concepts[action.card]
        winning = winning_play((*so_far, action), trump, lookups.concepts)
        winner, best = winning.seat, lookups.concepts[winning.card]
        stands = 0.85 + best.value / 80 if best.suit is trump else 0.45 + best.value / 35
        chance = stands**to_follow if view.sides[winner] == view.sides[action.seat] else 0.0
        strength = played.value / 40 + (saved_trump if played.suit is trump else 0)
        return (chance - 0.25) * (at_stake + worth(played.id)) - strength

    return max(actions, key=merit)


def appraise(start: State, state: State) -> list[float] | None:
    """Three tricks on, unless the end is near: the points in the bag, and a share of those to come.

    The weights for the hands are from a regression on games between heuristic bots.
    """
    round, table = state.round, state.round.table
    players, sides = table.players, len(round.won)
    if len(round.tricks) < len(start.round.tricks) + 3 or len(round.draw_pile) <= 2 * players:
        return None
    gone, prospects = {play.card for play in chain(*round.won)}, []
    for side, cards in enumerate(map(cards_of, round.won)):
        objectives = table.objectives(side)
        points, won, worth = 0.0, set(cards), _worth(objectives)
        for wanted in (each.concepts for each in objectives):
            have = len(won.intersection(wanted))
            to_come = len(wanted) - len(gone.intersection(wanted))
            points += have + to_come / sides
            if have + to_come == len(wanted):
                points += COMPLETION_BONUS / sides**to_come
        for card in chain(*map(cards_of, round.hands[side::sides])):
            held = table.lookups.concepts[card]
            if held.suit is table.trump:
                points += 0.9 + held.value / 20 + worth(card) / players
            else:
                points += held.value / 40 + worth(card) * (held.value - 10) / (6 * players)
        prospects.append(points)
    return [prospects[side] for side in table.sides]


def _worth(objectives: Iterable[Objective]) -> Callable[[str], int]:
    """The points that a concept would score: one for each objective that wants it."""
    wanted: list[str] = []
    for objective in objectives:
        wanted += objective.concepts
    return wanted.count
