"""What the search needs to look ahead: likely states, and how a position is likely to end."""

from collections.abc import Sequence
from random import Random
from typing import Final

from attrs import evolve

from civicgames.core.base.cache import cached
from civicgames.core.toolkit.odds import WIN, chance_of
from civicgames.core.votes import MAJORITY
from civicgames.keepit.knowledge.sampling import sample_state
from civicgames.keepit.laws.clause_values import Succession
from civicgames.keepit.scoring import law_limit, scores
from civicgames.keepit.state import State
from civicgames.keepit.tooling.judgement.impact import of_constitution
from civicgames.keepit.tooling.judgement.stances import goodwill, withholds_support
from civicgames.keepit.view import View
from civicgames.keepit.view import view as view_of

_REACH: Final = 36
"""The race is worked out for at most so many laws times players, which keeps it quick."""
_UNHINDERED: Final = 0.9
"""The chance that no law or empty hand stops a card that has the votes."""


def likely_state(view: View, rng: Random) -> State:
    """A sampled state in which the rivals have yet to make their sealed choices."""
    heard = tuple([choice.seat for choice in view.choices])
    return sample_state(evolve(view, committed=heard), rng)


def appraise(start: State, state: State) -> Sequence[float] | None:
    """How the race to the final law is likely to end, with a win counted in points.

    To that it adds what the laws in force are worth to each seat.
    It waits for the term to end, and for the term of a President who never supports the others.
    The final law is left to be played. The variant has none, so there it is the scores, and a card
    in hand is a start.
    """
    if state.term == start.term:
        return None
    points, players = scores(state), len(state.hands)
    limit = law_limit(players, state.constitution.extra_laws)
    is_variant = state.setup.rules.variant
    if not is_variant and (state.laws_passed + 1 >= limit or state.actions_taken):
        return None
    view = view_of(state, None, recall=True)
    if is_variant:
        prospects = [
            score + bool(hand) / 5 for score, hand in zip(points, state.hands, strict=True)
        ]
    elif withholds_support(view, state.president):
        return None
    else:
        laws = min(limit, start.laws_passed + _REACH // players) - state.laws_passed
        step = -1 if state.constitution.succession is Succession.COUNTER_CLOCKWISE else 1
        order = [(state.president + step * turn) % players for turn in range(players)]
        race = _race(tuple([points[seat] for seat in order]), laws)
        prospects = [race[order.index(seat)] for seat in range(players)]
    in_force = of_constitution(view)
    return [prospect + in_force.worth(seat) for seat, prospect in enumerate(prospects)]


@cached(size=20_000)
def _race(points: tuple[int, ...], laws: int) -> tuple[float, ...]:
    """Each seat's prospects if all present cards in turn until so many more have passed.

    Both are in the order of play, with the President first.
    """
    if laws <= 0:
        best = max(points)
        return tuple([score + WIN * (score == best) / points.count(best) for score in points])
    totals, none_yet = [0.0] * len(points), 1.0
    for turn, score in enumerate(points):
        chance = none_yet * _chance_passed(points, turn)
        none_yet -= chance
        after = _race((*points[turn + 1 :], *points[:turn], score + 1), laws - 1)
        for place, prospect in enumerate(after):
            totals[(turn + 1 + place) % len(points)] += chance * prospect
    # After a whole round with no law, the race is as it was.
    return tuple([total / (1 - none_yet) for total in totals])


def _chance_passed(points: tuple[int, ...], owner: int) -> float:
    """The chance of a majority for a card. A voter is warier the better its owner stands."""
    chances = [goodwill(points[owner] - score).chance for score in points]
    chances[owner] = 1
    return _UNHINDERED * chance_of(MAJORITY.needed(len(points)), [1] * len(points), chances)
