"""How an example is drawn from Hypothesis, so that it is quick to make and shrinks well.

A game is drawn as a configuration and a seed, however long it is. Hypothesis shrinks by making its
draws fewer and smaller, but a smaller seed is only another game. So two more draws follow:

- A row of switches, which are bytes. A zero turns a switch on, which replaces the example with a
  simpler one. To shrink a failure Hypothesis tries a zero in each place, and keeps those with
  which the test still fails.
- Padding: draws that decide nothing, more of them for a larger example. Hypothesis prefers fewer
  draws, so it never takes a longer game for a simpler one, nor keeps a switch that does nothing.
"""

from itertools import islice, takewhile
from math import log2
from random import Random
from typing import Any

from hypothesis import event, reject
from hypothesis import strategies as st

from civicgames.core.base.cache import cached
from civicgames.core.game import Game
from civicgames.testing.examples import Example
from civicgames.testing.hints import Hints
from civicgames.testing.playing import Config
from civicgames.testing.search import Search
from civicgames.testing.setups import SEEDS, draw_config
from civicgames.testing.simpler import simpler, trimmed

_APART = 4
_TRIMS = [2**power for power in reversed(range(8)) for _ in range(_APART)]
_CUTS = (*_TRIMS, *[None] * 96, *_TRIMS[-4 * _APART :])
"""How many stops each switch cuts from the end of the game. With `None` it tries other games.

The first cuts end the game where its fault first shows, so that its last move is the chief suspect.
"""
_BYTES = len(_CUTS) + 1
_SWITCHES = st.binary(min_size=_BYTES, max_size=_BYTES)
_BOLD_SWITCHES = len(_TRIMS) + 12
"""Switches before this one try games that may lack the example's rare traits, which is quick."""
_EXACT_SIZES = 12
_IDLE_SWITCHES = 3
"""Once so many switches have tried other games in vain, the rest are ignored."""
_PADDING_PER_IDLE_SWITCH = 8
"""The padding for each switch that found nothing. It outweighs what a simpler example saves."""
_CONFIGS_TO_TRY = 10
_MOST_FAILED_DEALS = 40
"""After so many examples that could not be dealt, say why. At 50, a health check fails."""


def examples(
    game: Game, hints: Hints, players: Any, rules: Any, pack: Any, deal: Any
) -> st.SearchStrategy[Example]:
    """Examples that meet the hints. The other arguments are values, strategies or `None`."""
    search = Search(hints, any_players=players is None)
    drawn = any(isinstance(each, st.SearchStrategy) for each in (rules, pack, deal))
    found, fruitless, misfits = False, 0, 0

    def some_config(draw: st.DrawFn) -> Config:
        nonlocal misfits
        config = draw_config(draw, game, (players, rules, pack, deal))
        if isinstance(config, Config):
            return config
        misfits += 1
        if found or misfits < _MOST_FAILED_DEALS:
            reject()
        raise config

    def draw_first(draw: st.DrawFn) -> Example:
        nonlocal found, fruitless
        tried: set[Config] = set()
        for number in range(_CONFIGS_TO_TRY):
            config = some_config(draw)
            seed = draw(SEEDS) * _CONFIGS_TO_TRY + number
            hopeless = not found and fruitless >= _CONFIGS_TO_TRY
            if hopeless or (drawn and config in tried):
                continue
            tried.add(config)
            if lack := hints.lacking(config):
                if not isinstance(pack, st.SearchStrategy):
                    raise lack
            elif example := _searched(search, config, seed):
                found = True
                return example
            fruitless += 1
        if found or fruitless < _CONFIGS_TO_TRY:
            reject()
        raise (not search.games and hints.lacking(config)) or search.failure(game.NAME)

    @st.composite
    def example(draw: st.DrawFn) -> Example:
        current, useful, idle = draw_first(draw), 0, 0
        switches = draw(_SWITCHES)
        for switch in _active_switches(switches):
            if smaller := _simplified(search, current, switch):
                current, useful = smaller, useful + 1
            elif not _CUTS[switch]:
                idle += 1
            if idle == _IDLE_SWITCHES:
                break
        waste = switches.count(0) - useful + _PADDING_PER_IDLE_SWITCH * idle
        # Nothing but zeros is the simplest example of all, so it needs no extra padding.
        draw(_padding(_weight(current.size) + (waste if any(switches) else 0)))
        return current

    return example()


# Shrinking asks for the same games again and again. Keeping many would slow the garbage collector.
_searched = cached(Search.example, size=4)


@cached(size=256)
def _simplified(search: Search, old: Example, switch: int) -> Example | None:
    rng = Random(f"{switch} {old.script.seed} {old.size}")
    if cut := _CUTS[switch]:
        return trimmed(old, cut, rng)
    return simpler(old, search, rng, careful=switch > _BOLD_SWITCHES)


def _active_switches(switches: bytes) -> list[int]:
    """The places of the zeros that count, from the last byte, where Hypothesis begins.

    A zero counts only once every byte before it has been shrunk. So one that came by chance does
    not, and switches take effect in order, each on the simplest example so far. Nor does one count
    that closely follows another: Hypothesis tries neighbours together, and each such pair would
    mean new games to play.
    """
    shrunk = takewhile(lambda byte: byte <= 1, reversed(switches))
    places: list[int] = []
    for place, byte in enumerate(islice(shrunk, 1, None)):
        if byte == 0 and (not places or place - places[-1] >= _APART):
            places.append(place)
    return places


def _weight(size: int) -> int:
    """The padding for a size: exact for small sizes, and rough for large ones, to save time."""
    return min(size, _EXACT_SIZES) + int(2 * log2(max(1, size / _EXACT_SIZES)))


@cached
def _padding(draws: int) -> st.SearchStrategy[Any]:
    return st.lists(st.integers(0, 0), min_size=draws, max_size=draws)


def report(example: Example) -> None:
    """Tell Hypothesis's statistics what an example reached."""
    line = example.line
    event("style", example.script.style.name)
    event("stopped in phase", str(line[-1].state.phase))
    reached = {
        "phase": {str(frame.state.phase) for frame in line},
        "action": {type(frame.action).__name__ for frame in line[1:]},
        "event": {type(each).__name__ for frame in line for each in frame.state.events},
        "card": {card for frame in line for card in frame.entered},
    }
    for kind, names in reached.items():
        for name in names:
            event(f"{kind} {name}")
