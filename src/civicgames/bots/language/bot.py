"""The bot that asks a language model."""

import inspect
from collections.abc import Awaitable, Callable, Generator, Iterable, Sequence
from copy import copy, deepcopy
from functools import partial
from random import Random
from typing import Any, Self, TypeAlias, TypeVar

from civicgames.bots.language.prompts import LIMIT, Prompter, check_options
from civicgames.bots.language.remarks import read_remarks
from civicgames.bots.language.replies import read_move
from civicgames.bots.simple import nonempty
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import AnyGame
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.words.languages import Language
from civicgames.talk import Conversation, Remark

T = TypeVar("T")

Asking: TypeAlias = Generator[str, Any, T]
"""Work that yields prompts, and is sent the model's replies."""


class LanguageBot:
    """Plays and talks as a language model tells it to.

    If `ask` is async, `choose` and `speak` return awaitables. Whatever it raises is passed on.

    Args:
        ask: Takes a prompt, and returns the model's reply as text.
        language: That of the prompts, as for a `Narrator`.
        names: A name for each seat; "Seat 0" and so on by default.
        retries: How often a refused reply is asked for again. After that the bot makes the game's
            default move, or says nothing.
        limit: The most characters in a prompt.
        talks: Whether it is asked to speak. It hears the others either way.
        instructions: Text of your own for every prompt, such as a role to play.
        transcript: Whether `notes` keeps every prompt and reply, beside the counts.
    """

    def __init__(
        self,
        ask: Callable[[str], str | Awaitable[str]],
        *,
        language: Language = "en",
        names: Iterable[str] | None = None,
        retries: int = 2,
        limit: int = LIMIT,
        talks: bool = True,
        instructions: str = "",
        transcript: bool = True,
    ) -> None:
        if not callable(ask):
            raise SetupError(f"`ask` is a function from a prompt to a reply, not {quoted(ask)}.")
        if isinstance(names, str) or not isinstance(names, Iterable | None):
            raise SetupError(f"Give a name for each seat, not {quoted(names)}.")
        again = as_int(retries)
        if again is None or again < 0:
            raise SetupError(f"Retries are a whole number, 0 or more, not {quoted(retries)}.")
        self._limit = check_options(language, limit, instructions)
        self._ask, self._language, self._instructions = ask, language, instructions
        self._names = None if names is None else tuple(names)
        self._retries, self._talks, self._transcript = again, talks, transcript
        self._waits = any(map(inspect.iscoroutinefunction, (ask, type(ask).__call__)))
        self._notes, self._fell_back = _blank_notes(), False

    def for_game(self, seat: int) -> Self:
        """A bot like this one, with blank notes."""
        fresh = copy(self)
        fresh._notes, fresh._fell_back = _blank_notes(), False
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

    def fell_back(self) -> bool:
        """Whether the last `choose` got no usable reply, and returned the game's default move."""
        return self._fell_back

    def notes(self) -> dict[str, Any]:
        """The counts for `moves` and for `talk`, and the `transcript`, as JSON data."""
        return deepcopy(self._notes)

    def _choosing(
        self, game: AnyGame, view: Any, actions: Sequence[Any], heard: Conversation | None
    ) -> Asking[Any]:
        self._fell_back = False
        if len(nonempty(actions)) == 1:
            self._notes["moves"]["skipped"] += 1
            return actions[0]
        prompter = self._prompter(game, view, heard)
        read = partial(read_move, labels=prompter.labels(actions))
        index = yield from self._asking("moves", partial(prompter.for_move, actions), read)
        if index is not None:
            return actions[index]
        self._fell_back = True
        return Toolkit.of(game).default_action(view, actions)

    def _speaking(
        self, game: AnyGame, view: Any, heard: Conversation
    ) -> Asking[tuple[Remark, ...]]:
        if not self._talks:
            self._notes["talk"]["skipped"] += 1
            return ()
        read = partial(read_remarks, game=game, view=view, conversation=heard)
        remarks = yield from self._asking("talk", self._prompter(game, view, heard).for_talk, read)
        return remarks or ()

    def _asking(
        self, task: str, write: Callable[[Refusal | None], str], read: Callable[[str], T]
    ) -> Asking[T | None]:
        """What the first usable reply says, or `None` once the tries are used up."""
        counts, refusal = self._notes[task], None
        counts["asked"] += 1
        for _ in range(1 + self._retries):
            prompt = write(refusal)
            reply = yield prompt
            try:
                answer, refusal = read(reply), None
            except IllegalAction as error:
                refusal = error.refusal
            counts["replies"] += 1
            if self._transcript:
                code = refusal.code if refusal else None
                entry = {"task": task, "prompt": prompt, "reply": reply, "refusal": code}
                self._notes["transcript"].append(entry)
            if refusal is None:
                counts["usable"] += 1
                return answer
        counts["fallbacks"] += 1
        return None

    def _prompter(self, game: AnyGame, view: Any, heard: Conversation | None) -> Prompter:
        return Prompter(
            game,
            view,
            heard,
            language=self._language,
            names=self._names,
            limit=self._limit,
            instructions=self._instructions,
        )

    def _run(self, work: Asking[T]) -> T | Awaitable[T]:
        """The work's result, or an awaitable for it from the first reply that has to be awaited."""
        reply = None
        while not self._waits:
            try:
                prompt = work.send(reply)
            except StopIteration as done:
                result: T = done.value
                return result
            reply = self._ask(prompt)
            self._waits = inspect.isawaitable(reply)
        return self._run_waiting(work, reply)

    async def _run_waiting(self, work: Asking[T], reply: Any) -> T:
        while True:
            text = await reply if inspect.isawaitable(reply) else reply
            try:
                prompt = work.send(text)
            except StopIteration as done:
                result: T = done.value
                return result
            reply = self._ask(prompt)


def _blank_notes() -> dict[str, Any]:
    counts = dict.fromkeys(("skipped", "asked", "replies", "usable", "fallbacks"), 0)
    return {"moves": counts, "talk": dict(counts), "transcript": []}
