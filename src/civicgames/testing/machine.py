"""A Hypothesis state machine that plays a game in step with the user's own model."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from civicgames.core.chance import pick
from civicgames.core.errors import Refusal, SetupError
from civicgames.core.game import Game
from civicgames.matches.match import Match
from civicgames.testing.players import RANDOM_PLAYERS
from civicgames.testing.source import Reproduction
from civicgames.testing.strategies import SEEDS, actions, illegal_actions, starts


class GameMachine(RuleBasedStateMachine):
    """Subclass this, set `game`, and override the hooks to drive your model beside ours.

    Hypothesis mixes single moves, long runs of moves and illegal moves, and undos if you
    override `on_undo`. `check` runs after each one. You may add rules and invariants of your own.

    Attributes:
        game: The game to play.
        options: `players`, `rules` and `pack`, as for `playthroughs`.
        match: The game so far. In a hook, it is already past the move.
    """

    game: ClassVar[Game]
    options: ClassVar[Mapping[str, Any]] = {}
    match: Match[Any, Any, Any]

    def on_start(self) -> None:
        """Set your model up from `self.match`."""

    def on_move(self, action: Any) -> None:
        """Make a legal move in your model."""

    def on_illegal(self, action: Any, refusal: Refusal) -> None:
        """Offer your model an illegal move, which it should refuse."""

    def on_undo(self) -> None:
        """Take back the last move in your model."""

    def check(self) -> None:
        """Assert that your model agrees with `self.match`."""

    def teardown(self) -> None:
        """Print a failing game as Python. Call this if you override it."""
        if hasattr(self, "match"):
            note(Reproduction(self.match))

    @initialize(data=st.data())
    def _start(self, data: st.DataObject) -> None:
        if not hasattr(self, "game"):
            raise SetupError(f"Set `game` on {type(self).__name__}.")
        self.match = data.draw(starts(self.game, **self.options))
        self.on_start()
        self.check()

    @precondition(lambda self: self.match.outcome is None)
    @rule(data=st.data())
    def _move(self, data: st.DataObject) -> None:
        self._play(data.draw(actions(self.game, self.match.state)))

    @precondition(lambda self: self.match.outcome is None)
    @rule(count=st.integers(1, 120), seed=SEEDS)
    def _play_on(self, count: int, seed: int) -> None:
        rng = Random(seed)
        player = pick(RANDOM_PLAYERS, rng)
        for _ in range(count):
            if listed := self.game.legal_actions(self.match.state):
                self._play(player(self.game, self.match.state, listed, rng))

    @rule(data=st.data())
    def _illegal_move(self, data: st.DataObject) -> None:
        action = data.draw(illegal_actions(self.game, self.match.state))
        refusal = self.game.why_illegal(self.match.state, action)
        assert refusal is not None, f"{self.game.NAME} accepts {action}, which it does not list"
        self.on_illegal(action, refusal)
        self.check()

    @precondition(lambda self: type(self).on_undo is not GameMachine.on_undo and self.match.step)
    @rule()
    def _undo(self) -> None:
        self.match = self.match.undo()
        self.on_undo()
        self.check()

    def _play(self, action: Any) -> None:
        self.match = self.match.play(action)
        self.on_move(action)
        self.check()
