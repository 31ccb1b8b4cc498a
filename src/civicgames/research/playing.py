"""Playing one game of a plan, packing its moves, and unpacking them again."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, Final

from attrs import frozen

from civicgames.bots import HeuristicBot, RandomBot
from civicgames.core.errors import CivicGamesError, SetupError
from civicgames.core.text import quoted
from civicgames.matches.match import Match
from civicgames.research.plans import Job, Plan

Plain = str | int | float | bool | None

OWN_COLUMNS: Final = (
    "game",
    "deal",
    "seat",
    "bot",
    "score",
    "won",
    "win_share",
    "moves",
    "reason",
    "arm",
)


class SimulationError(CivicGamesError):
    """A bot, a house rule or a column function failed in one game.

    Attributes:
        index: The game's index.
        record: The game up to the failure, for `Match.from_json`.
        results: What the experiment would have returned, for the games that did finish.
    """

    results: Any = None

    def __init__(self, message: str, index: int, record: str) -> None:
        super().__init__(message, index, record)
        self.index = index
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


@frozen(weakref_slot=False)
class Played:
    """All that is kept of a game. `packed` has each move's place in its list of legal actions."""

    packed: bytes
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    column_names: tuple[str, ...]
    column_values: tuple[Plain | tuple[Plain, ...], ...]

    @property
    def moves(self) -> int:
        """How many moves were made."""
        return sum(byte < 255 for byte in self.packed)


def play(job: Job, index: int) -> Played:
    """Play a game. Where several seats may act, the first in `to_act` does."""
    plan, table = job.plan, job.plan.table(index)
    game, packed, culprit = table.game, bytearray(), "the game"
    bots = [job.bots[place] for place in table.seating]
    luck = [plan.luck(index, seat) for seat in range(len(bots))]
    state = game.new_game(**plan.arguments(index))
    try:
        while waiting := game.to_act(state):
            seat, culprit = waiting[0], "the game"
            bot, actions = bots[seat], game.legal_actions(state, seat)
            # Our two simple bots do not read what is dear to build, so it is not built for them.
            blind, forgetful = type(bot) is RandomBot, type(bot) is HeuristicBot
            view = None if blind else game.view(state, seat, recall=not forgetful)
            culprit = f"the bot in seat {seat}, {type(bot).__name__},"
            action = bot.choose(game, view, actions, luck[seat])
            if action not in actions:
                why = game.why_illegal(state, action)
                cause = why.message if why else "It is another seat's."
                raise SetupError(f"It chose {quoted(action)}, which is illegal. {cause}")
            culprit, place = "the game", actions.index(action)
            state = game.apply(state, actions[place])
            packed += b"\xff" * (place // 255) + bytes([place % 255])
        result = game.outcome(state)
        assert result is not None
        culprit = "the function for columns"
        found = job.columns(replay(plan, index, packed)) if job.columns else {}
        names, values = _columns(found, len(bots))
    except Exception as error:
        where = "".join(traceback.format_tb(error.__traceback__)[1:][-3:])
        raise SimulationError(
            f"In game {index}, {culprit} failed. {type(error).__name__}: {error}\n{where}"
            "This error's `record` has the game so far, and `results` the finished games.",
            index,
            _record(plan, index, packed),
        ) from error
    return Played(bytes(packed), result.scores, result.winners, result.reason, names, values)


def replay(plan: Plan, index: int, packed: bytes | bytearray) -> Match[Any, Any, Any]:
    """A game rebuilt from its packed moves."""
    game = plan.table(index).game
    match = Match.start(game, **plan.arguments(index))
    for place in _unpack(packed):
        match = match.play(game.legal_actions(match.state, game.to_act(match.state)[0])[place])
    return match


def _record(plan: Plan, index: int, packed: bytearray) -> str:
    match = replay(plan, index, packed)
    try:
        return match.to_json()
    except Exception:  # A house rule's scoring is what failed, and a record holds the outcome.
        return match.undo().to_json()


def _unpack(packed: bytes | bytearray) -> Iterator[int]:
    place = 0
    for byte in packed:
        place += byte
        if byte < 255:
            yield place
            place = 0


def _columns(found: object, players: int) -> tuple[tuple[str, ...], tuple[Any, ...]]:
    if not isinstance(found, Mapping):
        raise SetupError(f"It must return a dict of columns, not {quoted(found)}.")
    values: list[Plain | tuple[Plain, ...]] = []
    for name, given in found.items():
        if not isinstance(name, str) or name in OWN_COLUMNS:
            raise SetupError(f"{quoted(name)} cannot name a column: it is taken, or is not text.")
        value = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(value, str) or not isinstance(value, Sequence):
            values.append(_plain(name, value))
        elif len(value) == players:
            values.append(tuple(_plain(name, item) for item in value))
        else:
            raise SetupError(f"The column {name!r} needs one value, or one for each seat.")
    return tuple(found), tuple(values)


def _plain(name: str, value: Any) -> Plain:
    value = value.value if isinstance(value, Enum) else value
    value = value.item() if hasattr(value, "item") else value
    if not isinstance(value, Plain):
        raise SetupError(f"The column {name!r} holds numbers, text or None, not {quoted(value)}.")
    return value
