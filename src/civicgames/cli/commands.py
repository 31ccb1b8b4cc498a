"""The commands that ask no questions."""

import json
import secrets
import warnings
from argparse import Namespace
from html import escape
from random import Random

from civicgames.catalog.games import GAMES
from civicgames.catalog.loading import load_pack
from civicgames.catalog.lookup import find_game
from civicgames.cli.files import read_record, write_page
from civicgames.cli.streams import write_document
from civicgames.cli.table import (
    BOTS,
    bot_move,
    names_of,
    narrator_of,
    say,
    show,
    start,
    tell,
)
from civicgames.core.errors import SetupError
from civicgames.core.packs.export import to_toml
from civicgames.core.pictures.views import to_html
from civicgames.core.text import listing
from civicgames.matches.schema import table_schema


def demo(arguments: Namespace) -> None:
    """Narrate a game between computer players."""
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    match, rng = start(arguments, seed), Random(seed)
    narrator, bot = narrator_of(match), BOTS[arguments.bot or "heuristic"]
    say(f"{listing(names_of(match))} play {match.game.NAME} (--seed {seed}).")
    tell(narrator, match.state.events)
    while waiting := match.to_act:
        match = bot_move(match, waiting[0], bot, rng)
        tell(narrator, match.state.events)
    show(match, None)


def replay(arguments: Namespace) -> None:
    """Narrate a record, or write its page."""
    match = read_record(arguments.file)
    match.view(arguments.seat)  # Refuses a bad seat before anything is printed.
    if arguments.html is None:
        tell(narrator_of(match), match.events)
        show(match, arguments.seat)
    else:
        write_page(arguments.html, match.to_html(arguments.seat, names_of(match)))


def export_pack(arguments: Namespace) -> None:
    """Write the shipped pack as TOML."""
    write_document(to_toml(find_game(arguments.game).default_pack()))


def check_pack(arguments: Namespace) -> None:
    """Say that a pack is sound, and what in it looks like a mistake."""
    with warnings.catch_warnings(record=True) as caught:
        try:
            pack = load_pack(arguments.file, encoding=arguments.encoding)
            say(f"{arguments.file} is a valid {repr(pack).strip('<>')}.")
        finally:  # A misread file may be the cause of its problems.
            for each in caught:
                say(f"Warning: {each.message}")
    for warning in pack.warnings():
        say(f"Warning: {warning}")


def print_pack(arguments: Namespace) -> None:
    """Write a page of the cards in a file, or of a game's shipped ones."""
    if arguments.pack not in GAMES:
        pack = load_pack(arguments.pack, encoding=arguments.encoding)
    elif arguments.encoding is None:
        pack = GAMES[arguments.pack].default_pack()
    else:
        raise SetupError("--encoding is that of a pack's file, so leave it out for a game.")
    page = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(pack.name or pack.id)}</title></head>\n"
        f"<body>{to_html(pack)}</body></html>\n"
    )
    write_page(arguments.html, page)


def schema(arguments: Namespace) -> None:
    """Write a game's JSON Schema."""
    print(json.dumps(table_schema(find_game(arguments.game)), indent=2))
