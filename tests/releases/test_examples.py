"""The examples in each release's manual run against today's code.

One that a break stops must run after the upgrade step that the changelog gives.
"""

import sys
from typing import NamedTuple

import pytest

from tests.docs.running import run_examples
from tests.releases.released import changes_since, pages
from tests.support import code_blocks

pytestmark = pytest.mark.slow


class Upgrade(NamedTuple):
    """The changelog's words for a break, and the change that they ask of an example."""

    words: str
    old: str
    new: str


RECALL = "Pass `view(state, seat, recall=True)`."
UPGRADES = [
    Upgrade(
        RECALL, "eupg.view(state, seats[0]), act", "eupg.view(state, seats[0], recall=True), act"
    ),
    Upgrade(
        RECALL,
        "heuristic(game.view(state, seat),",
        "heuristic(game.view(state, seat, recall=True),",
    ),
]


def test_the_examples_run(release, version, monkeypatch, tmp_path):
    changes, failures = changes_since(version), {}
    for page in pages(release):
        blocks = code_blocks(page)
        for upgrade in UPGRADES:
            if upgrade.words in changes:
                blocks = [block.replace(upgrade.old, upgrade.new) for block in blocks]
        try:
            run_examples(page, blocks, monkeypatch, tmp_path / page.relative_to(release))
        except Exception as error:
            failures[page.name] = repr(error)
    assert failures == {}


def test_the_fifth_game_still_meets_the_contract(release, monkeypatch, tmp_path):
    page = release / "docs" / "fifth-game.md"
    check, *additions = code_blocks(page, "py")
    module = run_examples(page, [*code_blocks(page), *additions], monkeypatch, tmp_path / "game")
    monkeypatch.setitem(sys.modules, "town_meeting", module)
    exec(check, {})
