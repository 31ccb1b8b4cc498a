"""Unfinished games, as each release's terminal and classroom server saved them.

`expected.json` beside them has what that release itself read from each.
"""

import json

import pytest

from civicgames import Match, to_data
from tests.support import ROOT


def every_save(writer):
    """Run a test on each save by the `"terminal"` or the `"classroom"`, or with `"*"` by either."""
    paths = sorted((ROOT / "tests" / "stored").glob(f"saves-*/{writer}-*.json"))
    assert paths
    return pytest.mark.parametrize("stored", paths, ids=lambda it: f"{it.parent.name}/{it.stem}")


def opened_whole(stored):
    """The match in a save, which must stand exactly where its release left it."""
    match, data = Match.from_json(stored.read_bytes()), json.loads(stored.read_bytes())
    seats = range(match.state.setup.players)
    assert json.loads((stored.parent / "expected.json").read_bytes())[stored.name] == {
        "step": match.step,
        "cursor": match.cursor,
        "moves": {str(seat): len(match.legal_actions(seat)) for seat in match.to_act},
        "remarks": [len(match.conversation(seat).remarks) for seat in seats],
    }
    assert [to_data(action) for action in match.actions] == data["actions"]
    assert match.meta == data["meta"]
    if match.game.NAME == "keepit":
        assert match.state.setup.rules.powers_any_time is False
    return match
