"""A match as JSON. `docs/records.md` describes the format."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Final, TypeAlias

from attrs import evolve, frozen

from civicgames.catalog.games import GAMES
from civicgames.core.base.annotations import LARGEST, Between
from civicgames.core.base.errors import IllegalAction, RecordError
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
from civicgames.matches.history import History
from civicgames.storage.saved import (
    load_saved_pack,
    load_saved_rules,
    reading_saved,
    save_pack,
    write_saved,
)
from civicgames.talk.hearing import Handover
from civicgames.talk.remarks import Remark, read_remark

_REQUIRED: Final = ("game", "revision", "players", "rules", "pack", "deal", "actions")
_OPTIONAL: Final = ("outcome", "undos", "meta", "talk", "stand_ins", "stopped")

_Count: TypeAlias = Annotated[int, Between(0, LARGEST)]


@frozen
class _Handover(Value):
    seat: int
    former: str


@frozen
class _Entry(Value):
    step: _Count
    remark: Any = None
    handover: _Handover | None = None


def write(match: Any, history: History, undos: Mapping[int, int]) -> str:
    """The record of a match."""
    toolkit, setup = Toolkit.of(match.game), match.state.setup
    fields = {
        "game": match.game.NAME,
        "revision": toolkit.revision,
        "players": setup.players,
        "rules": to_data(setup.rules),
        "pack": save_pack(setup.pack, toolkit.shipped_packs()),
        "deal": {name: list(order) for name, order in setup.deal.items()},
        "actions": [to_data(action) for action in history.actions],
        "stand_ins": history.stand_ins,
        "stopped": history.stopped,
        "outcome": to_data(match.outcome),
        "undos": list(undos.items()),
        "meta": match.meta,
        "talk": [{"step": step, **_entry_data(entry)} for step, entry in history.talk],
    }
    return write_saved("record", fields)


def _entry_data(entry: Remark | Handover) -> dict[str, Any]:
    if isinstance(entry, Handover):
        return {"handover": {"seat": entry.seat, "former": entry.former}}
    return {"remark": to_data(entry)}


def read(text: str | bytes, given: Game | None, begin: Callable[[Game, Any, str], Any]) -> Any:
    """Replay a record from the match that `begin` makes, checking every move and remark."""
    with reading_saved(text, "record", _REQUIRED, _OPTIONAL) as data:
        game = saved_game(data, given)
        meta = freeze_meta(data.get("meta"))
        undos, talk = _undos(data.get("undos", [])), _talk(data)
        if not isinstance(data["actions"], list):
            raise Unreadable(f"actions must be a list, not {quoted(data['actions'])}.")
        stand_ins = _stand_ins(data)
        match = begin(game, _first_state(game, data), meta)
        for step in range(len(data["actions"]) + 1):
            if step in undos:
                match = evolve(match, undos=undos[step])
            for entry in talk.pop(step, ()):
                with _refused("a hand-over" if entry.handover else "a remark", match):
                    match = match._after_stored(_read_entry(entry))
            if step < len(data["actions"]):
                with _refused("the move", match):
                    action = read_action(game, data["actions"][step])
                    match = match._after_move(action, stand_in=step in stand_ins)
        if talk:
            raise Unreadable(f"it has talk at step {min(talk)}, after its last move.")
        if structure(data.get("stopped", False), bool, "stopped"):
            match = match.stop()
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


def _talk(data: Mapping[str, Any]) -> dict[int, list[_Entry]]:
    """The remarks and hand-overs at each step."""
    by_step: dict[int, list[_Entry]] = {}
    for entry in structure(data.get("talk", []), tuple[_Entry, ...], "talk"):
        if entry.step < next(reversed(by_step), 0):
            raise Unreadable(f"its talk at step {entry.step} is out of order.")
        if (entry.remark is None) == (entry.handover is None):
            raise Unreadable(f"its talk at step {entry.step} needs either a remark or a handover.")
        by_step.setdefault(entry.step, []).append(entry)
    return by_step


def _read_entry(entry: _Entry) -> Remark | Handover:
    if entry.handover:
        return Handover(entry.step, entry.handover.seat, entry.handover.former)
    return read_remark(entry.remark)


def _stand_ins(data: Mapping[str, Any]) -> set[int]:
    indices = set(structure(data.get("stand_ins", []), tuple[_Count, ...], "stand_ins"))
    if indices and max(indices) >= len(data["actions"]):
        raise Unreadable(f"its stand_ins name move {max(indices)}, which it does not have.")
    return indices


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
    pairs = structure(data, tuple[tuple[_Count, ...], ...], "undos")
    if any(len(pair) != 2 for pair in pairs):
        raise Unreadable("undos must be pairs of a step and a count.")
    return dict(pairs)


def _result(outcome: Outcome | None) -> object:
    """The part of an outcome that a later version, which may explain it better, must reproduce."""
    return outcome and (outcome.scores, outcome.winners, outcome.reason)
