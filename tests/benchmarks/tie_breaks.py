"""Whether what best play passes in EUPG depends on the tie-break, or on how parties select.

Usage: python -m tests.benchmarks.tie_breaks [SEED]
"""

import sys
from collections import Counter
from functools import cache
from itertools import product
from statistics import mean

from civicgames import eupg
from civicgames.eupg.tooling.solver import _Search, _shares_of_the_win
from tests.benchmarks.solver import showdowns

WORTHS = {
    "the score": lambda scores: scores,
    "the win": _shares_of_the_win,
    "the win, then the score": lambda scores: tuple(
        zip(_shares_of_the_win(scores), scores, strict=True)
    ),
}


class Search(_Search):
    """The search with any tie-break. Its results are the scores, then the amendments passed."""

    def __init__(self, state, worth, tied):
        super().__init__(state, "score")
        self.worth, self.tied = cache(lambda result: worth(result[:-1])), tied

    def _if_all_pass(self, position):
        amendments = zip(*[each.sides for each in position], strict=True)
        points = [self.points(proposer, sides) for proposer, sides in enumerate(amendments)]
        return (*map(sum, zip(*points, strict=True)), sum(map(any, points)))

    def _play(self, order, placing, end):
        for party in reversed(order):
            placed, passed = self.worth(placing[party])[party], self.worth(end)[party]
            if placed > passed or (placed == passed and self.tied == "places"):
                end = placing[party]
        return end

    def from_the_showdown(self):
        """What best play is worth to each seat, and how many amendments it passes."""
        position, team_of = self._start(), self.state.seating.team_of
        order = tuple(team_of[seat].number for seat in self.state.waiting)
        placing = {party: self._best_placement(position, party) for party in order}
        result = self._play(order, placing, self._if_all_pass(position))
        return [self.worth(result)[team.number] for team in team_of], result[-1]


def is_stable(selection, options, worths):
    """Whether no party would gain by selecting otherwise."""
    return all(
        worths[*selection[:seat], other, *selection[seat + 1 :]][seat] <= worths[selection][seat]
        for seat, actions in enumerate(options)
        for other in actions
    )


def main(seed=0):
    for players, aim, tied in product((3, 4), WORTHS, ("places", "passes")):
        start = eupg.new_game(players, seed=seed)
        options = [eupg.legal_actions(start, seat) for seat in range(players)]
        worths, passed = {}, {}
        for each, state in zip(product(*options), showdowns(players, seed), strict=True):
            worths[each], passed[each] = Search(state, WORTHS[aim], tied).from_the_showdown()
        stable = Counter(passed[each] for each in passed if is_stable(each, options, worths))
        print(
            f"{players} parties, for {aim}, where a tied party {tied}: "
            f"{mean(passed.values()):.2f} pass, none in {[*passed.values()].count(0)} selections; "
            f"stable selections, by how many pass: {dict(sorted(stable.items()))}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
