"""`civicgames play`: a game in the terminal."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path
from random import Random

from civicgames.cli import talking
from civicgames.cli.files import read_record
from civicgames.cli.language import language_flag
from civicgames.cli.locks import without_a_server
from civicgames.cli.printer import Printer
from civicgames.cli.seating import recorder, seat_players
from civicgames.cli.signals import Interruptions
from civicgames.cli.streams import as_typed, ask, clear_screen, put
from civicgames.cli.table import start
from civicgames.core.base.errors import CivicGamesError, IllegalAction, SetupError
from civicgames.core.base.phrases import Phrasebook, joined, player, sentences
from civicgames.core.base.text import listing, quoted
from civicgames.core.data.wire import to_data
from civicgames.hosting import Screen, Table
from civicgames.matches.match import AnyMatch
from civicgames.storage.files import write_file
from civicgames.talk import Remark

say = Phrasebook("terminal")

_HINT = say("Type a move's number, or: help.")
_COMMANDS = {
    "help": say("How to play, and these commands."),
    "table": say("Show the whole table."),
    "explain N": say("Tell what move N would do."),
    "say TEXT": say("Speak to everyone."),
    "whisper NAME TEXT": say("Speak to one player."),
    "accept N, decline N": say("Answer a pact."),
    "undo": say("Take back the last move by a person."),
    "save [FILE]": say("Save the game."),
    "quit": say("Save the game and leave."),
}
_READY = {"type": "ready"}
_FEW_MOVES = 6
"""Up to this many moves are each listed with their explanation."""


def play(arguments: Namespace) -> None:
    """Start or resume a game, and play until it ends or the players leave."""
    in_place = arguments.resume and arguments.save in (None, "", arguments.resume)
    with without_a_server(arguments.resume) if in_place else nullcontext():
        _sit(_resumed(arguments) if arguments.resume else _new(arguments), arguments)


def _sit(match: AnyMatch, arguments: Namespace) -> None:
    path = arguments.save or arguments.resume
    if arguments.save and arguments.save != arguments.resume:
        _check_new(Path(arguments.save))
    printer = Printer(match, arguments.language)
    table = seat_players(match, arguments, printer)
    if sys.stdin is None and not all(each.bot for each in table.players):
        raise SetupError("Standard input is closed, so nobody can type a move.")
    rng = Random(arguments.seed)
    _Sitting(table, rng, printer, recorder(match), Path(path) if path else None).run()


def _new(arguments: Namespace) -> AnyMatch:
    if arguments.game is None:
        raise SetupError("Name a game, or go on with one: play GAME, or play --resume FILE.")
    return start(arguments, arguments.seed)


def _resumed(arguments: Namespace) -> AnyMatch:
    fixed = ("players", "names", "pack", "encoding", "own-first", "rules")
    values = {name.replace("_", "-"): value for name, value in vars(arguments).items()}
    if given := [f"--{flag}" for flag in fixed if values[flag] is not None]:
        raise SetupError(f"A saved game has its table already, so leave out {listing(given)}.")
    match = read_record(arguments.resume)
    if arguments.game not in (None, match.game.NAME):
        raise SetupError(f"That is a game of {match.game.NAME}, not {quoted(arguments.game)}.")
    return match


def _check_new(path: Path) -> None:
    if path.exists():
        raise SetupError(f"{quoted(str(path))} exists already. Use another name, or --resume it.")


class _Sitting:
    """The people at one keyboard. Every move is saved, under a free name if the game has none."""

    def __init__(
        self,
        table: Table,
        rng: Random,
        printer: Printer,
        record_of: Callable[[Table], str],
        path: Path | None,
    ) -> None:
        self.table, self.rng, self.printer = table, rng, printer
        self.record_of, self.path = record_of, path
        self.people = people = [seat for seat, each in enumerate(table.players) if not each.bot]
        self.at_keyboard: int | None = None
        self.last_seen = dict.fromkeys(people, table.match.step)
        self.marks = {seat: table.screen(seat).mark for seat in (*people, None)}
        self.onlooker = people[0] if len(people) == 1 else None
        """Whose secrets may be on the screen while no person is being asked."""

    def run(self) -> None:
        """Play, and save the game whatever ends the sitting."""
        if self.path:
            self._keep(self.table)
        else:
            self._save(None)  # If this fails, leaving tries again and says so.
        farewell: list[str] = []
        try:
            with Interruptions() as interruptions:
                try:
                    with suppress(EOFError, KeyboardInterrupt), interruptions.allowed():
                        self._play()
                finally:
                    farewell = self._leave()
            for line in farewell:
                self.printer.put(line)
            sys.stdout.flush()
        except (CivicGamesError, OSError) as error:
            for line in filter(None, farewell):
                error.add_note(str(line))  # The error then says where the game is.
            raise

    def _play(self) -> None:
        self.printer.tell(self.table.match.state.events)
        while self.table.match.to_act:
            if later := self.table.advance(self.rng):
                self._go_on(later)
            else:
                # Whoever only bargains goes first, since a move could make a pact lapse.
                self._ask(min(self.table.waiting_for, key=self.table.match.to_act.__contains__))
        self.printer.table(self.table.match, self.onlooker)
        self.printer.debrief(self.table.match, self.onlooker)

    def _screen(self, seat: int | None) -> Screen:
        return self.table.screen(seat, language=self.printer.language, since=self.marks[seat])

    def _ask(self, seat: int) -> None:
        screen = self._screen(seat)
        if not screen.moves and not talking.to_answer(screen):
            self.table = self.table.receive(seat, _READY)
            return
        self._sit_down(seat)
        self._tell_talk(seat)
        print()
        self.printer.paragraphs(screen.prompt)
        for number, move in enumerate(screen.moves, 1):
            put(f"{number:>3}. {move.label}")
            if len(screen.moves) <= _FEW_MOVES:
                self.printer.paragraphs(move.explanation, indent=7)
        if not screen.moves:
            self.printer.put(joined("", ["  1. ", say("Go on without answering.")]))
        talking.show_pacts(self.printer, screen)
        while not self._obey(ask(f"{screen.names[seat]}> ").strip(), seat):
            pass

    def _obey(self, line: str, seat: int) -> bool:
        """Carry out what was typed. `False` asks again."""
        screen = self._screen(seat)
        moves = {str(number): move for number, move in enumerate(screen.moves, 1)}
        choices = {number: {"token": move.token} for number, move in moves.items()} or {"1": _READY}
        word, _, rest = line.partition(" ")
        word, rest = word.lower(), rest.strip()
        if message := choices.get(line.rstrip(".")):
            self.last_seen[seat] = self.table.match.step
            self._go_on(self.table.receive(seat, message))
            return True
        if line.lower() in ("q", "quit", "exit"):
            raise EOFError
        if line.lower() in ("u", "undo"):
            return self._undo()
        if word in ("s", "save"):
            self.printer.put(self._save(Path(rest) if rest else None)[1])
        elif word in ("h", "help", "?"):
            self._help(screen)
        elif word in ("t", "table"):
            self.printer.table(self.table.match, seat)
        elif word in ("e", "explain") and rest in moves:
            self.printer.paragraphs(moves[rest].explanation)
        elif word in talking.VERBS:
            self._speak(talking.typed_remark(word, rest, seat, screen), seat)
            return not moves and not talking.to_answer(self._screen(seat))
        else:
            self.printer.put(sentences(say("The moves are 1 to {last}.", last=len(choices)), _HINT))
        return False

    def _help(self, screen: Screen) -> None:
        self.printer.paragraphs(f"\n{screen.help}\n")
        for command, meaning in _COMMANDS.items():
            self.printer.put(joined("", [f"  {command:22}", meaning]))

    def _speak(self, remark: Remark | str, seat: int) -> None:
        if isinstance(remark, str):
            self.printer.put(remark)
            return
        try:
            self._keep(self.table.receive(seat, {"remark": to_data(remark)}))
        except IllegalAction as error:
            self.printer.put(self.printer.narrator.refusal(error.refusal))
        else:
            talking.show_pacts(self.printer, self._tell_talk(seat))

    def _tell_talk(self, seat: int | None) -> Screen:
        """Print what a seat has yet to hear, and return its screen."""
        screen = self._screen(seat)
        self.printer.talk(screen)
        self.marks[seat] = screen.mark
        return screen

    def _sit_down(self, seat: int) -> None:
        """Show the table to whoever sits down. In a hot-seat game, hide the last player's first."""
        if self.at_keyboard == seat:
            return
        if len(self.people) > 1 and sys.stdin.isatty():
            if self.at_keyboard is not None:
                clear_screen()
            match = self.table.match
            earlier = match.at(min(self.last_seen[seat], match.step))
            self.printer.tell(match.events_since(earlier.cursor))
            request = say("Next at the keyboard: {player}. Then press Enter.", player=player(seat))
            ask(self.printer.voice(request))
        self.printer.table(self.table.match, seat)
        if self.at_keyboard is None:
            self.printer.put(_HINT)
        self.at_keyboard = seat

    def _go_on(self, table: Table) -> None:
        events = table.match.events_since(self.table.match.cursor)
        self._keep(table)
        self.printer.tell(events)
        if len(self.people) <= 1:  # With more, each hears the talk on sitting down.
            self._tell_talk(self.onlooker)

    def _undo(self) -> bool:
        """Go back to before the last move by a person."""
        match = self.table.match
        own = [step for step, action in enumerate(match.actions) if action.seat in self.people]
        if own:
            self._keep(Table.from_match(match.at(own[-1])))
            for seat in self.marks:
                screen = self._screen(seat)
                self.marks[seat] = screen.since or screen.mark
        self.printer.put(say("Undone.") if own else say("There is no move of yours to undo."))
        return bool(own)

    def _keep(self, table: Table) -> None:
        self.table = table
        if self.path:
            write_file(self.path, self.record_of(table))

    def _save(self, path: Path | None) -> tuple[bool, str]:
        """Whether the game could be saved, and what to tell the players."""
        try:
            path = path or self.path or self._free_name(Path())
            if path != self.path:
                _check_new(path)
            write_file(path, self.record_of(self.table))
        except (CivicGamesError, OSError, ValueError) as error:
            return False, str(error)
        self.path = path
        if self.table.match.outcome:
            command = self._command("debrief", path)
            return True, say("Saved. To see the debrief again: {command}", command=command)
        command = self._command("play --resume", path)
        return True, say("Saved. To go on: {command}", command=command)

    def _leave(self) -> list[str]:
        """Save the game somewhere. Returns what to say, as the screen may be gone."""
        saved, message = self._save(None)
        if saved:
            return ["", message]
        return ["", message, self._save(self._free_name(Path(tempfile.gettempdir())))[1]]

    def _command(self, verb: str, path: Path) -> str:
        language = language_flag(self.printer.language)
        return f"civicgames {verb} {as_typed([str(path), *language])}"

    def _free_name(self, folder: Path) -> Path:
        names = (folder / f"{self.table.match.game.NAME}-{number}.json" for number in count(1))
        return next(path for path in names if not path.exists())
