"""A sensible way to play, for the bots."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from random import Random

from civicgames.core.decks import Cards
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action
from civicgames.deckmocracy.pieces import Pieces
from civicgames.deckmocracy.rules import winning_play
from civicgames.deckmocracy.scoring import COMPLETION_BONUS
from civicgames.deckmocracy.state import State, cards_of, draw_pile
from civicgames.deckmocracy.view import View


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Take tricks that score for us, with cards that score for us, and save the strong cards."""
    pieces, trump, trick = Pieces.of(view.pack), view.trump, view.trick
    worth = _worth(pieces, view.secret_objectives + view.open_objectives)
    at_stake = sum(map(worth.__getitem__, trick)) + 0.2
    to_follow = view.players - len(trick) - 1
    seats = clockwise(view.leader, view.players)
    so_far = [pieces.plays[seat][card] for seat, card in zip(seats, trick, strict=False)]

    def merit(action: Action) -> float:
        winning = winning_play((*so_far, action), trump, pieces.concepts)
        played, best = pieces.concepts[action.card], pieces.concepts[winning.card]
        stands = 0.85 + best.value / 80 if best.suit is trump else 0.45 + best.value / 35
        chance = stands**to_follow if view.sides[winning.seat] == view.sides[action.seat] else 0.0
        strength = played.value / 40 + 0.6 * (played.suit is trump)
        return (chance - 0.25) * (at_stake + worth[played.id]) - strength

    return max(actions, key=merit)


def appraise(start: State, state: State) -> list[float] | None:
    """Three tricks on, unless the end is near: the points in the bag, and a share of those to come.

    The weights for the hands are from a regression on games between heuristic bots.
    """
    table, players = state.table, state.table.players
    if len(state.tricks) < len(start.tricks) + 3 or len(draw_pile(state)) <= 2 * players:
        return None
    pieces, gone, prospects = table.pieces, set(cards_of(chain(*state.won))), []
    for side, plays in enumerate(state.won):
        objectives = table.secret_objectives[side] + table.open_objectives
        points, won, worth = 0.0, set(cards_of(plays)), _worth(pieces, objectives)
        for wanted in map(pieces.wants.__getitem__, objectives):
            have, to_come = (
                len(won.intersection(wanted)),
                len(wanted) - len(gone.intersection(wanted)),
            )
            points += have + to_come / table.sides
            if have + to_come == len(wanted):
                points += COMPLETION_BONUS / table.sides**to_come
        for play in chain(*state.hands[side :: table.sides]):
            held = pieces.concepts[play.card]
            if held.suit is table.trump:
                points += 0.9 + held.value / 20 + worth[held.id] / players
            else:
                points += held.value / 40 + worth[held.id] * (held.value - 10) / (6 * players)
        prospects.append(points)
    return prospects * (players // table.sides)


@lru_cache(maxsize=1024)
def _worth(pieces: Pieces, objectives: Cards) -> dict[str, int]:
    """The points that each concept would score."""
    wanted = Counter(card for objective in objectives for card in pieces.wants[objective])
    return {card: wanted[card] for card in pieces.concepts}
