"""What tests in several folders share."""

import os
import re
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from civicgames import GAMES, Match

DEEP = bool(os.environ.get("CIVICGAMES_DEEP"))
ROOT = Path(__file__).parent.parent

every_game = pytest.mark.parametrize("game", list(GAMES), indirect=True)


def play_on(match, moves=10**6, seed=0):
    """The match after so many moves, or at its end: half by the heuristic, half at random."""
    game, rng = match.game, Random(seed)
    for _ in range(moves):
        waiting = game.to_act(match.state)
        if not waiting:
            break
        seat = rng.choice(waiting)
        actions = game.legal_actions(match.state, seat)
        if hasattr(game, "heuristic") and rng.random() < 0.5:
            match = match.play(game.heuristic(match.view(seat, recall=True), actions, rng))
        else:
            match = match.play(rng.choice(actions))
    return match


@cache
def finished(game, players=4, seed=0, varied=False):
    """A whole match. A varied one has generated rules and a generated pack."""
    rng = Random(seed)
    pack = game.random_pack(rng) if varied else None
    rules = game.random_rules(players, pack, rng) if varied else None
    return play_on(Match.start(game, players, seed=seed, rules=rules, pack=pack), seed=seed)


def steps(match, most=12):
    """The match at evenly spaced steps, the first and the last among them."""
    stride = max(1, match.step // most)
    return [match.at(step) for step in [*range(0, match.step, stride), match.step]]


def code_blocks(page, language="python"):
    text = Path(page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def with_members(game, **members):
    """A game like a shipped one, with some members replaced."""
    return SimpleNamespace(**{name: getattr(game, name) for name in game.__all__} | members)
