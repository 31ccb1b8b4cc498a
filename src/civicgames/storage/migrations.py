"""Bringing what an earlier release stored up to the newest format.

Writers write only the newest format, and readers read only that. All that knows of an older one
is here.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

import attrs

from civicgames.core.data.documents import Unreadable

Fields: TypeAlias = dict[str, Any]


def _record_2(record: Fields) -> Fields:
    """Format 2 adds talk."""
    if "talk" in record:
        raise Unreadable("it has talk, which format 1 cannot hold.")
    return record | {"talk": []}


def _record_3(record: Fields) -> Fields:
    """Format 3 adds stand-ins' moves, a stop, and hand-overs among the talk."""
    for key in ("stand_ins", "stopped"):
        if key in record:
            raise Unreadable(f"it has {key}, which needs format 3.")
    return record


def _campaign_2(campaign: Fields) -> Fields:
    """Format 2 adds the game, which may be a house rule. Its `meta` and `digests` are optional."""
    return {"game": "deckmocracy"} | campaign


def _results_2(results: Fields) -> Fields:
    """Format 2 adds the bots' revisions, a table's start, and deals paired with another pack's.

    What it adds to a game's line is optional. Without it, the seed gives the deal and the first
    seat in `to_act` makes each move, as in format 1.
    """
    bots = results.get("bots")
    revisions = [1] * len(bots) if isinstance(bots, list) else []
    added = {"paired_with": None, "start": None, "reshuffled": False}
    return _with_each({"revisions": revisions} | results, "tables", lambda table: added | table)


def _checkpoint_2(checkpoint: Fields) -> Fields:
    """Format 2 is that of results, and keeps a bot's name in `bots` alone.

    It also says whether the members of a party take turns to move, which they did not.
    """

    def unnamed(settings: Fields) -> Fields:
        return {key: digest for key, digest in settings.items() if key != "name"}

    return _with_each({"rota": False} | _results_2(checkpoint), "settings", unnamed)


_STEPS: Final[Mapping[str, tuple[Callable[[Fields], Fields], ...]]] = {
    "record": (_record_2, _record_3),
    "campaign": (_campaign_2,),
    "draft": (),
    "series": (),
    "results": (_results_2,),
    "checkpoint": (_checkpoint_2,),
}
"""For each kind of document, the step from format 1 to 2, then from 2 to 3, and so on."""

_FORMER_DEFAULTS: Final = {"powers_any_time": False}
"""Options whose default has changed, each with the value that it has in a file without it."""


def newest_format(kind: str) -> int:
    """The format in which this kind of document is written."""
    return len(_STEPS[kind]) + 1


def migrated(kind: str, number: int, fields: Fields) -> Fields:
    """The fields of a document of format `number`, as the newest format has them."""
    for step in _STEPS[kind][number - 1 :]:
        fields = step(fields)
    return fields


def options_as_played(saved: object, rules: type) -> object:
    """Saved options of the class `rules`, with those added that an earlier release left out."""
    if not isinstance(saved, dict) or not attrs.has(rules):
        return saved
    options = attrs.fields_dict(rules)
    return {name: value for name, value in _FORMER_DEFAULTS.items() if name in options} | saved


def seating_as_saved(meta: Fields, players: int) -> Fields:
    """A record's `meta`, with `bots` in place of the `humans` and `bot` that the terminal wrote.

    `humans` was a list of seats or the number of first seats, and `bot` the kind in all others.
    """
    humans = meta.get("humans")
    people = list(range(humans)) if type(humans) is int and 0 <= humans <= players else humans
    if "bots" in meta or not isinstance(people, list):
        return meta
    if not all(type(seat) is int and 0 <= seat < players for seat in people):
        return meta
    kind = meta.get("bot", "heuristic")
    rest = {key: value for key, value in meta.items() if key not in ("humans", "bot")}
    return rest | {"bots": [None if seat in people else kind for seat in range(players)]}


def _with_each(fields: Fields, key: str, change: Callable[[Fields], Fields]) -> Fields:
    """The fields with each object in one list changed. Damage is left for the reader to name."""
    items = fields.get(key)
    if not isinstance(items, list):
        return fields
    return fields | {key: [change(item) if isinstance(item, dict) else item for item in items]}
