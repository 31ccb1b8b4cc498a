"""The bot that asks a language model."""

import inspect
from collections.abc import Awaitable, Callable, Generator, Iterable, Sequence
from copy import copy, deepcopy
from functools import partial
from random import Random
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

from civicgames.bots.language.moves import read_move
from civicgames.bots.language.prompts import LIMIT, Prompter, check_options
from civicgames.bots.language.remarks import read_remarks
from civicgames.bots.language.replies import check_text, read_note
from civicgames.bots.paying import ask_once
from civicgames.bots.simple import nonempty
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.data.wire import to_data
from civicgames.core.game import AnyGame
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.words.languages import Language
from civicgames.talk import Conversation, Remark

T = TypeVar("T")

Asking: TypeAlias = Generator[tuple[Any, ...], Any, T]
"""Work that yields the arguments for `ask`, and is sent the model's replies."""


class LanguageBot:
    """Plays and talks as a language model tells it to.

    If `ask` is async, `choose` and `speak` return awaitables. Whatever it raises is passed on.

    Args:
        ask: Takes a prompt, and returns the model's reply as text. Wrap a reply that the server
            stopped early in `CutShort`.
        language: That of the prompts, as for a `Narrator`.
        names: A name for each seat; "Seat 0" and so on by default.
        retries: How often a refused reply is asked for again. After that the bot makes the game's
            default move, or says nothing.
        limit: The most characters in a prompt.
        talks: Whether it is asked to speak. It hears the others either way.
        instructions: Text of your own for every prompt, such as a role to play.
        transcript: Whether `notes` keeps every prompt and reply, beside the counts.
        schema: Whether to ask for JSON. Then `ask` also takes the JSON Schema of the legal replies.
    """

    revision: ClassVar[int] = 2

    _step: int | None

    def __init__(
        self,
        ask: Callable[..., str | Awaitable[str]],
        *,
        language: Language = "en",
        names: Iterable[str] | None = None,
        retries: int = 2,
        limit: int = LIMIT,
        talks: bool = True,
        instructions: str = "",
        transcript: bool = True,
        schema: bool = False,
    ) -> None:
        if not callable(ask):
            raise SetupError(f"`ask` is a function from a prompt to a reply, not {quoted(ask)}.")
        if isinstance(names, str) or not isinstance(names, Iterable | None):
            raise SetupError(f"Give a name for each seat, not {quoted(names)}.")
        again = check_retries(retries)
        self._limit = check_options(language, limit, instructions)
        self._ask, self._language, self._instructions = ask, language, instructions
        self._names = None if names is None else tuple(names)
        self._retries, self._talks, self._transcript = again, talks, transcript
        self._waits = any(map(inspect.iscoroutinefunction, (ask, type(ask).__call__)))
        self._schema = schema
        self._forget()

    def for_game(self, seat: int) -> Self:
        """A bot like this one, with blank notes and no private note."""
        fresh = copy(self)
        fresh._forget()
        return fresh

    def choose(
        self,
        game: AnyGame,
        view: Any,
        actions: Sequence[Any],
        rng: Random | None = None,
        conversation: Conversation | None = None,
    ) -> Any:
        """One of the actions, given the seat's recall view. With only one, no model is asked."""
        return self._run(self._choosing(game, view, actions, conversation))

    def speak(
        self, game: AnyGame, view: Any, conversation: Conversation, rng: Random | None = None
    ) -> Any:
        """A tuple of remarks, none of which the match would refuse."""
        return self._run(self._speaking(game, view, conversation))

    def at_step(self, step: int) -> None:
        """Learn how many moves have been made, for the transcript."""
        self._step = step

    def fell_back(self) -> bool:
        """Whether the last `choose` got no usable reply, and returned the game's default move."""
        return self._fell_back

    def notes(self) -> dict[str, Any]:
        """The counts for `moves` and for `talk`, and the `transcript`, as JSON data."""
        return deepcopy(self._notes)

    def _forget(self) -> None:
        self._notes, self._fell_back = _blank_notes(), False
        self._step = None
        self._private_notes: dict[int, str] = {}  # By seat, since one bot may have several.

    def _choosing(
        self, game: AnyGame, view: Any, actions: Sequence[Any], heard: Conversation | None
    ) -> Asking[Any]:
        self._fell_back = False
        if len(nonempty(actions)) == 1:
            self._notes["moves"]["skipped"] += 1
            return actions[0]
        prompter = self._prompter(game, view, heard)
        labels, write = prompter.labels(actions), partial(prompter.for_move, actions)

        def read(reply: str) -> Any:
            return actions[read_move(reply, labels)]

        schema = prompter.move_schema(actions)
        action = yield from self._asking("moves", view.seat, write, read, schema)
        if action is not None:
            return action
        self._fell_back = True
        return Toolkit.of(game).default_action(view, actions)

    def _speaking(
        self, game: AnyGame, view: Any, heard: Conversation
    ) -> Asking[tuple[Remark, ...]]:
        if not self._talks:
            self._notes["talk"]["skipped"] += 1
            return ()
        prompter = self._prompter(game, view, heard)
        read = partial(read_remarks, game=game, view=view, conversation=heard)
        schema = prompter.talk_schema()
        remarks = yield from self._asking("talk", view.seat, prompter.for_talk, read, schema)
        return remarks or ()

    def _asking(
        self,
        task: str,
        seat: int,
        write: Callable[[Refusal | None], str],
        read: Callable[[str], T],
        schema: dict[str, Any],
    ) -> Asking[T | None]:
        """What the first usable reply says, or `None` once the tries are used up."""
        counts, refusal = self._notes[task], None
        counts["asked"] += 1
        for _ in range(1 + self._retries):
            prompt = write(refusal)
            reply = yield (prompt, schema) if self._schema else (prompt,)
            try:
                answer, refusal = read(reply), None
            except IllegalAction as error:
                answer, refusal = None, error.refusal
            counts["replies"] += 1
            if self._transcript:
                self._transcribe(task, prompt, reply, answer, refusal)
            if refusal is None:
                counts["usable"] += 1
                if note := read_note(reply):
                    self._private_notes[seat] = note
                return answer
        counts["fallbacks"] += 1
        return None

    def _transcribe(
        self, task: str, prompt: str, reply: str, answer: object, refusal: Refusal | None
    ) -> None:
        """A move has the step that it leads to, as its events do. Talk has that of its remarks."""
        is_move = task == "moves"
        self._notes["transcript"].append(
            {
                "task": task,
                "step": None if self._step is None else self._step + is_move,
                "prompt": prompt,
                "reply": str(reply),
                "refusal": refusal.code if refusal else None,
                "move": to_data(answer) if is_move and refusal is None else None,
            }
        )

    def _prompter(self, game: AnyGame, view: Any, heard: Conversation | None) -> Prompter:
        return Prompter(
            game,
            view,
            heard,
            language=self._language,
            names=self._names,
            limit=self._limit,
            instructions=self._instructions,
            note=self._private_notes.get(getattr(view, "seat", -1)),
            schema=self._schema,
        )

    def _call(self, prompt: str, *schema: dict[str, Any]) -> str | Awaitable[str]:
        """Every call of the model goes through here. Its reply may be a `CutShort`."""
        return ask_once(self._ask_for_text, prompt, *schema)

    def _ask_for_text(self, *request: Any) -> str | Awaitable[str]:
        """Anything but text is the client's fault, which a checkpoint must not keep as a reply."""

        async def awaited(reply: Awaitable[str]) -> str:
            return check_text(await reply)

        reply = self._ask(*request)
        return awaited(reply) if inspect.isawaitable(reply) else check_text(reply)

    def _run(self, work: Asking[T]) -> T | Awaitable[T]:
        """The work's result, or an awaitable for it from the first reply that has to be awaited."""
        reply = None
        while not self._waits:
            try:
                request = work.send(reply)
            except StopIteration as done:
                result: T = done.value
                return result
            reply = self._call(*request)
            self._waits = inspect.isawaitable(reply)
        return self._run_waiting(work, reply)

    async def _run_waiting(self, work: Asking[T], reply: Any) -> T:
        while True:
            text = await reply if inspect.isawaitable(reply) else reply
            try:
                request = work.send(text)
            except StopIteration as done:
                result: T = done.value
                return result
            reply = self._call(*request)


def check_retries(retries: object) -> int:
    """A number of retries as a plain int, or `SetupError`."""
    number = as_int(retries)
    if number is None or number < 0:
        raise SetupError(f"Retries are a whole number, 0 or more, not {quoted(retries)}.")
    return number


def _blank_notes() -> dict[str, Any]:
    counts = dict.fromkeys(("skipped", "asked", "replies", "usable", "fallbacks"), 0)
    return {"moves": counts, "talk": dict(counts), "transcript": []}
