"""How an example is drawn from Hypothesis, so that it is quick to make and shrinks well.

A game is drawn as a table and a seed, however long it is. Hypothesis shrinks by making its draws
fewer and smaller, but a smaller seed is only another game. So two more draws follow:

- A row of switches, which are bytes. Each that is zero replaces the example with a simpler one.
  Few are zero by chance, but to shrink a failure Hypothesis tries a zero in each place, and keeps
  those with which the test still fails.
- Ballast: draws that decide nothing, more of them for a larger example. With it, Hypothesis never
  takes a longer game for a simpler one, and spends no switch that does nothing.
"""

from functools import cache, lru_cache
from itertools import pairwise
from math import log2
from random import Random
from typing import Any

from hypothesis import event, reject
from hypothesis import strategies as st

from civicgames.core.game import Game
from civicgames.testing.examples import Example
from civicgames.testing.hints import Hints
from civicgames.testing.playing import Table
from civicgames.testing.search import Search
from civicgames.testing.setups import SEEDS, draw_table
from civicgames.testing.simpler import simpler

_SWITCHES = st.binary(min_size=40, max_size=40)
_EXACT_SIZES = 14
_IDLE_SWITCHES = 2
_TABLES = 10


def examples(
    game: Game, hints: Hints, players: Any, rules: Any, pack: Any, deal: Any
) -> st.SearchStrategy[Example]:
    """Examples that meet the hints. The other arguments are values, strategies or `None`."""
    search = Search(hints, any_players=players is None)
    # Shrinking asks for the same games again and again.
    searched = lru_cache(maxsize=16)(search.example)
    simplified = lru_cache(maxsize=256)(lambda old, switch: simpler(old, search, Random(switch)))
    drawn = any(isinstance(each, st.SearchStrategy) for each in (rules, pack, deal))
    found, fruitless = False, 0

    def draw_first(draw: st.DrawFn) -> Example:
        nonlocal found, fruitless
        tried: set[Table] = set()
        for number in range(_TABLES):
            table = draw_table(draw, game, (players, rules, pack, deal))
            seed = draw(SEEDS) * _TABLES + number
            hopeless = not found and fruitless >= _TABLES
            if hopeless or (drawn and table in tried):
                continue
            tried.add(table)
            if lack := hints.lacking(table):
                if not isinstance(pack, st.SearchStrategy):
                    raise lack
            elif example := searched(table, seed):
                found = True
                return example
            fruitless += 1
        if found or fruitless < _TABLES:
            reject()
        raise (not search.games and hints.lacking(table)) or search.failure(game.NAME)

    @st.composite
    def example(draw: st.DrawFn) -> Example:
        current, idle = draw_first(draw), 0
        # Hypothesis works from the last byte to the first. A lone zero, which is common by
        # chance, does nothing.
        zeros = [place for place, byte in enumerate(reversed(draw(_SWITCHES))) if byte == 0]
        for before, switch in pairwise(zeros):
            if idle < _IDLE_SWITCHES:
                smaller = simplified(current, f"{before} {switch}")
                current, idle = smaller or current, idle + (smaller is None)
        draw(_ballast(_weight(current.size) + idle))
        return current

    return example()


def _weight(size: int) -> int:
    """Small sizes are told apart exactly. Draws take time, so large ones only roughly."""
    return min(size, _EXACT_SIZES) + int(2 * log2(max(1, size / _EXACT_SIZES)))


@cache
def _ballast(draws: int) -> st.SearchStrategy[Any]:
    return st.lists(st.integers(0, 0), min_size=draws, max_size=draws)


def report(example: Example) -> None:
    """Tell Hypothesis's statistics what an example reached."""
    line = example.line
    event("style", example.plan.style.name)
    event("stopped in phase", str(line[-1].state.phase))
    reached = {
        "phase": {str(moment.state.phase) for moment in line},
        "action": {type(moment.action).__name__ for moment in line[1:]},
        "event": {type(each).__name__ for moment in line for each in moment.state.events},
        "card": {card for moment in line for card in moment.entered},
    }
    for kind, names in reached.items():
        for name in names:
            event(f"{kind} {name}")
