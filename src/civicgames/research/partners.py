"""Which seats of an experiment's games played as a team."""

from collections.abc import Callable, Mapping
from itertools import permutations

from civicgames.core.base.cache import cached
from civicgames.core.base.phrases import player
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.story import Story
from civicgames.research.plans import Plan
from civicgames.research.played import Played, rebuild

Partners = Callable[[int, int, int], bool]
"""Given a game's index and two seats, whether they were partners in it."""


def partners_in(plan: Plan, games: Mapping[int, Played]) -> Partners:
    """The partners in the games of one table.

    A game names its teams as the `contenders` of its debrief. They may change with the deal, so
    each game that is asked about is replayed. In a game that names none, partners are the seats
    that finished level in every game.
    """
    contenders = Toolkit.of(plan.tables[0].game).debrief.contenders
    if contenders is None:
        level = _always_level(plan.players, games)
        return lambda _, one, other: (one, other) in level

    @cached(size=1)
    def teams(index: int) -> list[set[int]]:
        match = rebuild(plan, index, games[index])
        story = Story(
            views=match.views(None),
            votes=match.votes,
            pack=match.state.setup.pack,
            names=tuple(map(player, range(plan.players))),
        )
        return [set(each.seats) for each in contenders(story)]

    return lambda index, one, other: any({one, other} <= team for team in teams(index))


def _always_level(players: int, games: Mapping[int, Played]) -> set[tuple[int, int]]:
    """The pairs of seats that never finished apart; none if every game was a draw among all."""
    pairs = set(permutations(range(players), 2))
    level = {
        (one, other)
        for one, other in pairs
        if all(
            it.scores[one] == it.scores[other] and (one in it.winners) == (other in it.winners)
            for it in games.values()
        )
    }
    return set() if level == pairs else level
