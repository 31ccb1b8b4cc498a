"""Saved results and checkpoints, as JSON values. `docs/experiments.md` describes the format."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from attrs import asdict, evolve, frozen

from civicgames.core.base.annotations import LARGEST, Between
from civicgames.core.base.errors import IllegalAction
from civicgames.core.base.strict import expected, structure
from civicgames.core.base.values import Tagged, Value
from civicgames.core.data.documents import Unreadable
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.record import saved_game
from civicgames.research.courses import Course, course_of, follow
from civicgames.research.designs import Condition, Design
from civicgames.research.played import USUAL_COLUMNS, Origin, PlayedGame, check_columns
from civicgames.storage.saved import load_saved_pack, load_saved_rules, save_pack
from civicgames.talk import Remark
from civicgames.talk.hearing import Handover

DESIGN_FIELDS = ("tables", "arms", "players", "rotated", "seed", "bots", "revisions", "talk_rounds")

Count = Annotated[int, Between(0, LARGEST)]


@frozen
class HandedOver(Tagged):
    """A hand-over, as it is saved among the remarks."""

    seat: Count
    former: str


@frozen(kw_only=True)
class _SavedCourse(Value):
    moves: str
    movers: str = ""
    stand_ins: tuple[tuple[Count, Count], ...] = ()
    talk: tuple[tuple[Count, Remark | HandedOver], ...] = ()
    stopped: bool = False


@frozen
class _SavedCondition(Value):
    game: str
    revision: int
    rules: Any
    pack: Any
    deal: Mapping[str, Any] | None
    shuffled: bool
    paired_with: Any
    start: _SavedCourse | None
    reshuffled: bool


@frozen(kw_only=True)
class _SavedGame(_SavedCourse):
    game: Count
    seating: tuple[Count, ...]
    scores: tuple[Any, ...]
    winners: tuple[Count, ...]
    reason: str
    columns: Mapping[str, Any] | None = None
    notes: tuple[Any, ...] | None = None
    deal: Mapping[str, Any] | None = None
    table: Count = 0
    meta: Mapping[str, Any] | None = None


def design_data(design: Design) -> dict[str, Any]:
    """The fields that describe an experiment."""
    return {
        "tables": list(map(_condition_data, design.conditions)),
        "arms": list(design.arms),
        "players": design.players,
        "rotated": design.rotated,
        "seed": None if design.seed is None else f"{design.seed:x}",
        "bots": list(design.names),
        "revisions": list(design.revisions),
        "talk_rounds": design.talk_rounds,
    }


def read_design(data: Mapping[str, Any], games: Sequence[Game]) -> Design:
    """The design that `design_data` wrote. `games` are the user's own, found by name."""
    saved = structure(data["tables"], tuple[_SavedCondition, ...], "tables")
    players = structure(data["players"], int, "players")
    design = Design(
        conditions=tuple(
            _read_condition(each, players, _given(saved, n, games)) for n, each in enumerate(saved)
        ),
        arms=structure(data["arms"], tuple[str, ...], "arms"),
        players=players,
        rotated=structure(data["rotated"], bool, "rotated"),
        seed=None if data["seed"] is None else _from_hex(data["seed"], "seed"),
        names=structure(data["bots"], tuple[str, ...], "bots"),
        revisions=structure(data["revisions"], tuple[int, ...], "revisions"),
        talk_rounds=structure(data["talk_rounds"], Count, "talk_rounds"),
    )
    if design.arms:
        has_its_tables = 1 < len(set(design.arms)) == len(design.arms) == len(saved)
        has_its_tables &= not design.rotated and design.seed is not None
    else:
        has_its_tables = len(saved) == 1 or (len(saved) > 1 and design.seed is None)
    if not has_its_tables:
        raise Unreadable("it must have one table, or one for each of its arms.")
    if len(design.revisions) != len(design.names):
        raise Unreadable("it must have a revision for each of its bots.")
    return design


def game_data(index: int, played: PlayedGame) -> dict[str, Any]:
    """The entry of a finished game."""
    entry = {
        "game": index,
        "seating": played.seating,
        **_course_data(played),
        "scores": _cell_data(played.scores),
        "winners": to_data(played.winners),
        "reason": played.reason,
    }
    if played.column_names:
        values = _cell_data(played.column_values)
        entry["columns"] = dict(zip(played.column_names, values, strict=True))
    if played.notes is not None:
        entry["notes"] = json.loads(played.notes)
    if origin := played.origin:
        given = {"table": origin.table, "meta": thaw_meta(origin.meta)}
        entry |= {"deal": dict(origin.deal)} | {key: it for key, it in given.items() if it}
    return entry


def read_game(data: object, design: Design) -> tuple[int, PlayedGame]:
    """The index and the game that `game_data` wrote."""
    saved = structure(data, _SavedGame)
    players = design.players if design.seed is not None else len(saved.seating) or 1
    for name in ("seating", "scores", "notes"):
        if (each := getattr(saved, name)) is not None and len(each) != players:
            raise expected("a list with an item for each seat", each).inside(name)
    seats = [*saved.winners, *(seat for _, seat in saved.stand_ins)]
    if max(saved.seating) >= len(design.names) or max(seats, default=0) >= players:
        raise Unreadable("it names a bot or a seat that the experiment does not have.")
    scores = tuple(map(_read_cell, saved.scores))
    if not all(type(score) in (int, float) for score in scores):
        raise expected("numbers", saved.scores).inside("scores")
    columns = {name: _read_cell(value) for name, value in (saved.columns or {}).items()}
    names, values = check_columns(columns, players, USUAL_COLUMNS)
    return saved.game, PlayedGame(
        **asdict(_read_course(saved), recurse=False),
        seating=saved.seating,
        scores=scores,
        winners=saved.winners,
        reason=saved.reason,
        column_names=names,
        column_values=values,
        notes=None if saved.notes is None else json.dumps(saved.notes),
        origin=_read_origin(saved, design),
    )


def _course_data(course: Course) -> dict[str, Any]:
    data: dict[str, Any] = {"moves": course.packed.hex()}
    if course.movers:
        data["movers"] = course.movers.hex()
    if course.stand_ins:
        data["stand_ins"] = to_data(course.stand_ins)
    if course.talk:
        data["talk"] = [
            [step, to_data(HandedOver(it.seat, it.former) if isinstance(it, Handover) else it)]
            for step, it in course.talk
        ]
    if course.stopped:
        data["stopped"] = True
    return data


def _read_course(saved: _SavedCourse) -> Course:
    return Course(
        packed=_bytes_from_hex(saved.moves, "moves"),
        movers=_bytes_from_hex(saved.movers, "movers"),
        stand_ins=saved.stand_ins,
        talk=tuple(
            (step, Handover(step, it.seat, it.former) if isinstance(it, HandedOver) else it)
            for step, it in saved.talk
        ),
        stopped=saved.stopped,
    )


def _read_origin(saved: _SavedGame, design: Design) -> Origin | None:
    if saved.table >= len(design.conditions):
        raise Unreadable("it names a table that the file does not have.")
    if saved.deal is not None:
        return Origin(Deal(saved.deal), saved.table, freeze_meta(saved.meta))
    if design.seed is None:
        raise Unreadable("it has no deal, and the file has no seed.")
    return None


def _condition_data(condition: Condition) -> dict[str, Any]:
    toolkit, (rules, pack) = Toolkit.of(condition.game), condition.rules_and_pack()
    deal, shipped = condition.deal, toolkit.shipped_packs()
    return {
        "game": condition.game.NAME,
        "revision": toolkit.revision,
        "rules": to_data(rules),
        "pack": save_pack(pack, shipped),
        "start": condition.start and _course_data(course_of(condition.start)),
        "reshuffled": condition.reshuffles,
        "deal": {name: list(order) for name, order in deal.items()} if deal else None,
        "shuffled": condition.is_shuffled,
        "paired_with": condition.paired_with and save_pack(condition.paired_with, shipped),
    }


def _read_condition(saved: _SavedCondition, players: int, given: Game | None) -> Condition:
    game = saved_game({"game": saved.game, "revision": saved.revision}, given)
    deal = Deal(saved.deal) if saved.shuffled else Deal.unshuffled(saved.deal)
    shipped = Toolkit.of(game).shipped_packs()
    pack = load_saved_pack(saved.pack, shipped)
    paired_with = saved.paired_with and load_saved_pack(saved.paired_with, shipped)
    condition = Condition(game, load_saved_rules(game, saved.rules), pack, deal, paired_with)
    if saved.start is None:
        return condition
    try:
        start = follow(condition.on_deal(players, deal), _read_course(saved.start))
    except (IndexError, IllegalAction):
        raise Unreadable("the moves or the talk of its start are refused.") from None
    return evolve(condition, start=start, reshuffles=saved.reshuffled)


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


def _bytes_from_hex(text: str, field: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise expected("hexadecimal", text).inside(field) from None
