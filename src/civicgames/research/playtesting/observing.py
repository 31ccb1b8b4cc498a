"""What a playtest keeps of each game."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from attrs import frozen

from civicgames.analysis.reading import Reading
from civicgames.analysis.witness import witness
from civicgames.core.scoring import leaders
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import Match


@frozen(kw_only=True)
class Side:
    """A player or a team in one game.

    Attributes:
        place: Its place in the order of play, from 0.
        share: Its share of the win.
        roles: The ids of the cards that it held, by the name of their list.
    """

    seats: tuple[int, ...]
    place: int
    share: float
    roles: Mapping[str, Sequence[str]]


@frozen(kw_only=True)
class Observed:
    """One finished game.

    Attributes:
        lead_changes: How often another side went ahead alone; `None` if the game keeps no score.
        came_up: The ids of the cards that did, by the name of their list, like `succeeded`.
    """

    sides: tuple[Side, ...]
    moves: int
    reason: str
    lead_changes: int | None
    came_up: Mapping[str, frozenset[str]]
    succeeded: Mapping[str, frozenset[str]]

    @property
    def is_tie(self) -> bool:
        """Whether several sides shared the win."""
        return sum(side.share > 0 for side in self.sides) > 1


def columns(match: Match[Any, Any, Any]) -> dict[str, object]:
    """A finished game as an experiment's columns. Lists of ids are text, with spaces between."""
    reading = Reading(witness(match, None, "playtest"), None, "en")
    own, story, setup = Toolkit.of(match.game).playtest, reading.story, match.state.setup
    first = setup.deal["first"][0] if "first" in setup.deal else 0
    order = sorted(
        reading.sides, key=lambda side: min((seat - first) % setup.players for seat in side.seats)
    )
    places = {seat: place for place, side in enumerate(order) for seat in side.seats}
    found: dict[str, object] = {
        "place": [places[seat] for seat in range(setup.players)],
        "lead_changes": _lead_changes(reading) if reading.keeps_score else None,
    }
    for cards, role in own.roles.items():
        found[f"held {cards}"] = [" ".join(ids) for ids in role.held(story)]
    for cards, fates in own.fates.items():
        found[f"came up {cards}"] = " ".join(sorted({*fates.came_up(story)}))
        succeeded = fates.succeeded(story) if fates.succeeded else ()
        found[f"succeeded {cards}"] = " ".join(sorted({*succeeded}))
    return found


def observed(rows: Iterable[Mapping[str, Any]]) -> list[Observed]:
    """The games in the rows of an experiment that has those columns."""
    return [_game(list(seats)) for _, seats in groupby(rows, lambda row: row["game"])]


def _lead_changes(reading: Reading) -> int:
    firsts = [side.seats[0] for side in reading.sides]
    ahead = [leaders(board.scores, firsts) for board in reading.scoreboards]
    alone = [seats for seats in ahead if len(seats) == 1]
    return sum(before != after for before, after in pairwise(alone))


def _game(rows: Sequence[Mapping[str, Any]]) -> Observed:
    members: dict[int, list[Mapping[str, Any]]] = {}
    for row in rows:
        members.setdefault(row["place"], []).append(row)
    winners = [place for place, team in members.items() if team[0]["win_share"] > 0]
    sides = (
        Side(
            seats=tuple(row["seat"] for row in team),
            place=place,
            share=1 / len(winners) if place in winners else 0.0,
            roles=_lists(team[0], "held "),
        )
        for place, team in members.items()
    )
    return Observed(
        sides=tuple(sides),
        moves=rows[0]["moves"],
        reason=rows[0]["reason"],
        lead_changes=rows[0]["lead_changes"],
        came_up={key: frozenset(ids) for key, ids in _lists(rows[0], "came up ").items()},
        succeeded={key: frozenset(ids) for key, ids in _lists(rows[0], "succeeded ").items()},
    )


def _lists(row: Mapping[str, Any], prefix: str) -> dict[str, list[str]]:
    found = ((key, value) for key, value in row.items() if key.startswith(prefix))
    return {key.removeprefix(prefix): ids.split() for key, ids in found}
