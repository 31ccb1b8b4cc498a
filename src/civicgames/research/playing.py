"""Playing one game of a job."""

import asyncio
import json
import traceback
from collections.abc import Awaitable, Generator, Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

from civicgames.bots import HeuristicBot, RandomBot, say_for, speaking_turns
from civicgames.bots.seating import bot_for_game, has_method, tell_step
from civicgames.core.base.errors import CivicGamesError, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import Match
from civicgames.research.designs import Job
from civicgames.research.played import PlayedGame, check_columns, encode_moves, replay
from civicgames.talk import Remark

T = TypeVar("T")

Resumable: TypeAlias = Generator[Awaitable[Any], Any, T]
"""A generator that yields each awaitable of an async bot, and is resumed with its result."""


class SimulationError(CivicGamesError):
    """A bot, a house rule, a column function or a worker failed.

    Attributes:
        index: The index of the game that failed, or of the first that was lost with a worker.
        record: That game up to the failure, for `Match.from_json`. A lost game has no moves.
        results: What the experiment would have returned, for the games that did finish.
    """

    results: Any = None

    def __init__(self, message: str, index: int, record: str) -> None:
        super().__init__(message, index, record)
        self.index = index
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


def play(job: Job, index: int) -> Resumable[PlayedGame]:
    """Play a game. Where several seats may act, the first in `to_act` does."""
    run = _GameRun(job, index)
    try:
        return (yield from run.play())
    except (Exception, SystemExit, asyncio.CancelledError) as raised:
        # Python wraps a `StopIteration` that leaves a generator.
        wrapped = type(raised) is RuntimeError and isinstance(raised.__cause__, StopIteration)
        error = (raised.__cause__ if wrapped else None) or raised
        frames = traceback.extract_tb(error.__traceback__)
        where = "".join(traceback.format_list([f for f in frames if f.filename != __file__][-3:]))
        raise SimulationError(
            f"In game {index}, {run.blamed()} failed. {type(error).__name__}: {error}\n{where}"
            "This error's `record` has the game so far, and `results` the finished games.",
            index,
            run.record(),
        ) from error


class _GameRun:
    """A game in play. `culprit` says which seat, or what else, is to blame for a failure."""

    def __init__(self, job: Job, index: int) -> None:
        self.job, self.design, self.index = job, job.design, index
        self.seating = job.seating(index)
        self.bots: list[Any] = [job.bots[place] for place in self.seating]
        self.game = self.design.condition(index).game
        self.places: list[int] = []
        self.talk: list[tuple[int, Remark]] = []
        self.culprit: int | str = "the game"

    @cached_property
    def match(self) -> Match[Any, Any, Any]:
        """The game so far. It is kept only if a bot speaks, since bare states are faster."""
        return self.design.start(self.index)

    def play(self) -> Resumable[PlayedGame]:
        for seat, bot in enumerate(self.bots):
            self.culprit = seat
            self.bots[seat] = bot_for_game(bot, seat)
        state = yield from self._moves()
        result = self.game.outcome(state)
        assert result is not None
        notes = yield from self._notes()
        self.culprit = "the function for columns"
        columns, players = self.job.columns, self.design.players
        names, values = check_columns(columns(self._so_far()), players) if columns else ((), ())
        return PlayedGame(
            seating=self.seating,
            packed=encode_moves(self.places),
            scores=tuple(result.scores),
            winners=tuple(result.winners),
            reason=result.reason,
            column_names=names,
            column_values=values,
            talk=tuple(self.talk),
            notes=notes,
        )

    def record(self) -> str:
        match = self._so_far()
        try:
            return match.to_json()
        except Exception:  # A house rule's scoring is what failed, and a record holds the outcome.
            return match.undo().to_json()

    def _moves(self) -> Resumable[Any]:
        """Play to the last state."""
        design, index, game = self.design, self.index, self.game
        rngs = [design.rng_for(index, seat) for seat in range(design.players)]
        speakers = {
            seat: design.rng_for(index, f"talk {seat}")
            for seat, bot in enumerate(self.bots)
            if has_method(bot, "speak")
        }
        order = design.rng_for(index, "order of talk") if speakers else None
        self.culprit = "the game"
        toolkit = Toolkit.of(game)
        state = game.new_game(**design.arguments(index))
        while waiting := game.to_act(state):
            if order:
                for seat in speaking_turns(self.match, speakers, order, design.talk_rounds):
                    yield from self._speak(seat, speakers[seat])
            seat = waiting[0]
            bot, actions = self.bots[seat], game.legal_actions(state, seat)
            # Our two simple bots are given no more of a view than they read.
            if type(bot) is RandomBot:
                action = bot.choose(game, None, actions, rngs[seat])
            elif type(bot) is HeuristicBot and toolkit.heuristic:
                view = game.view(state, seat, recall=toolkit.reads_recall(state))
                self.culprit = seat
                action = toolkit.heuristic(view, actions, rngs[seat])
            else:
                view = game.view(state, seat, recall=True)
                heard = {"conversation": self.match.conversation(seat)} if seat in speakers else {}
                self.culprit = seat
                tell_step(bot, len(self.places))
                action = yield from _answer(bot.choose(game, view, actions, rngs[seat], **heard))
            place = self._place_of(action, actions, state)
            self.culprit = "the game"
            if speakers:
                self.match = self.match.play(actions[place])
                state = self.match.state
            else:
                state = game.apply(state, actions[place])
            self.places.append(place)
        return state

    def _place_of(self, action: Any, actions: Sequence[Any], state: Any) -> int:
        """The index of a bot's choice among its legal actions, or `SetupError`."""
        for place, each in enumerate(actions):
            if each is action:  # Most bots return a listed object, and `==` is slower.
                return place
        if action in actions:
            return actions.index(action)
        why = self.game.why_illegal(state, action)
        cause = why.message if why else "It is another seat's."
        raise SetupError(f"It chose {quoted(action)}, which is illegal. {cause}")

    def _speak(self, seat: int, rng: Random) -> Resumable[None]:
        match = self.match
        view, heard = match.view(seat, recall=True), match.conversation(seat)
        self.culprit = seat
        tell_step(self.bots[seat], match.step)
        remarks = yield from _answer(self.bots[seat].speak(match.game, view, heard, rng))
        self.match = say_for(match, seat, remarks)
        said = self.match.conversation(seat).remarks[len(heard.remarks) :]
        self.talk += [(each.step, each.remark) for each in said]
        self.culprit = "the game"

    def _notes(self) -> Resumable[str | None]:
        """Each seat's notes as JSON. A bot that holds several seats is asked once."""
        by_bot: dict[int, Any] = {}
        for seat, bot in enumerate(self.bots):
            if has_method(bot, "notes") and id(bot) not in by_bot:
                self.culprit = seat
                by_bot[id(bot)] = _json_data((yield from _answer(bot.notes())))
        return json.dumps([by_bot.get(id(bot)) for bot in self.bots]) if by_bot else None

    def _so_far(self) -> Match[Any, Any, Any]:
        return replay(self.design, self.index, encode_moves(self.places), self.talk)

    def blamed(self) -> str:
        if isinstance(self.culprit, str):
            return self.culprit
        return f"the bot in seat {self.culprit}, {type(self.bots[self.culprit]).__name__},"


def _answer(reply: Any) -> Resumable[Any]:
    return (yield reply) if hasattr(reply, "__await__") else reply


def _json_data(notes: object) -> Any:
    try:
        return thaw_meta(freeze_meta({"notes": [notes]}))["notes"][0]
    except SetupError as error:
        raise SetupError(f"`notes` must return what a match's meta may hold: {error}") from None
