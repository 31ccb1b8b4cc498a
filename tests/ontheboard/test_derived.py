"""The caches: no state leads to one, and none outlives its pack."""

import gc
import weakref
from fractions import Fraction
from random import Random

import attrs

from civicgames import ontheboard as game
from civicgames.core.base.log import Log
from civicgames.core.base.values import Value
from tests.ontheboard.tables import PACK, random_line


def parts(value):
    """The value and all that its fields and items hold."""
    yield value
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from parts(getattr(value, field.name))
    elif isinstance(value, tuple | Log):
        for item in value:
            yield from parts(item)


def test_states_and_views_hold_only_immutable_values():
    for _, state in list(random_line(4, seed=0))[::20]:
        for part in parts((state, game.view(state, 0, recall=True))):
            assert part is None or isinstance(part, Value | tuple | str | int | Fraction)


def test_a_pack_is_freed_after_play():
    pack, rng = attrs.evolve(PACK, name="Ours"), Random(0)
    state = game.new_game(4, seed=0, pack=pack)
    while waiting := game.to_act(state):
        view = game.view(state, waiting[0], recall=True)
        state = game.apply(state, game.heuristic(view, game.legal_actions(state, waiting[0]), rng))
    game.features(view)
    reference = weakref.ref(pack)
    del pack, state, view
    gc.collect()
    assert reference() is None
