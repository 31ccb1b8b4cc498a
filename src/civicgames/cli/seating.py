"""Which seats have a person, and which kind of computer player sits in each of the others.

A record says so in its `meta`. The classroom server writes `bots`, with a kind or `None` for each
seat. The terminal writes `bot`, one kind for all, and `humans`, which is a list of seats or the
number of first seats.
"""

import sys
from argparse import Namespace
from collections.abc import Collection
from typing import TypeAlias

from civicgames.cli.computers import BOTS
from civicgames.cli.screen import Screen
from civicgames.cli.streams import ask, put
from civicgames.cli.table import AnyMatch
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted

say = Phrasebook("terminal")

Seating: TypeAlias = list[str | None]
"""For each seat, the kind of its computer player, or `None` for a person."""

_DEFAULT_BOT = "heuristic"


def choose_seating(match: AnyMatch, arguments: Namespace, screen: Screen) -> Seating:
    """The seating that the record gives, as the flags change it. If neither says, this asks."""
    players, humans = match.state.setup.players, arguments.humans
    stored = _classroom_seating(match)
    people = _terminal_people(match) if stored is None else people_in(stored)
    if humans is not None:
        if not 0 <= humans <= players:
            raise SetupError(f"--humans must be from 0 to {players}, not {quoted(humans)}.")
        people = sorted(range(players), key=lambda seat: seat not in (people or ()))[:humans]
    elif not arguments.resume:
        people = [0]
    elif people is None:
        people = _ask_for_people(screen) if match.to_act else []

    usual = match.meta["bot"] if match.meta.get("bot") in list(BOTS) else _DEFAULT_BOT
    seating: Seating = [
        None if seat in people else arguments.bot or kind or usual
        for seat, kind in enumerate(stored or [None] * players)
    ]
    for kind in seating:
        if kind is not None and kind not in BOTS:
            raise SetupError(f"The terminal has no bot {quoted(kind)}. Choose one with --bot.")
    return seating


def with_seating(match: AnyMatch, seating: Seating) -> AnyMatch:
    """The match with its seating noted. A classroom's stays as it is, since its links follow it."""
    if _classroom_seating(match) is not None or not match.to_act:
        return match
    people = people_in(seating)
    humans = len(people) if people == list(range(len(people))) else people
    bot = next(filter(None, seating), match.meta.get("bot", _DEFAULT_BOT))
    return match.with_meta(match.meta | {"humans": humans, "bot": bot})


def people_in(seating: Seating) -> list[int]:
    """The seats that have a person."""
    return [seat for seat, kind in enumerate(seating) if kind is None]


def _classroom_seating(match: AnyMatch) -> Seating | None:
    bots = match.meta.get("bots")
    if not isinstance(bots, list) or len(bots) != match.state.setup.players:
        return None
    return bots if all(kind is None or isinstance(kind, str) for kind in bots) else None


def _terminal_people(match: AnyMatch) -> Collection[int] | None:
    humans, seats = match.meta.get("humans"), range(match.state.setup.players)
    if type(humans) is int and 0 <= humans <= len(seats):
        return seats[:humans]
    if isinstance(humans, list) and all(type(seat) is int and seat in seats for seat in humans):
        return humans
    return None


def _ask_for_people(screen: Screen) -> list[int]:
    refusal = SetupError("This record does not say which players are people. Give --humans N.")
    if sys.stdin is None or not sys.stdin.isatty():
        raise refusal
    seats = {str(seat + 1): seat for seat in range(len(screen.names))}
    for number, seat in seats.items():
        put(f"{number:>3}. {screen.names[seat]}")
    while True:
        screen.put(say("Which players are people? Type their numbers, with spaces between them."))
        try:
            typed = ask("> ").replace(",", " ").split()
        except EOFError:
            raise refusal from None
        if typed and all(number in seats for number in typed):
            return [seats[number] for number in typed]
