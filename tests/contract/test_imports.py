"""A game's rules load none of its tools."""

import subprocess
import sys

import pytest

from civicgames import GAMES, core
from tests.support import every_game

PLAY = """
import sys
from civicgames import {name} as game
state = game.new_game(4, seed=1)
while game.to_act(state):
    game.view(state, 0, recall=True)
    state = game.apply(state, game.legal_actions(state)[0])
game.check_invariants(state)
assert game.outcome(state)
print(*(name for name in sys.modules if name.startswith("civicgames.")))
"""
TOOLS = {"tooling", "pictures", "words", "toolkit", "storage", "narrator", "bots", "matches"}


@pytest.mark.parametrize("name", GAMES)
def test_playing_a_game_loads_no_tool(name):
    command = [sys.executable, "-c", PLAY.format(name=name)]
    loaded = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert f"civicgames.{name}.rules" in loaded
    assert [module for module in loaded if TOOLS & set(module.split("."))] == []


@every_game
def test_every_exported_name_loads(game):
    for package in (game, core):
        assert set(package.__all__) <= set(dir(package))
        for name in package.__all__:
            getattr(package, name)
        assert not hasattr(package, "no_such_name")
