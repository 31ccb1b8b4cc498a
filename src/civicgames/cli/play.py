"""`civicgames play`: a game in the terminal."""

import sys
import tempfile
from argparse import Namespace
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from civicgames.cli import talking
from civicgames.cli.computers import Computers
from civicgames.cli.files import read_record
from civicgames.cli.screen import Screen
from civicgames.cli.seating import choose_seating, people_in, with_seating
from civicgames.cli.signals import Interruptions
from civicgames.cli.streams import as_typed, ask, clear_screen, put
from civicgames.cli.table import AnyMatch, start
from civicgames.core.base.errors import CivicGamesError, SetupError
from civicgames.core.base.phrases import Phrasebook, joined, player, sentences
from civicgames.core.base.text import listing, quoted
from civicgames.storage.files import write_file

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
_FEW_MOVES = 6
"""Up to this many moves are each listed with their explanation."""


def play(arguments: Namespace) -> None:
    """Start or resume a game, and play until it ends or the players leave."""
    match = _resumed(arguments) if arguments.resume else _new(arguments)
    path = arguments.save or arguments.resume
    if arguments.save and arguments.save != arguments.resume:
        _check_new(Path(arguments.save))
    screen = Screen(match, arguments.language)
    seating = choose_seating(match, arguments, screen)
    people = people_in(seating)
    if people and sys.stdin is None:
        raise SetupError("Standard input is closed, so nobody can type a move.")
    match, computers = with_seating(match, seating), Computers(seating, Random(arguments.seed))
    _Sitting(match, people, computers, screen, Path(path) if path else None).run()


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
    """The people at one keyboard. Every move is saved, under a free name if the game has none."""

    def __init__(
        self,
        match: AnyMatch,
        people: list[int],
        computers: Computers,
        screen: Screen,
        path: Path | None,
    ) -> None:
        self.match, self.people, self.computers = match, people, computers
        self.screen, self.narrator, self.path = screen, screen.narrator, path
        self.at_keyboard: int | None = None
        self.last_seen = dict.fromkeys(people, match.step)
        self.heard = {seat: match.conversation(seat) for seat in (*people, None)}
        self.onlooker = people[0] if len(people) == 1 else None
        """Whose secrets may be on the screen while no person is being asked."""

    def run(self) -> None:
        """Play, and save the game whatever ends the sitting."""
        if self.path:
            self._keep(self.match)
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
                self.screen.put(line)
            sys.stdout.flush()
        except (CivicGamesError, OSError) as error:
            for line in filter(None, farewell):
                error.add_note(str(line))  # The error then says where the game is.
            raise

    def _play(self) -> None:
        self.screen.tell(self.match.state.events)
        while waiting := self.match.to_act:
            # People go first, or a computer teammate would make their side's move for them.
            seat = next((each for each in waiting if each in self.people), waiting[0])
            if seat in self.people:
                self._ask(seat)
            else:
                self._advance(self.computers.move(self.match, seat))
        self.screen.table(self.match, self.onlooker)
        self.screen.debrief(self.match, self.onlooker)

    def _ask(self, seat: int) -> None:
        self._hand_over(seat)
        self._tell_talk(seat)
        actions, view = self.match.legal_actions(seat), self.match.view(seat)
        moves = {str(number): action for number, action in enumerate(actions, 1)}
        print()
        self.screen.paragraphs(self.narrator.prompt(view))
        for number, action in moves.items():
            put(f"{number:>3}. {self.narrator.label(action, view)}")
            if len(moves) <= _FEW_MOVES:
                self.screen.paragraphs(self.narrator.explain(view, action), indent=7)
        talking.show_pacts(self.screen, self.match.conversation(seat))
        while not self._obey(ask(f"{self.screen.names[seat]}> ").strip(), moves, seat):
            pass

    def _obey(self, line: str, moves: dict[str, Any], seat: int) -> bool:
        """Carry out what was typed. `False` asks again."""
        word, _, rest = line.partition(" ")
        word, rest = word.lower(), rest.strip()
        if line.rstrip(".") in moves:
            self.last_seen[seat] = self.match.step
            self._advance(self.match.play(moves[line.rstrip(".")]))
            return True
        if line.lower() in ("q", "quit", "exit"):
            raise EOFError
        if line.lower() in ("u", "undo"):
            return self._undo()
        if word in ("s", "save"):
            self.screen.put(self._save(Path(rest) if rest else None)[1])
        elif word in ("h", "help", "?"):
            self._help()
        elif word in ("t", "table"):
            self.screen.table(self.match, seat)
        elif word in ("e", "explain") and rest in moves:
            self.screen.paragraphs(self.narrator.explain(self.match.view(seat), moves[rest]))
        elif word in talking.VERBS:
            self._speak(word, rest, seat)
        else:
            self.screen.put(sentences(say("The moves are 1 to {last}.", last=len(moves)), _HINT))
        return False

    def _help(self) -> None:
        self.screen.paragraphs(f"\n{self.narrator.how_to_play()}\n")
        for command, meaning in _COMMANDS.items():
            self.screen.put(joined("", [f"  {command:22}", meaning]))

    def _speak(self, verb: str, rest: str, seat: int) -> None:
        remark = talking.typed_remark(verb, rest, seat, self.match.conversation(seat), self.screen)
        if isinstance(remark, str):
            self.screen.put(remark)
        elif refusal := self.match.why_not_say(remark):
            self.screen.put(self.narrator.refusal(refusal))
        else:
            self._keep(self.match.say(remark))
            self._tell_talk(seat)
            talking.show_pacts(self.screen, self.match.conversation(seat))

    def _tell_talk(self, seat: int | None) -> None:
        """Print what a seat has yet to hear."""
        now = self.match.conversation(seat)
        self.screen.tell(talking.news(self.heard[seat], now))
        self.heard[seat] = now

    def _hand_over(self, seat: int) -> None:
        """Show the table to whoever sits down. In a hot-seat game, hide the last player's first."""
        if self.at_keyboard == seat:
            return
        if len(self.people) > 1 and sys.stdin.isatty():
            if self.at_keyboard is not None:
                clear_screen()
            earlier = self.match.at(min(self.last_seen[seat], self.match.step))
            self.screen.tell(self.match.events_since(earlier.cursor))
            request = say("Next at the keyboard: {player}. Then press Enter.", player=player(seat))
            ask(self.screen.voice(request))
        self.screen.table(self.match, seat)
        if self.at_keyboard is None:
            self.screen.put(_HINT)
        self.at_keyboard = seat

    def _advance(self, match: AnyMatch) -> None:
        self._keep(self.computers.debate(match))
        self.screen.tell(match.state.events)
        if len(self.people) <= 1:  # With more, each hears the talk on sitting down.
            self._tell_talk(self.onlooker)

    def _undo(self) -> bool:
        """Go back to before the last move by a person."""
        own = [step for step, action in enumerate(self.match.actions) if action.seat in self.people]
        if own:
            self._keep(self.match.at(own[-1]))
            for seat, heard in self.heard.items():
                now = self.match.conversation(seat)
                self.heard[seat] = now if len(now.remarks) <= len(heard.remarks) else heard
        self.screen.put(say("Undone.") if own else say("There is no move of yours to undo."))
        return bool(own)

    def _keep(self, match: AnyMatch) -> None:
        self.match = match
        if self.path:
            write_file(self.path, match.to_json())

    def _save(self, path: Path | None) -> tuple[bool, str]:
        """Whether the game could be saved, and what to tell the players."""
        try:
            path = path or self.path or self._free_name(Path())
            if path != self.path:
                _check_new(path)
            write_file(path, self.match.to_json())
        except (CivicGamesError, OSError, ValueError) as error:
            return False, str(error)
        self.path = path
        if self.match.outcome:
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
        language = [] if self.screen.language == "en" else ["--language", self.screen.language]
        return f"civicgames {verb} {as_typed([str(path), *language])}"

    def _free_name(self, folder: Path) -> Path:
        names = (folder / f"{self.match.game.NAME}-{number}.json" for number in count(1))
        return next(path for path in names if not path.exists())
