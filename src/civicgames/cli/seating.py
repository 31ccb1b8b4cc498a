"""Seating the players that a record and the flags ask for, and saving their table."""

import sys
from argparse import Namespace
from collections.abc import Callable

from civicgames.cli.printer import Printer
from civicgames.cli.streams import ask, put
from civicgames.cli.table import names_of
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.strict import Mismatch
from civicgames.core.base.text import quoted
from civicgames.hosting import Player, Table
from civicgames.hosting.computers import BOTS
from civicgames.hosting.seating import hosts_meta, saved_players
from civicgames.matches.match import AnyMatch

say = Phrasebook("terminal")

DEFAULT_BOT = "heuristic"


def seat_players(match: AnyMatch, arguments: Namespace, printer: Printer) -> Table:
    """The table that the record gives, as the flags change it. If neither says, this asks."""
    saved, seats = _saved_players(match), range(len(printer.names))
    kinds = [each.bot for each in saved] if saved else [None for _ in seats]
    people = [seat for seat in seats if kinds[seat] is None] if saved else None
    if (humans := arguments.humans) is not None:
        if not 0 <= humans <= len(seats):
            raise SetupError(f"--humans must be from 0 to {len(seats)}, not {quoted(humans)}.")
        people = sorted(seats, key=lambda seat: seat not in (people or ()))[:humans]
    elif not arguments.resume:
        people = [0]
    elif people is None:
        people = _ask_for_people(printer) if match.to_act else []

    in_use = set(filter(None, kinds))
    usual = in_use.pop() if len(in_use) == 1 else DEFAULT_BOT
    players = tuple(
        Player(name, None if seat in people else arguments.bot or kinds[seat] or usual)
        for seat, name in enumerate(_names(match, printer))
    )
    for each in players:
        if each.bot is not None and each.bot not in BOTS:
            raise SetupError(f"The terminal has no bot {quoted(each.bot)}. Choose one with --bot.")
    if players == saved:
        return Table.from_json(match.to_json())  # A debate then goes on where it was.
    return Table.from_match(match, players)


def recorder(match: AnyMatch) -> Callable[[Table], str]:
    """What writes the record of a table that began with this match.

    Another host's save keeps its seats whatever the flags say, since a classroom's links follow
    them. So does a finished game.
    """
    is_another_hosts = _saved_players(match) and hosts_meta(match)
    if match.to_act and not is_another_hosts:
        return Table.to_json
    meta = {key: value for key, value in match.meta.items() if key != "progress"}
    return lambda table: table.match.with_meta(meta).to_json()


def _saved_players(match: AnyMatch) -> tuple[Player, ...] | None:
    try:
        return saved_players(match)
    except (SetupError, Mismatch):
        return None


def _names(match: AnyMatch, printer: Printer) -> list[str]:
    given = names_of(match) or printer.names
    return [name if name.strip() else printer.names[seat] for seat, name in enumerate(given)]


def _ask_for_people(printer: Printer) -> list[int]:
    refusal = SetupError("This record does not say which players are people. Give --humans N.")
    if sys.stdin is None or not sys.stdin.isatty():
        raise refusal
    seats = {str(seat + 1): seat for seat in range(len(printer.names))}
    for number, seat in seats.items():
        put(f"{number:>3}. {printer.names[seat]}")
    while True:
        printer.put(say("Which players are people? Type their numbers, with spaces between them."))
        try:
            typed = ask("> ").replace(",", " ").split()
        except EOFError:
            raise refusal from None
        if typed and all(number in seats for number in typed):
            return [seats[number] for number in typed]
