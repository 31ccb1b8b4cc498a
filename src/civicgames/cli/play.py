"""`civicgames play`: a game in the terminal."""

import shlex
import sys
import tempfile
from argparse import Namespace
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from civicgames.cli.files import read_record, write_record
from civicgames.cli.signals import Interruptions
from civicgames.cli.streams import ask
from civicgames.cli.table import (
    BOTS,
    AnyMatch,
    bot_move,
    names_of,
    narrator_of,
    say,
    show,
    start,
    tell,
)
from civicgames.core.errors import CivicGamesError, RecordError, SetupError
from civicgames.core.text import listing, quoted
from civicgames.core.values import as_int

_HELP = "Type a move's number, or: undo, save [FILE], quit."
_CLEAR = "\x1b[2J\x1b[3J\x1b[H"


def play(arguments: Namespace) -> None:
    """Start or resume a game, and play until it ends or the players leave."""
    match = _resumed(arguments) if arguments.resume else _new(arguments)
    players, meta = match.state.setup.players, match.meta
    humans = as_int(meta.get("humans", 1)) if arguments.humans is None else arguments.humans
    if humans is None or not 0 <= humans <= players:
        raise SetupError(f"--humans must be from 0 to {players}, not {quoted(humans)}.")
    if humans and sys.stdin is None:
        raise SetupError("Standard input is closed, so nobody can type a move.")
    bot = arguments.bot or (meta["bot"] if meta.get("bot") in list(BOTS) else "heuristic")
    path = arguments.save or arguments.resume
    if arguments.save and arguments.save != arguments.resume:
        _check_new(Path(arguments.save))
    match = match.with_meta(meta | {"humans": humans, "bot": bot})
    _Sitting(match, humans, bot, Path(path) if path else None, Random(arguments.seed)).run()


def _new(arguments: Namespace) -> AnyMatch:
    if arguments.game is None:
        raise SetupError("Name a game, or go on with one: play GAME, or play --resume FILE.")
    return start(arguments, arguments.seed)


def _resumed(arguments: Namespace) -> AnyMatch:
    fixed = ("players", "names", "pack", "encoding", "rules")
    if given := [f"--{flag}" for flag in fixed if getattr(arguments, flag) is not None]:
        raise SetupError(f"A saved game has its table already, so leave out {listing(given)}.")
    match = read_record(arguments.resume)
    if arguments.game not in (None, match.game.NAME):
        raise SetupError(f"That is a game of {match.game.NAME}, not {quoted(arguments.game)}.")
    return match


def _check_new(path: Path) -> None:
    if path.exists():
        raise SetupError(f"{quoted(str(path))} exists already. Use another name, or --resume it.")


class _Sitting:
    """The people at one keyboard. Once the game has a file, every move is saved to it."""

    def __init__(
        self, match: AnyMatch, humans: int, bot: str, path: Path | None, rng: Random
    ) -> None:
        self.match, self.humans, self.bot, self.path, self.rng = match, humans, BOTS[bot], path, rng
        self.names, self.narrator = names_of(match), narrator_of(match)
        self.at_keyboard: int | None = None
        self.last_seen = dict.fromkeys(range(humans), match.step)

    def run(self) -> None:
        """Play, and save the game whatever ends the sitting."""
        self._keep(self.match)
        farewell: list[str] = []
        try:
            with Interruptions() as interruptions:
                try:
                    with suppress(EOFError, KeyboardInterrupt), interruptions.allowed():
                        self._play()
                finally:
                    farewell = self._leave()
            for line in farewell:
                say(line)
            sys.stdout.flush()
        except (CivicGamesError, OSError) as error:
            for line in filter(None, farewell):
                error.add_note(line)  # The error then says where the game is.
            raise

    def _play(self) -> None:
        tell(self.narrator, self.match.state.events)
        while waiting := self.match.to_act:
            # People go first, or a computer teammate would make their side's move for them.
            seat = next((each for each in waiting if each < self.humans), waiting[0])
            if seat < self.humans:
                self._ask(seat)
            else:
                self._advance(bot_move(self.match, seat, self.bot, self.rng))
        show(self.match, 0 if self.humans == 1 else None)

    def _ask(self, seat: int) -> None:
        self._hand_over(seat)
        actions = self.match.legal_actions(seat)
        moves = {str(number): action for number, action in enumerate(actions, 1)}
        show(self.match, seat)
        print()
        for number, action in moves.items():
            say(f"{number:>3}. {self.narrator.label(action)}")
        while not self._obey(ask(f"{self.names[seat]}> ").strip(), moves, seat):
            pass

    def _obey(self, line: str, moves: dict[str, Any], seat: int) -> bool:
        """Carry out what was typed. `False` asks again."""
        word, _, rest = line.partition(" ")
        if line.rstrip(".") in moves:
            self.last_seen[seat] = self.match.step
            self._advance(self.match.play(moves[line.rstrip(".")]))
            return True
        if line.lower() in ("q", "quit", "exit"):
            raise EOFError
        if line.lower() in ("u", "undo"):
            return self._undo()
        if word.lower() in ("s", "save"):
            say(self._save(Path(rest.strip()) if rest.strip() else None)[1])
        else:
            say(f"The moves are 1 to {len(moves)}. {_HELP}")
        return False

    def _hand_over(self, seat: int) -> None:
        """In a hot-seat game, hide the last player's cards before showing the next one's."""
        if self.at_keyboard is None:
            say(_HELP)
        if self.humans > 1 and self.at_keyboard != seat and sys.stdin.isatty():
            print(_CLEAR * (self.at_keyboard is not None), end="")
            earlier = self.match.at(min(self.last_seen[seat], self.match.step))
            tell(self.narrator, self.match.events_since(earlier.cursor))
            ask(f"Pass the keyboard to {self.names[seat]}, then press Enter.")
        self.at_keyboard = seat

    def _advance(self, match: AnyMatch) -> None:
        self._keep(match)
        tell(self.narrator, match.state.events)

    def _undo(self) -> bool:
        """Go back to before the last move by a person."""
        own = [step for step, action in enumerate(self.match.actions) if action.seat < self.humans]
        if own:
            self._keep(self.match.at(own[-1]))
        say("Undone." if own else "There is no move of yours to undo.")
        return bool(own)

    def _keep(self, match: AnyMatch) -> None:
        self.match = match
        if self.path:
            write_record(self.path, match)

    def _save(self, path: Path | None) -> tuple[bool, str]:
        """Whether the game could be saved, and what to tell the players."""
        try:
            path = path or self.path or self._free_name(Path())
            if path != self.path:
                _check_new(path)
            write_record(path, self.match)
        except (RecordError, SetupError, OSError, ValueError) as error:
            return False, str(error)
        self.path = path
        return True, f"Saved. To go on: civicgames play --resume {shlex.quote(str(path))}"

    def _leave(self) -> list[str]:
        """Save an unfinished game somewhere. Returns what to say, as the screen may be gone."""
        if self.match.outcome:
            self._keep(self.match)
            return []
        saved, message = self._save(None)
        if saved:
            return ["", message]
        return ["", message, self._save(self._free_name(Path(tempfile.gettempdir())))[1]]

    def _free_name(self, folder: Path) -> Path:
        names = (folder / f"{self.match.game.NAME}-{number}.json" for number in count(1))
        return next(path for path in names if not path.exists())
