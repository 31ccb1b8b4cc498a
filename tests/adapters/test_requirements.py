"""What the adapters need, and what they say when it is missing."""

import subprocess
import sys

import pytest

from civicgames import Outcome, SetupError, adapters
from civicgames.adapters.choices import win_shares
from tests.adapters import encoded_meeting
from tests.adapters.drivers import altered
from tests.docs import town_meeting


@pytest.mark.parametrize(
    "adapt", [lambda game: adapters.pettingzoo.env(game, 3), adapters.openspiel.register]
)
def test_a_game_without_the_encoded_members_is_told_which(adapt):
    with pytest.raises(SetupError, match="meeting lacks `all_actions`, `features` and `max_moves`"):
        adapt(town_meeting)
    with pytest.raises(SetupError, match=r"lacks `features`\."):
        adapt(altered(encoded_meeting, features=None))


def test_without_the_extras_the_package_imports_and_each_adapter_names_its_own():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "gymnasium", "pettingzoo", "pyspiel"]))
from civicgames import CivicGamesError, adapters
for name in ("pettingzoo", "gymnasium", "openspiel"):
    try:
        getattr(adapters, name)
    except CivicGamesError as error:
        print(isinstance(error, ImportError), f"civicgames[{name}]" in str(error))
adapters.text.env("eupg").reset(3)
print(hasattr(adapters, "gym"))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.split() == [b"True"] * 6 + [b"False"]


def test_a_game_that_nobody_wins_is_a_tie():
    outcome = Outcome(scores=(0, 0), winners=(), reason="collapse", breakdown=((), ()))
    assert win_shares(outcome) == [0.5, 0.5]
