"""Which seats of an experiment's games played as a team."""

from collections.abc import Callable, Mapping
from itertools import permutations

from civicgames.core.base.cache import cached
from civicgames.core.base.phrases import player
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.story import Story
from civicgames.research.designs import Design
from civicgames.research.played import PlayedGame, condition_of, rebuild

Partners = Callable[[int, int, int], bool]
"""Given a game's index and two seats, whether they were partners in it."""


def partners_in(design: Design, games: Mapping[int, PlayedGame]) -> Partners:
    """The partners in some games.

    A game names its teams as the `contenders` of its debrief. They may change with the deal, so
    each game that is asked about is replayed. In a game that names none, partners are the seats
    that were tied in every game.
    """
    tied = _always_tied(design.players, games)

    @cached(size=1)
    def teams(index: int) -> list[set[int]]:
        game = condition_of(design, index, games[index]).game
        contenders = Toolkit.of(game).debrief.contenders
        if contenders is None:
            return list(map(set, tied))
        match = rebuild(design, index, games[index])
        story = Story(
            views=match.views(None),
            votes=match.votes,
            pack=match.state.setup.pack,
            names=tuple(map(player, range(match.state.setup.players))),
        )
        return [set(each.seats) for each in contenders(story)]

    return lambda index, one, other: any({one, other} <= team for team in teams(index))


def _always_tied(players: int, games: Mapping[int, PlayedGame]) -> set[tuple[int, int]]:
    """The pairs of seats that never finished apart; none if every game was a draw among all."""
    pairs = set(permutations(range(players), 2))
    tied = {
        (one, other)
        for one, other in pairs
        if all(
            it.scores[one] == it.scores[other] and (one in it.winners) == (other in it.winners)
            for it in games.values()
            if max(one, other) < len(it.scores)
        )
    }
    return set() if tied == pairs else tied
