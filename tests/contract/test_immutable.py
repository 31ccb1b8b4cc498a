"""Nothing that can be changed is reachable from a state or a view."""

import gc
import weakref
from enum import Enum
from fractions import Fraction
from random import Random

import attrs
import pytest

from civicgames import GAMES, Deal
from civicgames.core.base.log import Log
from civicgames.core.base.values import FrozenMap

games = pytest.mark.parametrize("name", GAMES)


def is_frozen(value):
    """Whether the value is of an attrs class that refuses assignment."""
    return attrs.has(type(value)) and type(value).__setattr__ is not object.__setattr__


def mutable_parts(value, seen):
    """Whatever the value leads to that could be changed, in fields and in private slots alike."""
    if id(value) in seen or isinstance(value, str | int | Fraction | Enum | type | None):
        return
    seen[id(value)] = value
    if isinstance(value, Deal | FrozenMap):
        parts = [*value.keys(), *value.values()]
    elif isinstance(value, tuple | frozenset | Log) or is_frozen(value):
        parts = gc.get_referents(value)
    else:
        yield value
        return
    for part in parts:
        yield from mutable_parts(part, seen)


def states_and_views(game, pack):
    """Every state of a random game, and all its views."""
    rng, players = Random(0), 4
    state = game.new_game(players, seed=0, pack=pack)
    while True:
        yield state
        for seat in (None, *range(players)):
            view = game.view(state, seat, recall=True)
            game.features(view)  # The tools must leave nothing in a pack or a setup either.
            yield view
        if not (actions := game.legal_actions(state)):
            return
        state = game.apply(state, rng.choice(actions))


@games
def test_no_state_or_view_leads_to_anything_mutable(name):
    game = GAMES[name]
    values = tuple(states_and_views(game, game.random_pack(Random(0))))
    assert [type(part) for part in mutable_parts(values, {})] == []


@games
@pytest.mark.slow
def test_no_cache_keeps_a_pack_alive(name):
    game = GAMES[name]
    pack = game.random_pack(Random(0))
    reference = weakref.ref(pack)
    assert tuple(states_and_views(game, pack))
    del pack
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("hidden", [[], {}, set(), len, Random(0)])
def test_the_walk_finds_what_is_hidden_deep_in_a_state(hidden):
    state = GAMES["eupg"].new_game(4, seed=0)
    state = attrs.evolve(state, debate=Log.of([(FrozenMap(key=hidden),), 1]))
    assert any(part is hidden for part in mutable_parts(state, {}))
