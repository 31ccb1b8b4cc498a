"""The commands and their flags."""

from argparse import ArgumentParser
from typing import Any, NoReturn

from civicgames import GAMES, LANGUAGES, __version__
from civicgames.analysis.reviews import PLAYOUTS
from civicgames.cli import commands
from civicgames.cli.play import play
from civicgames.core.base.text import printable
from civicgames.core.pictures.cutting import SIZES
from civicgames.hosting.computers import BOTS


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # A new flag could break an abbreviation.

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see: {self.prog} --help)\n")


def parser() -> ArgumentParser:
    """The parser of the whole command line. Each command sets `run`."""
    games = f"one of: {', '.join(GAMES)}"
    root = _Parser(prog="civicgames", description="Four civic-education tabletop games.")
    root.add_argument("--version", action="version", version=f"civicgames {__version__}")
    verbs = root.add_subparsers(required=True, metavar="COMMAND")

    demo = verbs.add_parser("demo", help="narrate a whole game between computer players")
    demo.add_argument("game", nargs="?", default=next(iter(GAMES)), metavar="GAME", help=games)
    _add_table(demo)
    demo.set_defaults(run=commands.demo)

    game = verbs.add_parser("play", help="play in the terminal, hot-seat or against the computer")
    game.add_argument("game", nargs="?", metavar="GAME", help=games)
    _add_table(game)
    game.add_argument("--humans", type=int, metavar="N", help="how many people; 1, or as saved")
    game.add_argument("--save", metavar="FILE", help="a new file; GAME-N.json by default")
    game.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    game.set_defaults(run=play)

    replay = verbs.add_parser("replay", help="narrate a record, or write it as a page")
    _add_record(replay, "write a page that steps through the game")
    replay.set_defaults(run=commands.replay)

    debrief = verbs.add_parser("debrief", help="tell what decided a finished game, with questions")
    _add_record(debrief, "write a page with charts, to project or print")
    debrief.add_argument(
        "--review",
        nargs="?",
        type=int,
        const=PLAYOUTS,
        metavar="PLAYOUTS",
        help=f"add the chances of winning, from so many games played out ({PLAYOUTS} by default)",
    )
    debrief.set_defaults(run=commands.debrief)

    pack = verbs.add_parser("pack", help="list, export, check, test or print packs of cards")
    pack_verbs = pack.add_subparsers(required=True, metavar="COMMAND")
    shipped = pack_verbs.add_parser("list", help="list the shipped packs")
    shipped.add_argument("game", nargs="?", metavar="GAME", help=games)
    shipped.set_defaults(run=commands.list_packs)
    export = pack_verbs.add_parser("export", help="write a pack to edit, as a workbook or TOML")
    export.add_argument("cards", metavar="CARDS", help=f"a pack file, or {games}")
    _add_pack(export)
    export.add_argument(
        "--xlsx", metavar="FILE", help="a new workbook; without it, TOML is printed"
    )
    export.add_argument("--empty", action="store_true", help="a workbook that only adds your cards")
    export.add_argument("--translate", metavar="de,fr,...", help="add columns for these languages")
    _add_encoding(export)
    export.set_defaults(run=commands.export_pack)
    check = pack_verbs.add_parser("check", help="list every problem in a pack file")
    check.add_argument("file", metavar="FILE")
    _add_encoding(check)
    check.set_defaults(run=commands.check_pack)
    test = pack_verbs.add_parser("test", help="have bots play a pack, and tell whether it is fair")
    test.add_argument("cards", metavar="CARDS", help=f"a pack file, or {games}")
    _add_pack(test)
    test.add_argument("--players", type=int, metavar="N", help="4 by default")
    test.add_argument("--count", type=int, default=2400, metavar="N", help="games; %(default)s")
    test.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the same seed, the same games"
    )
    test.add_argument("--bot", choices=list(BOTS), default="heuristic", help="heuristic by default")
    test.add_argument("--rules", metavar="JSON", help="options, such as '{\"teams\": 2}'")
    test.add_argument("--workers", type=int, default=1, metavar="N", help="processes; 1 by default")
    test.add_argument("--html", metavar="PAGE", help="write a page; - for standard output")
    _add_encoding(test)
    _add_language(test)
    test.set_defaults(run=commands.playtest_pack)
    sheet = pack_verbs.add_parser("print", help="write a page of cards to print and cut out")
    sheet.add_argument("cards", metavar="CARDS", help=f"a pack file, or {games}")
    _add_pack(sheet)
    sheet.add_argument("--own", action="store_true", help="only the cards that are new or changed")
    sheet.add_argument("--size", choices=list(SIZES), help="a standard card size, with cut marks")
    sheet.add_argument("--html", default="-", metavar="PAGE", help="standard output by default")
    _add_encoding(sheet)
    _add_language(sheet)
    sheet.set_defaults(run=commands.print_pack)

    schema = verbs.add_parser("schema", help="write the JSON Schema of a game's data")
    schema.add_argument("game", metavar="GAME", help=games)
    schema.set_defaults(run=commands.schema)
    return root


def _add_table(command: ArgumentParser) -> None:
    command.add_argument("--players", type=int, metavar="N", help="4 by default")
    command.add_argument("--seed", type=int, metavar="S", help="the same seed, the same game")
    command.add_argument("--names", metavar="A,B,...", help="names for the first seats")
    command.add_argument("--bot", choices=list(BOTS), help="heuristic by default")
    _add_pack(command)
    _add_encoding(command)
    command.add_argument(
        "--own-first", action="store_true", default=None, help="deal the file's own cards first"
    )
    command.add_argument("--rules", metavar="JSON", help="options, such as '{\"teams\": 2}'")
    _add_language(command)


def _add_record(command: ArgumentParser, page: str) -> None:
    command.add_argument("file", metavar="FILE")
    command.add_argument("--html", metavar="PAGE", help=f"{page}; - for standard output")
    command.add_argument("--seat", type=int, help="whose view to show; a spectator's by default")
    _add_language(command)


def _add_language(command: ArgumentParser) -> None:
    choices = f"{', '.join(LANGUAGES)}; or a compiled catalogue: mine.mo, or mine.mo,de over German"
    command.add_argument("--language", default="en", metavar="LANGUAGE", help=choices)


def _add_pack(command: ArgumentParser) -> None:
    command.add_argument("--pack", metavar="PACK", help="a shipped pack's id, or a pack file")


def _add_encoding(command: ArgumentParser) -> None:
    command.add_argument("--encoding", metavar="NAME", help="the pack file's, such as cp1250")
