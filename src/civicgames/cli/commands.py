"""The commands that ask no questions."""

import json
import os
import re
import secrets
from argparse import Namespace
from html import escape
from random import Random
from typing import Any

from civicgames.analysis import debrief as debrief_of
from civicgames.analysis import review
from civicgames.catalog.games import GAMES
from civicgames.catalog.loading import load_pack
from civicgames.catalog.lookup import find_game
from civicgames.cli.files import read_record, write_page
from civicgames.cli.printer import Printer
from civicgames.cli.seating import DEFAULT_BOT
from civicgames.cli.streams import progress_line, put, write_document
from civicgames.cli.table import chosen_pack, chosen_rules, names_of, start
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.packs.export import to_toml
from civicgames.core.pictures.cutting import to_cards
from civicgames.core.pictures.own_cards import own_panels
from civicgames.core.pictures.sheet import to_printable
from civicgames.core.pictures.views import panels, to_html, to_text
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.words.languages import Language, language_tag, voice_for
from civicgames.hosting import Player, Table
from civicgames.hosting.computers import BOTS
from civicgames.hosting.schema import table_schema
from civicgames.storage.files import write_file

say = Phrasebook("terminal")


def demo(arguments: Namespace) -> None:
    """Narrate a game between computer players."""
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    match = start(arguments, seed)
    printer = Printer(match, arguments.language)
    seated = [Player(name, arguments.bot or DEFAULT_BOT) for name in printer.names]
    players, title = all_of(printer.names), printer.narrator.title
    printer.put(
        say("{players} play {game} (--seed {seed}).", players=players, game=title, seed=seed)
    )
    printer.tell(match.state.events)
    table, rng, mark = Table.from_match(match, seated), Random(seed), None
    while later := table.advance(rng):
        printer.tell(later.match.events_since(table.match.cursor))
        table, screen = later, later.screen(None, language=arguments.language, since=mark)
        printer.talk(screen)
        mark = screen.mark
    printer.table(table.match, None)


def replay(arguments: Namespace) -> None:
    """Narrate a record, or write its page."""
    match = read_record(arguments.file)
    if arguments.html is None:
        printer = Printer(match, arguments.language)
        printer.story(match, arguments.seat)
        printer.table(match, arguments.seat)
    else:
        page = match.to_html(arguments.seat, names_of(match), language=arguments.language)
        write_page(arguments.html, page)


def debrief(arguments: Namespace) -> None:
    """Print the debrief of a record, or write its page."""
    match, language = read_record(arguments.file), arguments.language
    reviewed = None
    if arguments.review is not None:
        with progress_line(voice_for(language)(say("Playing games out"))) as show:
            reviewed = review(match, arguments.seat, playouts=arguments.review, progress=show)
    names = names_of(match)
    told = debrief_of(match, arguments.seat, names=names, language=language, review=reviewed)
    if arguments.html is None:
        print(to_text(told))
    else:
        write_page(arguments.html, _whole_page(told.heading, to_html(told), language))


def list_packs(arguments: Namespace) -> None:
    """Print the id and the name of each shipped pack."""
    for name in GAMES if arguments.game is None else [arguments.game]:
        game = find_game(name)
        for pack in Toolkit.of(game).shipped_packs():
            put(f"{game.NAME:12} {pack.id:9} {pack.name}")


def export_pack(arguments: Namespace) -> None:
    """Write a pack as a workbook, or print it as TOML."""
    pack = _named_pack(arguments)
    if arguments.xlsx is None:
        if arguments.empty or arguments.translate:
            raise SetupError("--empty and --translate are for a workbook, so give --xlsx FILE too.")
        write_document(to_toml(pack))
        return
    if not arguments.xlsx.lower().endswith(".xlsx"):
        raise SetupError("A workbook's name ends in .xlsx, as in: --xlsx mine.xlsx")
    if arguments.empty and pack not in Toolkit.of(find_game(pack.GAME)).shipped_packs():
        raise SetupError("--empty extends a shipped pack, so give the game and no file.")
    from civicgames.core.packs.workbooks.writing import to_workbook  # It needs an extra.

    languages = arguments.translate.split(",") if arguments.translate else ()
    write_file(arguments.xlsx, to_workbook(pack, empty=arguments.empty, languages=languages))
    put(f"Wrote {arguments.xlsx}.")


def check_pack(arguments: Namespace) -> None:
    """Say that a pack is sound, what its own cards do, and what in it looks like a mistake."""
    pack = load_pack(arguments.file, encoding=arguments.encoding)
    put(f"{arguments.file} is a valid {repr(pack).strip('<>')}.")
    own_cards = Toolkit.of(find_game(pack.GAME)).words.own_cards
    for line in own_cards(pack) if own_cards else ():
        put(line)
    for warning in pack.warnings():
        put(f"Warning: {warning}")


def playtest_pack(arguments: Namespace) -> None:
    """Print a pack's playtest, or write its page."""
    from civicgames.research import playtest  # It is slow to load, and no other command needs it.

    pack, language = _named_pack(arguments), arguments.language
    game = find_game(pack.GAME)
    report = playtest(
        game,
        pack,
        players=arguments.players,
        count=arguments.count,
        seed=arguments.seed,
        rules=chosen_rules(game, arguments.rules),
        bot=BOTS[arguments.bot],
        language=language,
        workers=arguments.workers,
    )
    if arguments.html is None:
        print(to_text(report))
    else:
        write_page(arguments.html, _whole_page(report.heading, to_html(report), language))


def print_pack(arguments: Namespace) -> None:
    """Write a page of the cards in a file, or of a game's shipped ones."""
    pack = _named_pack(arguments)
    drawn = panels(pack, None, arguments.language)
    if arguments.own:
        shipped = Toolkit.of(find_game(pack.GAME)).shipped_packs()
        drawn = own_panels(pack, shipped, arguments.language)
        if len(drawn) == 1:
            raise SetupError("Every card of this pack is a shipped one, so leave out --own.")
    sheet = to_cards(drawn, arguments.size) if arguments.size else to_printable(drawn)
    write_page(arguments.html, _whole_page(pack.name or pack.id, sheet, arguments.language))


def schema(arguments: Namespace) -> None:
    """Write a game's JSON Schema."""
    print(json.dumps(table_schema(find_game(arguments.game)), indent=2))


def _named_pack(arguments: Namespace) -> Any:
    """The pack in a file, or one of a game's."""
    cards = arguments.cards
    if cards in GAMES or (re.fullmatch(r"[\w -]+", cards) and not os.path.isfile(cards)):
        return chosen_pack(find_game(cards), arguments.pack, arguments.encoding)
    if arguments.pack is not None:
        raise SetupError("--pack chooses among a game's packs, so give the game and no file.")
    return load_pack(cards, encoding=arguments.encoding)


def _whole_page(title: str, body: str, language: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{language_tag(voice_for(language))}"><head>'
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(title)}</title></head>\n<body>{body}</body></html>\n"
    )
