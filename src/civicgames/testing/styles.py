"""Styles of play. Moves made evenly at random seldom pass a law, so each example has its own."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from civicgames.core.base.annotations import members
from civicgames.core.base.chance import pick
from civicgames.core.game import Game
from civicgames.core.votes import Choice
from civicgames.testing.players import Chooser, by_kind, purposeful, uniform

_MOODS = (
    ("agreeable", 0.95),
    ("agreeable", 0.8),
    ("agreeable", 0.8),
    ("divided", 0.55),
    ("obstructive", 0.25),
)
"""The name of each voting mood, and the chance that one of its votes is a yes."""


@frozen
class Style:
    """How all the seats choose their moves in one game."""

    name: str
    yes_rate: float
    player: Chooser

    def choose(self, game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
        """One of all the seats' legal actions."""
        if not isinstance(getattr(listed[0], "choice", None), Choice):
            return self.player(game, state, listed, rng)
        votes = game.legal_actions(state, pick(listed, rng).seat)
        votes_yes = rng.random() < self.yes_rate
        return pick([vote for vote in votes if is_yes(vote) == votes_yes] or votes, rng)


def some_style(game: Game, rng: Random) -> Style:
    """A mood for the votes, and a way to choose every other move."""
    mood, yes_rate = pick(_MOODS, rng)
    players = {
        "any move": uniform,
        "any kind of move": by_kind,
        "few kinds of move": _with_habits(game, rng),
        "to win": purposeful,
    }
    manner = pick(list(players), rng)
    return Style(f"{mood}, playing {manner}", yes_rate, players[manner])


def is_yes(action: Any) -> bool:
    """Whether an action is a vote in favour."""
    return getattr(action, "choice", None) is Choice.YES


def _with_habits(game: Game, rng: Random) -> Chooser:
    """A player who chooses some kinds of move far more often than others."""
    liking = {kind: pick((1, 30, 30, 200), rng) for kind in members(game.Action)}

    def player(game: Game, state: Any, listed: Sequence[Any], rng: Random) -> Any:
        kinds = list(dict.fromkeys(map(type, listed)))
        [kind] = rng.choices(kinds, [liking[kind] for kind in kinds])
        return pick([action for action in listed if type(action) is kind], rng)

    return player
