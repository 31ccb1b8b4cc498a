"""The game in play behind a PettingZoo or Gymnasium environment."""

import sys
import warnings
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Final

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from civicgames.adapters.choices import check_choice, payoff_for
from civicgames.adapters.encoding import Encoding
from civicgames.catalog.games import GAMES
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.deal import check_seed
from civicgames.core.pictures.views import to_html, to_text
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.features import Notebook
from civicgames.matches.match import Match
from civicgames.matches.positions import to_play_on

RENDER_MODES: Final = ("ansi", "html", "human")
_OPTIONS: Final = ("deal", "start")


class Episode:
    """An environment's current game, which `restart` deals afresh.

    Attributes:
        payoff: What each seat is paid for an outcome.
    """

    def __init__(self, encoding: Encoding, reward: str, render_mode: str | None) -> None:
        check_choice("render_mode", render_mode, (*RENDER_MODES, None))
        self._encoding, self.payoff = encoding, payoff_for(reward)
        self._position: Any = None
        self._moves: list[Any] = []
        self._match: Match[Any, Any, Any] | None = None
        self._notebook = Notebook()
        self._next_seed: int | None = None

    def restart(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        """Deal by the arguments of a reset. A seed also fixes the unseeded deals that follow."""
        if not isinstance(options, Mapping | None):
            raise SetupError(f"The options of a reset are a dict, not {quoted(options)}.")
        for key in options or ():
            if key not in _OPTIONS:  # No error, because the peers' checkers pass keys of their own.
                hint = did_you_mean(key, _OPTIONS)
                warnings.warn(f"reset() ignores the option {quoted(key)}.{hint}", stacklevel=3)
        seed = self._next_seed if seed is None else check_seed(seed)
        encoding, given = self._encoding, options or {}
        deal, start = given.get("deal"), given.get("start")
        if start is None:
            self._position = encoding.game.new_game(
                encoding.players, seed=seed, deal=deal, rules=encoding.rules, pack=encoding.pack
            )
            self._match = None
        elif deal is None:
            self._match = self._check_start(start)
            self._position = self._match.state
        else:
            raise SetupError('The start has its own deal, so leave out the option "deal".')
        self._moves = []
        # An episode never goes back, and a shipped game's recall forgets nothing.
        self._notebook = Notebook(only_grows=encoding.game is GAMES.get(encoding.game.NAME))
        self._next_seed = None if seed is None else _seed_after(seed)

    def position(self) -> Any:
        """The game's own state, or an error before the first deal."""
        if self._position is None:
            raise SetupError("The environment has no game yet. Call reset() first.")
        return self._position

    def play(self, move: Any) -> Any:
        """Make one of the game's own moves, and return the new state."""
        self._position = self._encoding.game.apply(self._position, move)
        self._moves.append(move)
        return self._position

    def match(self) -> Match[Any, Any, Any]:
        """The game so far, made only when asked for: a move in a match costs several bare ones."""
        match = self._match or Match.from_setup(self._encoding.game, self.position().setup)
        for move in self._moves:
            match = match.play(move)
        self._match, self._moves = match, []
        return match

    def vector(self, seat: int) -> NDArray[np.float32]:
        """The features of a seat's recall view."""
        view = self._encoding.game.view(self.position(), seat, recall=True)
        return self._encoding.vector(view, self._notebook)

    def render(self, mode: str | None) -> str | None:
        """Draw what a spectator sees."""
        view = self._encoding.game.view(self.position(), None)
        if mode is None:
            logger.warn("There is nothing to render: give env() a render_mode.")
        elif mode == "human":
            # The stream is the user's, so it keeps its encoding, with escapes for what that lacks.
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            text = to_text(view).encode(encoding, "backslashreplace").decode(encoding)
            sys.stdout.write(f"{text}\n")
        else:
            return to_html(view) if mode == "html" else to_text(view)
        return None

    def _check_start(self, start: object) -> Match[Any, Any, Any]:
        """The match to play on from. The spaces are fixed, so it must be of this very table."""
        match, encoding = to_play_on(start), self._encoding
        setup = match.state.setup
        for part, its, own in (
            ("game", match.game, encoding.game),
            ("number of players", setup.players, encoding.players),
            ("rules", setup.rules, encoding.rules),
            ("pack", setup.pack, encoding.pack),
        ):
            if its != own:
                raise SetupError(
                    f"The start differs from this environment in its {part}. "
                    "Make the environment with the start's game, players, rules and pack."
                )
        return match


def result_info(outcome: Outcome | None, seat: int) -> dict[str, Any]:
    """A seat's `score` and whether it `won`: 0 and `False` until the end."""
    if outcome is None:
        return {"score": 0, "won": False}
    return {"score": outcome.scores[seat], "won": seat in outcome.winners}


def _seed_after(seed: int) -> int:
    """A hash, so that environments seeded 0, 1, 2 and so on never repeat each other's deals."""
    return int.from_bytes(sha256(f"{seed:x}".encode()).digest())
