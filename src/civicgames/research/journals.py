"""Unfinished games, kept turn by turn in a folder beside a checkpoint.

Each worker writes its own games' journals, so a reply is on disk as soon as it has arrived. A game
goes on by being played again from its start, with the replies and decisions of its journal.
"""

import json
import os
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from inspect import isawaitable
from pathlib import Path
from random import Random
from typing import Any, Final
from uuid import uuid4

from attrs import Factory, define, frozen

from civicgames.bots.language.replies import CutShort
from civicgames.bots.paying import KEEPER, Keeper
from civicgames.core.base.errors import RecordError, SetupError
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import printable
from civicgames.core.base.values import Value
from civicgames.research.awaiting import Resumable, answer
from civicgames.storage.files import file_errors

_SECONDS_AFTER_A_FAILURE: Final = 60.0
_SECONDS_AFTER_AN_INTERRUPT: Final = 10.0


class Halted(BaseException):
    """The run is ending, so a game may begin no further call. A bot should not catch this."""


@frozen
class Journals:
    """The journals of one run.

    Attributes:
        permit: A file that exists for as long as the run's workers may call their bots.
    """

    folder: Path
    permit: Path

    def path(self, index: int) -> Path:
        """The journal of a game."""
        return self.folder / f"{index}.jsonl"

    def remove(self, index: int) -> None:
        """Delete the journal of a game that the checkpoint now holds."""
        self.path(index).unlink(missing_ok=True)

    def halt(self, cause: BaseException) -> float:
        """Let no worker begin a call. Return the seconds to wait for those that have begun."""
        self.permit.unlink(missing_ok=True)
        is_interrupt = isinstance(cause, KeyboardInterrupt)
        return _SECONDS_AFTER_AN_INTERRUPT if is_interrupt else _SECONDS_AFTER_A_FAILURE

    def check_permit(self) -> None:
        """Raise `Halted` if the run is ending."""
        if not self.permit.exists():
            raise Halted


@contextmanager
def journals_of(checkpoint: Path, is_wanted: Callable[[int], bool]) -> Iterator[Journals]:
    """Open a checkpoint's folder for a run, and delete the journals that are not wanted."""
    folder = checkpoint.with_name(f"{checkpoint.name}.unfinished")
    journals = Journals(folder, folder / f"{uuid4().hex}.running")
    with file_errors("write", folder):
        folder.mkdir(mode=0o700, exist_ok=True)
        for path in folder.iterdir():
            is_journal = path.suffix == ".jsonl" and path.stem.isdecimal()
            if path.suffix == ".running" or (is_journal and not is_wanted(int(path.stem))):
                path.unlink()
        journals.permit.touch()
    try:
        yield journals
    finally:
        with suppress(OSError):  # The folder stays if it has journals.
            journals.permit.unlink(missing_ok=True)
            folder.rmdir()


@frozen(kw_only=True)
class _Entry(Value):
    """A line of a journal: the reply to a `question`, or without one, the turn's decision.

    Attributes:
        turn: How many times a bot had been asked for anything in this game.
        situation: A digest of what the bot was asked for, and when.
        question: A digest of the arguments of a call.
        awaited: Whether that call returned an awaitable.
        cut_short: Whether its reply was a `CutShort`.
        luck: The end of the state of the bot's `rng` after the decision, as far as it changed.
    """

    turn: int
    situation: str
    value: Any
    question: str | None = None
    awaited: bool = False
    cut_short: bool = False
    luck: tuple[Any, ...] = ()


@define
class _Turn:
    """What a journal holds of one turn."""

    number: int
    situation: str
    replies: dict[str, _Entry] = Factory(dict)
    decision: _Entry | None = None


class Journal:
    """The turns of one game."""

    def __init__(self, journals: Journals, index: int) -> None:
        self._journals, self._path = journals, journals.path(index)
        self._turns: list[_Turn] = []
        self._begun = 0
        self._read()

    def decide(
        self,
        situation: object,
        ask: Callable[[], Any],
        checked: Callable[[Any], Any],
        rng: Random,
        *,
        remembers: bool,
    ) -> Resumable[Any]:
        """A bot's next decision: the one that it made before, if it has been here before.

        Args:
            situation: What the bot is asked for. If it has changed, the rest of the journal is
                of another game, and is dropped.
            ask: Calls the bot.
            checked: Turns the bot's answer into JSON data, which is returned, or raises.
            rng: The bot's, which is left as the decision left it.
            remembers: Whether the bot has a memory of this game. It is then called in any case,
                and is given the replies that it had.
        """
        turn, luck = self._turn(self._begun, _digest(ascii(situation))), _state_of(rng)
        self._begun += 1
        if turn.decision is None:
            self._journals.check_permit()
        if turn.decision is None or remembers:
            found = yield from answer(_keeping(self._keeper(turn), ask))
        if turn.decision is None:
            value = checked(found)
            self._write(turn, value=value, luck=_changed_end(luck, _state_of(rng)))
            return value
        *words, gauss = luck[: len(luck) - len(turn.decision.luck)] + turn.decision.luck
        rng.setstate((rng.VERSION, tuple(words), gauss))
        return turn.decision.value

    def _turn(self, number: int, situation: str) -> _Turn:
        if number < len(self._turns) and self._turns[number].situation != situation:
            del self._turns[number:]
        if number == len(self._turns):
            self._turns.append(_Turn(number, situation))
        return self._turns[number]

    def _reopen(self, turn: _Turn) -> None:
        """A new reply may change a turn's decision, so that and all later turns are dropped."""
        turn.decision = None
        del self._turns[turn.number + 1 :]

    def _keeper(self, turn: _Turn) -> Keeper:
        asked: Counter[str] = Counter()

        def reply_to(call: Callable[[], Any], arguments: object) -> Any:
            text = _json(arguments, "arguments")
            asked[text] += 1
            question = _digest(f"{asked[text]} {text}")
            if kept := turn.replies.get(question):
                reply = CutShort(kept.value) if kept.cut_short else kept.value
                return _at_once(reply) if kept.awaited else reply
            self._journals.check_permit()
            reply = _keeping(None, call)
            return keep_later(question, reply) if isawaitable(reply) else keep(question, reply)

        def keep(question: str, reply: Any, *, awaited: bool = False) -> Any:
            cut_short = isinstance(reply, CutShort)
            self._write(turn, question=question, value=reply, awaited=awaited, cut_short=cut_short)
            self._reopen(turn)
            return reply

        async def keep_later(question: str, reply: Awaitable[Any]) -> Any:
            return keep(question, await reply, awaited=True)

        return reply_to

    def _write(self, turn: _Turn, **fields: Any) -> None:
        line = _json({"turn": turn.number, "situation": turn.situation} | fields, "reply")
        with file_errors("write", self._path), open(self._path, "ab", opener=_privately) as file:
            file.write(f"{line}\n".encode())

    def _read(self) -> None:
        """Load the turns. A half-written last line is cut off."""
        if not self._path.exists():
            return
        with file_errors("read", self._path), self._path.open("r+b") as file:
            whole = file.read()
            *lines, rest = whole.split(b"\n")
            file.truncate(len(whole) - len(rest))
        for number, line in enumerate(lines, 1):
            try:
                entry: _Entry = structure(json.loads(line), _Entry)
                turn = self._turn(entry.turn, entry.situation)
            except (ValueError, Mismatch, IndexError, RecursionError):
                raise RecordError(
                    f"Line {number} of {printable(str(self._path))} is damaged. "
                    "Delete that file to play this game again from its start."
                ) from None
            self._reopen(turn)
            if entry.question is None:
                turn.decision = entry
            else:
                turn.replies[entry.question] = entry


def _keeping(keeper: Keeper | None, call: Callable[[], Any]) -> Any:
    """What a call returns. In it, and in what it gives to await, `ask_once` uses the keeper."""

    async def awaiting(awaitable: Awaitable[Any]) -> Any:
        with _using(keeper):
            return await awaitable

    with _using(keeper):
        found = call()
    return awaiting(found) if isawaitable(found) else found


@contextmanager
def _using(keeper: Keeper | None) -> Iterator[None]:
    token = KEEPER.set(keeper)
    try:
        yield
    finally:
        KEEPER.reset(token)


async def _at_once(reply: Any) -> Any:
    return reply


def _state_of(rng: Random) -> tuple[Any, ...]:
    _, words, gauss = rng.getstate()
    return *words, gauss


def _changed_end(before: tuple[Any, ...], after: tuple[Any, ...]) -> tuple[Any, ...]:
    """Most draws change only the last two items of a generator's state."""
    return after[-2:] if before[:-2] == after[:-2] else after


def _json(data: object, part: str) -> str:
    try:
        return json.dumps(data, separators=(",", ":"))
    except (TypeError, ValueError) as error:
        raise SetupError(f"A checkpoint keeps the {part} of a call as JSON. {error}.") from None


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _privately(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)
