"""A match as JSON. `docs/records.md` describes the format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Final

from attrs import evolve, frozen

from civicgames.catalog.games import GAMES
from civicgames.core.base.annotations import LARGEST, Between
from civicgames.core.base.errors import IllegalAction, RecordError
from civicgames.core.base.log import Log
from civicgames.core.base.strict import structure
from civicgames.core.base.text import listing, quoted
from civicgames.core.base.values import Value
from civicgames.core.data.documents import Unreadable
from civicgames.core.data.meta import freeze_meta
from civicgames.core.data.wire import read_action, to_data
from civicgames.core.deal import Deal
from civicgames.core.game import Game, check_is_game
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.cursors import Step
from civicgames.storage.saved import (
    load_saved_pack,
    load_saved_rules,
    reading_saved,
    save_pack,
    write_saved,
)
from civicgames.talk.remarks import Remark, read_remark

_REQUIRED: Final = ("game", "revision", "players", "rules", "pack", "deal", "actions")
_OPTIONAL: Final = ("outcome", "undos", "meta", "talk")


@frozen
class _Entry(Value):
    step: Annotated[int, Between(0, LARGEST)]
    remark: Any


def write(
    game: Game,
    steps: Log[Step],
    undos: int,
    meta: Mapping[str, Any],
    said: Sequence[tuple[int, Remark]],
) -> str:
    """The record of a line of play."""
    line = list(steps)
    setup = line[0].state.setup
    counts = [step.undos for step in line] + [undos]
    fields = {
        "game": game.NAME,
        "revision": Toolkit.of(game).revision,
        "players": setup.players,
        "rules": to_data(setup.rules),
        "pack": save_pack(setup.pack, Toolkit.of(game).shipped_packs()),
        "deal": {name: list(order) for name, order in setup.deal.items()},
        "actions": [to_data(step.action) for step in line[1:]],
        "outcome": to_data(game.outcome(line[-1].state)),
        "undos": [[step, count] for step, count in enumerate(counts[1:]) if count != counts[step]],
        "meta": meta,
        "talk": [{"step": step, "remark": to_data(remark)} for step, remark in said],
    }
    return write_saved("record", fields)


def read(text: str | bytes, given: Game | None, begin: Callable[[Game, Any, str], Any]) -> Any:
    """Replay a record from the match that `begin` makes, checking every move and remark."""
    with reading_saved(text, "record", _REQUIRED, _OPTIONAL) as data:
        game = saved_game(data, given)
        meta = freeze_meta(data.get("meta"))
        undos, talk = _undos(data.get("undos", [])), _talk(data)
        if not isinstance(data["actions"], list):
            raise Unreadable(f"actions must be a list, not {quoted(data['actions'])}.")
        match = begin(game, _first_state(game, data), meta)
        for step in range(len(data["actions"]) + 1):
            if step in undos:
                match = evolve(match, undos=undos[step])
            for item in talk.pop(step, ()):
                with _refused("a remark", match):
                    match = match._say_again(read_remark(item))
            if step < len(data["actions"]):
                with _refused("the move", match):
                    match = match.play(read_action(game, data["actions"][step]))
        if talk:
            raise Unreadable(f"it has talk at step {min(talk)}, after its last move.")
        stated = structure(data.get("outcome"), Outcome | None, "outcome")
        if _result(stated) != _result(match.outcome):
            raise Unreadable("its outcome is not the one that its moves lead to.")
        return match


@contextmanager
def _refused(what: str, prefix: Any) -> Iterator[None]:
    try:
        yield
    except IllegalAction as error:
        raise RecordError(
            f"Cannot read this record: {what} at step {prefix.step} is illegal. {error}",
            step=prefix.step,
            refusal=error.refusal,
            prefix=prefix,
        ) from None


def _talk(data: Mapping[str, Any]) -> dict[int, list[Any]]:
    """The data of the remarks at each step."""
    by_step: dict[int, list[Any]] = {}
    for entry in structure(data.get("talk", []), tuple[_Entry, ...], "talk"):
        if entry.step < next(reversed(by_step), 0):
            raise Unreadable(f"its talk at step {entry.step} is out of order.")
        by_step.setdefault(entry.step, []).append(entry.remark)
    return by_step


def saved_game(data: Mapping[str, Any], given: Game | None) -> Game:
    """The game that saved data names in its fields `game` and `revision`."""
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
    current = Toolkit.of(game).revision
    if revision != current:
        advice = " Upgrade to open it." * (revision > current)
        raise Unreadable(f"it has rules revision {revision}, and {name} has {current}.{advice}")
    return game


def _first_state(game: Game, data: Mapping[str, Any]) -> Any:
    if not isinstance(data["deal"], dict):
        raise Unreadable(f"deal must be an object, not {quoted(data['deal'])}.")
    deal = Deal(data["deal"])
    rules = load_saved_rules(game, data["rules"])
    pack = load_saved_pack(data["pack"], Toolkit.of(game).shipped_packs())
    state = game.new_game(data["players"], seed=0, deal=deal, rules=rules, pack=pack)
    if state.setup.deal != deal:
        raise Unreadable("its deal is not complete.")
    return state


def _undos(data: object) -> dict[int, int]:
    pairs = structure(data, tuple[tuple[Annotated[int, Between(0, LARGEST)], ...], ...], "undos")
    if any(len(pair) != 2 for pair in pairs):
        raise Unreadable("undos must be pairs of a step and a count.")
    return dict(pairs)


def _result(outcome: Outcome | None) -> object:
    """The part of an outcome that a later version, which may explain it better, must reproduce."""
    return outcome and (outcome.scores, outcome.winners, outcome.reason)
