"""Playing one game of a job."""

import asyncio
import json
import traceback
from collections.abc import Sequence
from functools import cached_property, partial
from random import Random
from typing import Any

from civicgames.bots import HeuristicBot, RandomBot, say_for, speaking_turns
from civicgames.bots.seating import bot_for_game, fell_back, has_method, tell_step
from civicgames.core.base.errors import CivicGamesError, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.wire import to_data
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import Match
from civicgames.research.awaiting import Resumable, answer
from civicgames.research.courses import Course, follow, pack
from civicgames.research.designs import Job
from civicgames.research.fallbacks import FirstTurns, NoMoveOfItsOwn
from civicgames.research.journals import Journal
from civicgames.research.parties import Rota, parties_in
from civicgames.research.played import Origin, PlayedGame, check_columns, make_played_game
from civicgames.talk import Remark
from civicgames.talk.remarks import read_remark

_WHAT_IS_KEPT = "This error's `record` has the game so far, and `results` the finished games."


class SimulationError(CivicGamesError):
    """A bot, a house rule, a column function or a worker failed, or a bot only fell back.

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


def play(job: Job, index: int, first_turns: FirstTurns) -> Resumable[PlayedGame]:
    """Play a game. Where several seats may act, the first in `to_act` does, or its partner."""
    run = _GameRun(job, index, first_turns)
    try:
        return (yield from run.play())
    except NoMoveOfItsOwn as cause:
        raise SimulationError(f"{cause}\n{_WHAT_IS_KEPT}", index, run.record()) from None
    except (Exception, SystemExit, asyncio.CancelledError) as raised:
        # Python wraps a `StopIteration` that leaves a generator.
        wrapped = type(raised) is RuntimeError and isinstance(raised.__cause__, StopIteration)
        error = (raised.__cause__ if wrapped else None) or raised
        frames = traceback.extract_tb(error.__traceback__)
        where = "".join(traceback.format_list([f for f in frames if f.filename != __file__][-3:]))
        raise SimulationError(
            f"In game {index}, {run.blamed()} failed. {type(error).__name__}: {error}\n{where}"
            f"{_WHAT_IS_KEPT}",
            index,
            run.record(),
        ) from error


class _GameRun:
    """A game in play. `culprit` says which seat, or what else, is to blame for a failure."""

    def __init__(self, job: Job, index: int, first_turns: FirstTurns) -> None:
        self.job, self.design, self.index, self.first_turns = job, job.design, index, first_turns
        self.seating = job.seating(index)
        self.bots: list[Any] = [job.bots[place] for place in self.seating]
        self.condition = self.design.condition(index)
        self.game = self.condition.game
        self.places: list[int] = []
        self.movers: list[int] = []
        self.stand_ins: list[tuple[int, int]] = []
        self.talk: list[tuple[int, Remark]] = []
        self.journal: Journal | None = None
        self.culprit: int | str = "the game"

    @cached_property
    def start(self) -> Match[Any, Any, Any]:
        return self.design.start(self.index)

    @cached_property
    def match(self) -> Match[Any, Any, Any]:
        """The game so far. It is kept only if a bot speaks, since bare states are faster."""
        return self.start

    def play(self) -> Resumable[PlayedGame]:
        if self.job.journals:
            self.culprit = "the checkpoint"
            self.journal = Journal(self.job.journals, self.index)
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
        return make_played_game(
            packed=pack(self.places),
            movers=pack(self.movers) if any(self.movers) else b"",
            stand_ins=tuple(self.stand_ins),
            talk=tuple(self.talk),
            seating=self.seating,
            scores=tuple(result.scores),
            winners=tuple(result.winners),
            reason=result.reason,
            column_names=names,
            column_values=values,
            notes=notes,
            origin=Origin(state.setup.deal) if self.condition.reshuffles else None,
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
        is_dealt = self.condition.start is None
        state = game.new_game(**design.arguments(index)) if is_dealt else self.start.state
        parties = parties_in(game, state) if self.job.has_parties else None
        rota = Rota(parties, design.deal(index)) if parties else None
        while waiting := game.to_act(state):
            if order:
                for seat in speaking_turns(self.match, speakers, order, design.talk_rounds):
                    yield from self._speak(seat, speakers[seat])
            seat = waiting[0]
            if rota:
                seat = rota.next_mover(waiting)
                self.movers.append(waiting.index(seat))
            bot, actions, stand_in = self.bots[seat], game.legal_actions(state, seat), False
            # Our two simple bots are given no more of a view than they read.
            if type(bot) is RandomBot:
                place = self._place_of(bot.choose(game, None, actions, rngs[seat]), actions, state)
            elif type(bot) is HeuristicBot and toolkit.heuristic:
                view = game.view(state, seat, recall=toolkit.reads_recall(state))
                self.culprit = seat
                place = self._place_of(toolkit.heuristic(view, actions, rngs[seat]), actions, state)
            else:
                hears = seat in speakers
                place, stand_in = yield from self._choose(seat, state, actions, rngs[seat], hears)
            self.culprit = "the game"
            if speakers:
                self.match = self.match._after_move(actions[place], stand_in=stand_in)
                state = self.match.state
            else:
                state = game.apply(state, actions[place])
            self.places.append(place)
        return state

    def _choose(
        self, seat: int, state: Any, actions: Sequence[Any], rng: Random, hears: bool
    ) -> Resumable[tuple[int, bool]]:
        """The index of a bot's move among its legal actions, and whether it is a fallback."""
        bot, view = self.bots[seat], self.game.view(state, seat, recall=True)
        heard = {"conversation": self.match.conversation(seat)} if hears else {}
        step, self.culprit = self.condition.first_step + len(self.places), seat
        tell_step(bot, step)
        if self.journal is None:
            action = yield from answer(bot.choose(self.game, view, actions, rng, **heard))
            place, stand_in = self._place_of(action, actions, state), fell_back(bot)
        else:
            place, stand_in = yield from self.journal.decide(
                ("choose", step, to_data(tuple(actions))),
                partial(bot.choose, self.game, view, actions, rng, **heard),
                lambda action: (self._place_of(action, actions, state), fell_back(bot)),
                rng,
                remembers=self._remembers(seat),
            )
        if self.first_turns.fallbacks and len(actions) > 1:
            name = self.design.names[self.seating[seat]]
            self.first_turns.add_turn(self.job, name, fell_back=stand_in)
        if stand_in:
            self.stand_ins.append((step, seat))
        return place, stand_in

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
        ask = partial(self.bots[seat].speak, match.game, view, heard, rng)

        def said_in(later: Match[Any, Any, Any]) -> list[Remark]:
            return [each.remark for each in later.conversation(seat).remarks[len(heard.remarks) :]]

        if self.journal is None:
            remarks = yield from answer(ask())
        else:
            kept = yield from self.journal.decide(
                ("speak", match.step, seat),
                ask,
                lambda spoken: [*map(to_data, said_in(say_for(match, seat, spoken)))],
                rng,
                remembers=self._remembers(seat),
            )
            remarks = map(read_remark, kept)
        self.match = say_for(match, seat, remarks)
        self.talk += [(match.step, remark) for remark in said_in(self.match)]
        self.culprit = "the game"

    def _notes(self) -> Resumable[str | None]:
        """Each seat's notes as JSON. A bot that holds several seats is asked once."""
        by_bot: dict[int, Any] = {}
        for seat, bot in enumerate(self.bots):
            if has_method(bot, "notes") and id(bot) not in by_bot:
                self.culprit = seat
                if self.journal is None:
                    by_bot[id(bot)] = _json_data((yield from answer(bot.notes())))
                else:
                    by_bot[id(bot)] = yield from self.journal.decide(
                        ("notes", seat), bot.notes, _json_data, Random(0), remembers=False
                    )
        return json.dumps([by_bot.get(id(bot)) for bot in self.bots]) if by_bot else None

    def _remembers(self, seat: int) -> bool:
        """Whether a seat's bot was made for this game, and so may keep a memory of it."""
        return has_method(self.job.bots[self.seating[seat]], "for_game")

    def _so_far(self) -> Match[Any, Any, Any]:
        course = Course(
            packed=pack(self.places),
            movers=pack(self.movers),
            stand_ins=tuple(self.stand_ins),
            talk=tuple(self.talk),
        )
        return follow(self.start, course)

    def blamed(self) -> str:
        if isinstance(self.culprit, str):
            return self.culprit
        return f"the bot in seat {self.culprit}, {type(self.bots[self.culprit]).__name__},"


def _json_data(notes: object) -> Any:
    try:
        return thaw_meta(freeze_meta({"notes": [notes]}))["notes"][0]
    except SetupError as error:
        raise SetupError(f"`notes` must return what a match's meta may hold: {error}") from None
