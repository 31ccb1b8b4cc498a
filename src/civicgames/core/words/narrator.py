"""Moves, events and results in words, for any game."""

import re
from collections.abc import Iterable
from typing import Any

import attrs

from civicgames.core.errors import SetupError
from civicgames.core.game import Game, check_is_game
from civicgames.core.pictures.parts import seat_names
from civicgames.core.scoring import Outcome, verdict
from civicgames.core.text import quoted


class Narrator:
    """Words for one table. They are plain text: escape them for HTML as you would any other.

    Args:
        game: The game being played.
        view: Any view of the match. Only its pack and its number of players are used.
        names: A name for each seat; "Seat 0" and so on by default.
    """

    def __init__(self, game: Game, view: Any, names: Iterable[str] | None = None) -> None:
        check_is_game(game)
        if not hasattr(view, "pack"):
            raise SetupError(
                f"A Narrator needs a view, such as match.view(None), not {quoted(view)}."
            )
        self._game = game
        self._pack = view.pack
        players = getattr(view, "players", None)
        if players is None:  # The contract does not make a view say how many play.
            names = None if names is None else tuple(names)
            players = game.PLAYERS[-1] if names is None else len(names)
        self._names = seat_names(names, players)

    def label(self, action: Any) -> str:
        """A few words for an action's button."""
        label = getattr(self._game, "label", None)
        return label(action, self._pack, self._names) if label else self._spell(action, "seat")

    def sentence(self, event: Any) -> str:
        """A sentence on an event."""
        sentence = getattr(self._game, "sentence", None)
        return sentence(event, self._pack, self._names) if sentence else f"{self._spell(event)}."

    def verdict(self, outcome: Outcome) -> str:
        """A sentence on who won."""
        if not isinstance(outcome, Outcome):
            raise SetupError(
                f"A verdict needs the Outcome of a finished game, not {quoted(outcome)}."
            )
        return verdict(outcome, self._names)

    def _spell(self, value: Any, omit: str | None = None) -> str:
        title = re.sub(r"(?<!^)(?=[A-Z])", " ", type(value).__name__).capitalize()
        fields = attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}
        details = [
            self._names[item] if name == "seat" else f"{name.replace('_', ' ')} {item}"
            for name, item in fields.items()
            if name != omit
        ]
        return f"{title}: {', '.join(details)}" if details else title
