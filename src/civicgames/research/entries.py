"""Saved results and checkpoints, as JSON values. `docs/research.md` describes the format."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from attrs import frozen

from civicgames.core.base.annotations import LARGEST, Between
from civicgames.core.base.strict import expected, structure
from civicgames.core.base.values import Value
from civicgames.core.data.documents import Unreadable
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.record import saved_game
from civicgames.research.designs import Condition, Design
from civicgames.research.played import PlayedGame, check_columns
from civicgames.storage.saved import load_saved_pack, load_saved_rules, save_pack
from civicgames.talk import Remark

DESIGN_FIELDS = ("tables", "arms", "players", "rotated", "seed", "bots", "talk_rounds")

Count = Annotated[int, Between(0, LARGEST)]


@frozen
class _SavedCondition(Value):
    game: str
    revision: int
    rules: Any
    pack: Any
    deal: Mapping[str, Any] | None
    shuffled: bool
    paired_with: Any


@frozen
class _SavedGame(Value):
    game: Count
    seating: tuple[Count, ...]
    moves: str
    scores: tuple[Any, ...]
    winners: tuple[Count, ...]
    reason: str
    columns: Mapping[str, Any] | None = None
    talk: tuple[tuple[Count, Remark], ...] = ()
    notes: tuple[Any, ...] | None = None


def design_data(design: Design) -> dict[str, Any]:
    """The fields that describe an experiment."""
    return {
        "tables": [
            _condition_data(condition, design.start(n))
            for n, condition in enumerate(design.conditions)
        ],
        "arms": list(design.arms),
        "players": design.players,
        "rotated": design.rotated,
        "seed": f"{design.seed:x}",
        "bots": list(design.names),
        "talk_rounds": design.talk_rounds,
    }


def read_design(data: Mapping[str, Any], games: Sequence[Game]) -> Design:
    """The design that `design_data` wrote. `games` are the user's own, found by name."""
    saved = structure(data["tables"], tuple[_SavedCondition, ...], "tables")
    design = Design(
        conditions=tuple(
            _read_condition(each, _given(saved, n, games)) for n, each in enumerate(saved)
        ),
        arms=structure(data["arms"], tuple[str, ...], "arms"),
        players=structure(data["players"], int, "players"),
        rotated=structure(data["rotated"], bool, "rotated"),
        seed=_from_hex(data["seed"], "seed"),
        names=structure(data["bots"], tuple[str, ...], "bots"),
        talk_rounds=structure(data["talk_rounds"], Count, "talk_rounds"),
    )
    compared = len(saved) > 1 and len(set(design.arms)) == len(design.arms) == len(saved)
    if not (compared and not design.rotated) and (len(saved), design.arms) != (1, ()):
        raise Unreadable("it must have one table, or one for each of its arms.")
    return design


def game_data(index: int, played: PlayedGame) -> dict[str, Any]:
    """The entry of a finished game."""
    entry = {
        "game": index,
        "seating": played.seating,
        "moves": played.packed.hex(),
        "scores": _cell_data(played.scores),
        "winners": to_data(played.winners),
        "reason": played.reason,
    }
    if played.column_names:
        values = _cell_data(played.column_values)
        entry["columns"] = dict(zip(played.column_names, values, strict=True))
    if played.talk:
        entry["talk"] = to_data(played.talk)
    if played.notes is not None:
        entry["notes"] = json.loads(played.notes)
    return entry


def read_game(data: object, design: Design) -> tuple[int, PlayedGame]:
    """The index and the game that `game_data` wrote."""
    saved = structure(data, _SavedGame)
    for name in ("seating", "scores", "notes"):
        if (each := getattr(saved, name)) is not None and len(each) != design.players:
            raise expected("a list with an item for each seat", each).inside(name)
    if max(saved.seating) >= len(design.names) or max(saved.winners, default=0) >= design.players:
        raise Unreadable("it names a bot or a seat that the experiment does not have.")
    scores = tuple(map(_read_cell, saved.scores))
    if not all(type(score) in (int, float) for score in scores):
        raise expected("numbers", saved.scores).inside("scores")
    columns = {name: _read_cell(value) for name, value in (saved.columns or {}).items()}
    names, values = check_columns(columns, design.players)
    try:
        packed = bytes.fromhex(saved.moves)
    except ValueError:
        raise expected("hexadecimal", saved.moves).inside("moves") from None
    return saved.game, PlayedGame(
        seating=saved.seating,
        packed=packed,
        scores=scores,
        winners=saved.winners,
        reason=saved.reason,
        column_names=names,
        column_values=values,
        talk=saved.talk,
        notes=None if saved.notes is None else json.dumps(saved.notes),
    )


def _condition_data(condition: Condition, start: Any) -> dict[str, Any]:
    setup, deal, shipped = (
        start.state.setup,
        condition.deal,
        Toolkit.of(condition.game).shipped_packs(),
    )
    return {
        "game": condition.game.NAME,
        "revision": Toolkit.of(condition.game).revision,
        "rules": to_data(setup.rules),
        "pack": save_pack(setup.pack, shipped),
        "deal": {name: list(order) for name, order in deal.items()} if deal else None,
        "shuffled": condition.is_shuffled,
        "paired_with": condition.paired_with and save_pack(condition.paired_with, shipped),
    }


def _read_condition(saved: _SavedCondition, given: Game | None) -> Condition:
    game = saved_game({"game": saved.game, "revision": saved.revision}, given)
    deal = Deal(saved.deal) if saved.shuffled else Deal.unshuffled(saved.deal)
    shipped = Toolkit.of(game).shipped_packs()
    pack = load_saved_pack(saved.pack, shipped)
    paired_with = saved.paired_with and load_saved_pack(saved.paired_with, shipped)
    return Condition(game, load_saved_rules(game, saved.rules), pack, deal, paired_with)


def _given(conditions: Sequence[_SavedCondition], place: int, games: Sequence[Game]) -> Game | None:
    """The user's game for a condition. Games of one name go to its conditions in order."""
    name = conditions[place].game
    namesakes = [game for game in games if name == game.NAME]
    earlier = sum(condition.game == name for condition in conditions[:place])
    return namesakes[min(earlier, len(namesakes) - 1)] if namesakes else None


def _cell_data(value: Any) -> Any:
    """A value as JSON. A number that JSON cannot hold exactly becomes an object with its text."""
    if isinstance(value, tuple):
        return list(map(_cell_data, value))
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    return {"int": f"{value:x}"} if isinstance(value, int) and abs(value) > LARGEST else value


def _read_cell(data: Any) -> Any:
    match data:
        case list():
            return tuple(map(_read_cell, data))
        case {"float": "nan" | "inf" | "-inf" as text}:
            return float(text)
        case {"int": text}:
            return _from_hex(text, "int")
    return data


def _from_hex(text: Any, field: str) -> int:
    try:
        return int(text, 16)
    except (TypeError, ValueError):
        raise expected("hexadecimal text", text).inside(field) from None
