"""Matches that were played elsewhere, in the form in which results keep their games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import asdict

from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import player
from civicgames.core.base.text import counted, quoted
from civicgames.core.cards import BasePack
from civicgames.core.data.meta import freeze_meta
from civicgames.core.data.wire import to_data
from civicgames.matches.match import AnyMatch, Match
from civicgames.research.courses import course_of
from civicgames.research.designs import Columns, Condition, Design
from civicgames.research.long_tables import cell
from civicgames.research.played import (
    OWN_COLUMNS,
    Games,
    Origin,
    PlayedGame,
    check_column_function,
    check_columns,
)
from civicgames.storage.migrations import seating_as_saved


def gather(given: object, names: object, columns: Columns | None) -> tuple[Design, Games]:
    """A design and its games from some matches, or `SetupError`."""
    matches, columns = _check_matches(given), check_column_function(columns)
    tables: dict[Condition, int] = {}
    places: dict[str, int] = {}
    games = Games()
    described = zip(matches, _names(matches, names), _our_columns(matches), strict=True)
    for index, (match, seated, ours) in enumerate(described):
        setup, outcome = match.state.setup, match.outcome
        assert outcome is not None
        found = columns(match) if columns else {}
        check_columns(found, setup.players, (*OWN_COLUMNS, *ours))
        column_names, column_values = check_columns({**ours, **found}, setup.players)
        table = tables.setdefault(Condition(match.game, setup.rules, setup.pack, None), len(tables))
        played = PlayedGame(
            **asdict(course_of(match), recurse=False),
            seating=tuple(places.setdefault(str(name), len(places)) for name in seated),
            scores=tuple(outcome.scores),
            winners=tuple(outcome.winners),
            reason=outcome.reason,
            column_names=column_names,
            column_values=column_values,
            notes=None,
            origin=Origin(setup.deal, table, freeze_meta(match.meta)),
        )
        games.add(index, played)
    design = Design(
        conditions=tuple(tables),
        players=max(match.state.setup.players for match in matches),
        seed=None,
        names=tuple(places),
        revisions=(1,) * len(places),
        talk_rounds=0,
    )
    return design, games


def _check_matches(given: object) -> list[AnyMatch]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        raise SetupError(f"Give a list of matches, not {quoted(given)}.")
    matches = list(given)
    if not matches:
        raise SetupError("Give at least one match.")
    for index, match in enumerate(matches):
        if not isinstance(match, Match):
            raise SetupError(
                f"Item {index} is {quoted(match)}, not a Match. Open a record with "
                "Match.from_json, and of a table, give its `match`."
            )
        if match.outcome is None:
            raise SetupError(
                f"Match {index} is not over. Leave it out, or score it as it stands: match.stop()."
            )
    return matches


def _names(matches: Sequence[AnyMatch], given: object) -> list[Sequence[str]]:
    """The names of each match's seats: those given, or those in its `meta`, or their numbers."""
    if given is None:
        return [
            _by_seat(match, "names", str) or [*map(player, range(match.state.setup.players))]
            for match in matches
        ]
    if not isinstance(given, list | tuple) or len(given) != len(matches):
        raise SetupError(f"names must have a list for each of {counted(len(matches), 'game')}.")
    for index, (match, names) in enumerate(zip(matches, given, strict=True)):
        if not _has_one_a_seat(names, match, str):
            raise SetupError(f"Match {index} needs a name for each seat, not {quoted(names)}.")
    return list(given)


def _our_columns(matches: Sequence[AnyMatch]) -> list[dict[str, Any]]:
    """For each match, the settings in which the matches differ, and who played its seats."""
    settings = list(map(_settings, matches))
    names = dict.fromkeys(name for each in settings for name in each)
    varied = [name for name in names if len({each.get(name) for each in settings}) > 1]
    rows = [{name: each.get(name) for name in varied} for each in settings]
    computers = [_by_seat(match, "bots", str | None) for match in matches]
    has_computers = any(any(kinds or ()) for kinds in computers)
    has_handovers = any(match.handovers for match in matches)
    for row, match, kinds in zip(rows, matches, computers, strict=True):
        if has_computers:
            row["computer"] = kinds
        if has_handovers:
            seats = [each.seat for each in match.handovers]
            row["handovers"] = [*map(seats.count, range(match.state.setup.players))]
    return rows


def _settings(match: AnyMatch) -> dict[str, Any]:
    setup = match.state.setup
    pack = f"{setup.pack.id} {setup.pack.digest[:8]}" if isinstance(setup.pack, BasePack) else None
    options = {f"rules.{name}": cell(value) for name, value in to_data(setup.rules).items()}
    return {"game_name": match.game.NAME, "players": setup.players, "pack": pack, **options}


def _by_seat(match: AnyMatch, key: str, kind: Any) -> Any:
    """A list in a match's `meta`, if it is as a table writes it. A host may keep anything there."""
    found = seating_as_saved(match.meta, match.state.setup.players).get(key)
    return found if _has_one_a_seat(found, match, kind) else None


def _has_one_a_seat(items: object, match: AnyMatch, kind: Any) -> bool:
    return (
        isinstance(items, list | tuple)
        and len(items) == match.state.setup.players
        and all(isinstance(item, kind) for item in items)
    )
