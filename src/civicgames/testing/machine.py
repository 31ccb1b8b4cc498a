"""A Hypothesis state machine that plays a game in step with the user's own model."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from random import Random
from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import Refusal, SetupError
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.game import Game
from civicgames.matches.match import Match
from civicgames.matches.reading import remarks_by_step
from civicgames.talk import Remark
from civicgames.testing.drawing import examples, report
from civicgames.testing.examples import Example
from civicgames.testing.hints import Hints
from civicgames.testing.setups import SEEDS
from civicgames.testing.source import Reproduction
from civicgames.testing.strategies import actions, illegal_actions
from civicgames.testing.styles import some_style
from civicgames.testing.talking import exchange
from civicgames.testing.tracing import untraced
from civicgames.testing.twinning import Twin, secrets_of, some_viewer, twin_of

_SETUP = ("players", "rules", "pack", "deal")
_HINTS = ("cards", "until", "talk")
_MOVES_TO_TELL_APART = 20


class GameMachine(RuleBasedStateMachine):
    """Subclass this, set `game`, and override the hooks to drive your model beside ours.

    A run opens with a game from `playthroughs`, move by move. Hypothesis then mixes single moves,
    long runs of moves and illegal moves, undos if you override `on_undo`, and twins if you
    override `sent`. `check` runs after each move. You may add rules and invariants of your own.

    Attributes:
        game: The game to play.
        options: `players`, `rules`, `pack`, `deal`, `cards`, `until` and `talk`, as for
            `playthroughs`. No move is made while `until` is true.
        match: The game so far. In a hook, it is already past the move.
    """

    game: ClassVar[Game]
    options: ClassVar[Mapping[str, Any]] = {}
    match: Match[Any, Any, Any]
    _twin: Twin | None = None
    _is_copy = False

    def on_start(self) -> None:
        """Set your model up from `self.match`."""

    def on_move(self, action: Any) -> None:
        """Make a legal move in your model."""

    def on_say(self, remark: Remark) -> None:
        """Make a remark in your model. There are some only under the option `talk`."""

    def on_illegal(self, action: Any, refusal: Refusal) -> None:
        """Offer your model an illegal move, which it should refuse."""

    def on_undo(self) -> None:
        """Take back the last move in your model."""

    def check(self) -> None:
        """Assert that your model agrees with `self.match`."""

    def sent(self, seat: int | None) -> object:
        """What your model has sent to a seat, or with `None` to a spectator.

        If you override this, two more instances of your class are now and then taken through the
        match and a twin of it. They must give equal values at every step.
        """
        return None

    def teardown(self) -> None:
        """Print a failing game as Python. Call this if you override it."""
        if hasattr(self, "match") and not self._is_copy:
            note(Reproduction(self.match, self._twin))

    @initialize(data=st.data())
    def _start(self, data: st.DataObject) -> None:
        if not hasattr(self, "game"):
            raise SetupError(f"Set `game` on {type(self).__name__}.")
        with untraced():
            opening = data.draw(self._openings())
            report(opening)
        self._begin(opening.match)
        remarks = remarks_by_step(opening.match)
        self._say(remarks.get(0, ()))
        for step, action in enumerate(opening.match.actions, 1):
            self._play(action)
            self._say(remarks.get(step, ()))
        if opening.twin:
            self._check_models_are_apart(opening.twin.seat)
            self._compare(opening.twin)

    @precondition(lambda self: self._goes_on())
    @rule(data=st.data())
    def _move(self, data: st.DataObject) -> None:
        self._play(data.draw(actions(self.game, self.match.state)))

    @precondition(lambda self: self._goes_on())
    @rule(count=st.integers(1, 120), seed=SEEDS)
    def _play_on(self, count: int, seed: int) -> None:
        rng = Random(seed)
        style = some_style(self.game, rng)
        for _ in range(count):
            if not self._goes_on():
                break
            state = self.match.state
            self._play(style.choose(self.game, state, self.game.legal_actions(state), rng))

    @precondition(lambda self: self.options.get("talk"))
    @rule(seed=SEEDS)
    def _talk(self, seed: int) -> None:
        self._say(exchange(self.match, Random(seed)))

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

    @precondition(lambda self: self._has_twins())
    @rule(seed=SEEDS)
    def _run_a_twin(self, seed: int) -> None:
        match, rng = self.match, Random(seed)
        seat = some_viewer(match.state.setup.players, rng)
        secrets = secrets_of(self.game, match.state, match.actions, seat)
        if twin := twin_of(match, seat, secrets, rng):
            self._compare(twin)

    @classmethod
    def _has_twins(cls) -> bool:
        return cls.sent is not GameMachine.sent

    @classmethod
    @cached
    def _openings(cls) -> st.SearchStrategy[Example]:
        for name in cls.options:
            if name not in (*_SETUP, *_HINTS):
                hint = did_you_mean(name, (*_SETUP, *_HINTS))
                raise SetupError(f"A GameMachine has no option {quoted(name)}.{hint}")
        asked = {name: cls.options[name] for name in _HINTS if name in cls.options}
        hints = Hints.checked(cls.game, **asked, twin=cls._has_twins())
        return examples(cls.game, hints, *map(cls.options.get, _SETUP))

    def _goes_on(self) -> bool:
        until = self.options.get("until")
        return self.match.outcome is None and not (until and until(self.match))

    def _check_models_are_apart(self, seat: int | None) -> None:
        """Refuse instances that share a model, because they would agree whatever it leaked."""
        with self._copy(self.match) as moving, self._copy(self.match) as idle:
            idle.sent(seat)  # A `sent` that gives only what is new has nothing more after this.
            before = deepcopy(idle.sent(seat))
            for action in self.match.actions[:_MOVES_TO_TELL_APART]:
                moving._play(action)
            if idle.sent(seat) != before:
                raise SetupError(
                    f"`sent` of one {type(self).__name__} changed while only another moved, so "
                    "twins cannot be compared. Make a new model in `on_start`, and keep it on "
                    "`self`."
                )

    def _compare(self, twin: Twin) -> None:
        """Take two fresh models through the match and its twin, side by side."""
        self._twin = twin
        with self._copy(self.match) as one, self._copy(twin.match) as other:
            sides = [
                (model, match.actions, remarks_by_step(match))
                for model, match in [(one, self.match), (other, twin.match)]
            ]
            for step in range(self.match.step + 1):
                for model, moves, _ in sides if step else ():
                    model._play(moves[step - 1])
                _expect_alike(one, other, twin.seat)
                if any(step in remarks for *_, remarks in sides):
                    for model, _, remarks in sides:
                        model._say(remarks.get(step, ()))
                    _expect_alike(one, other, twin.seat)
        self._twin = None

    @contextmanager
    def _copy(self, match: Match[Any, Any, Any]) -> Iterator["GameMachine"]:
        copy = type(self)()
        copy._is_copy = True
        try:
            copy._begin(match)
            yield copy
        finally:
            copy.teardown()

    def _begin(self, match: Match[Any, Any, Any]) -> None:
        self.match = Match.from_setup(self.game, match.state.setup)
        self.on_start()
        self.check()

    def _play(self, action: Any) -> None:
        self.match = self.match.play(action)
        self.on_move(action)
        self.check()

    def _say(self, remarks: Iterable[Remark]) -> None:
        for remark in remarks:
            self.match = self.match.say(remark)
            self.on_say(remark)
            self.check()


def _expect_alike(one: GameMachine, other: GameMachine, seat: int | None) -> None:
    real, twin = one.sent(seat), other.sent(seat)
    if real != twin:
        raise AssertionError(
            f"At step {one.match.step}, `sent({seat})` gives away a secret.\n"
            f"For the match: {real!r}\nFor its twin:  {twin!r}"
        )
