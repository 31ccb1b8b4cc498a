"""Record format 1: a match as JSON. `docs/records.md` describes it."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Final, TypeVar

from attrs import evolve

from civicgames.catalog.games import GAMES
from civicgames.core.data.annotations import LARGEST, Between
from civicgames.core.data.documents import Unreadable
from civicgames.core.data.meta import freeze_meta
from civicgames.core.data.saved import load_saved_pack, reading_saved, save_pack, write_saved
from civicgames.core.data.strict import structure
from civicgames.core.data.wire import read_action, rules_from_data, to_data
from civicgames.core.deal import Deal
from civicgames.core.errors import IllegalAction, RecordError
from civicgames.core.game import Game, check_is_game
from civicgames.core.log import Log
from civicgames.core.optional import shipped_packs
from civicgames.core.scoring import Outcome
from civicgames.core.text import listing, quoted
from civicgames.matches.cursors import Step, first_step, next_step

M = TypeVar("M")

FORMAT: Final = 1
_REQUIRED: Final = ("game", "revision", "players", "rules", "pack", "deal", "actions")
_OPTIONAL: Final = ("outcome", "undos", "meta")


def write(game: Game, steps: Log[Step], undos: int, meta: Mapping[str, Any]) -> str:
    """The record of a line of play."""
    line = list(steps)
    setup = line[0].state.setup
    counts = [step.undos for step in line] + [undos]
    fields = {
        "game": game.NAME,
        "revision": getattr(game, "REVISION", 1),
        "players": setup.players,
        "rules": to_data(setup.rules),
        "pack": save_pack(setup.pack, shipped_packs(game)),
        "deal": {name: list(order) for name, order in setup.deal.items()},
        "actions": [to_data(step.action) for step in line[1:]],
        "outcome": _outcome_data(game.outcome(line[-1].state)),
        "undos": [[step, count] for step, count in enumerate(counts[1:]) if count != counts[step]],
        "meta": meta,
    }
    return write_saved("record", FORMAT, fields)


def read(
    text: str | bytes, given: Game | None, match: Callable[[Game, Log[Step], int, str], M]
) -> M:
    """Replay a record, checking every move."""
    with reading_saved(text, "record", FORMAT, _REQUIRED, _OPTIONAL) as data:
        game = _game(data, given)
        meta = freeze_meta(data.get("meta"))
        changes = _undos(data.get("undos", []))
        if not isinstance(data["actions"], list):
            raise Unreadable(f"actions must be a list, not {quoted(data['actions'])}.")
        steps, undos = Log.of([first_step(game, _first_state(game, data))]), 0
        for number, item in enumerate(data["actions"]):
            undos = changes.get(number, undos)
            try:
                action = read_action(game, item)
                state = game.apply(steps.last.state, action)
            except IllegalAction as error:
                raise RecordError(
                    f"Cannot read this record: the move at step {number} is illegal. {error}",
                    step=number,
                    refusal=error.refusal,
                    prefix=match(game, steps, undos, meta),
                ) from None
            steps = steps.add(next_step(steps.last, action, state, undos))
        stated = structure(data.get("outcome"), Outcome | None, "outcome")
        if _result(stated) != _result(game.outcome(steps.last.state)):
            raise Unreadable("its outcome is not the one that its moves lead to.")
        return match(game, steps, changes.get(len(steps) - 1, undos), meta)


def _game(data: Mapping[str, Any], given: Game | None) -> Game:
    name = structure(data["game"], str, "game")
    if given is None and name not in GAMES:
        raise Unreadable(
            f"its game {quoted(name)} is not {listing(GAMES, 'or')}. For another, pass game=."
        )
    game = GAMES[name] if given is None else given
    check_is_game(game)
    if name != game.NAME:
        raise Unreadable(f"it is a game of {quoted(name)}, not of {game.NAME!r}.")
    revision = structure(data["revision"], Annotated[int, Between(1, LARGEST)], "revision")
    current = getattr(game, "REVISION", 1)
    if revision > current:
        raise Unreadable(f"it has rules revision {revision}, newer than {current}. Upgrade.")
    if revision == current:
        return game
    if not hasattr(game, "at_revision"):
        raise Unreadable(f"it has rules revision {revision}, and {name} has no `at_revision`.")
    older: Game = game.at_revision(revision)
    return older


def _first_state(game: Game, data: Mapping[str, Any]) -> Any:
    if not isinstance(data["deal"], dict):
        raise Unreadable(f"deal must be an object, not {quoted(data['deal'])}.")
    deal = Deal(data["deal"])
    rules = rules_from_data(game, data["rules"])
    pack = load_saved_pack(data["pack"], shipped_packs(game))
    state = game.new_game(data["players"], seed=0, deal=deal, rules=rules, pack=pack)
    if state.setup.deal != deal:
        raise Unreadable("its deal is not complete.")
    return state


def _undos(data: object) -> dict[int, int]:
    pairs = structure(data, tuple[tuple[Annotated[int, Between(0, LARGEST)], ...], ...], "undos")
    if any(len(pair) != 2 for pair in pairs):
        raise Unreadable("undos must be pairs of a step and a count.")
    return dict(pairs)


def _outcome_data(outcome: Outcome | None) -> Any:
    """Format 1 has no place for the counts of a tie-break; the moves give them again."""
    return to_data(outcome and evolve(outcome, tie_break_counts=()))


def _result(outcome: Outcome | None) -> object:
    """The part of an outcome that a later version, which may explain it better, must reproduce."""
    return outcome and (outcome.scores, outcome.winners, outcome.reason)
