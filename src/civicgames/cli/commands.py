"""The commands that ask no questions."""

import json
import secrets
import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from civicgames.catalog.loading import load_pack
from civicgames.catalog.lookup import find_game
from civicgames.cli.files import read_record, write_whole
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
from civicgames.core.data.schema import json_schema
from civicgames.core.errors import SetupError
from civicgames.core.packs.files import shipped_text
from civicgames.core.text import listing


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
        return
    page = Path(arguments.html)
    if page.exists() and page.samefile(arguments.file):
        raise SetupError("The page would replace the record. Give --html another name.")
    write_whole(page, match.to_html(arguments.seat, names_of(match)))
    say(f"Wrote {page}.")


def export_pack(arguments: Namespace) -> None:
    """Write the shipped pack. TOML is UTF-8, whatever the locale."""
    game = find_game(arguments.game)
    text = shipped_text(f"civicgames.{game.NAME}", game.default_pack().id)
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(text.encode())
    else:
        sys.stdout.write(text)


def check_pack(arguments: Namespace) -> None:
    """Say that a pack is sound, and what in it looks like a mistake."""
    pack = load_pack(arguments.file)
    say(f"{arguments.file} is a valid {repr(pack).strip('<>')}.")
    for warning in pack.warnings():
        say(f"Warning: {warning}")


def schema(arguments: Namespace) -> None:
    """Write a game's JSON Schema."""
    print(json.dumps(json_schema(find_game(arguments.game)), indent=2))
