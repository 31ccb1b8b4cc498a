"""Points for the amendments that passed."""

from collections.abc import Iterable, Iterator
from typing import Final

from civicgames.core.scoring import Outcome, Points, score
from civicgames.eupg.placements import Standing
from civicgames.eupg.state import State

FOR_PROPOSING: Final = 3
FOR_SUPPORTING: Final = 1
FOR_EACH_OPPONENT: Final = -1

REASONS: Final = ("nothing-to-place", "debate-closed", "series-complete")
"""Why a game, or a series, can end."""


def outcome(state: State) -> Outcome | None:
    """The result once every party has passed or has nothing to place. Ties are shared."""
    if state.waiting:
        return None
    reason = "debate-closed" if state.passed else "nothing-to-place"
    return score(breakdown(state.standings, state.seating.drawn.parties), reason)


def scores(state: State) -> tuple[int, ...]:
    """What each seat would score if the game ended now."""
    parties = state.seating.drawn.parties
    totals = dict.fromkeys(parties, 0)
    for standing in state.standings:
        if not standing.missing:
            for party, award in awards(standing):
                totals[party] += award.points
    return tuple([totals[party] for party in parties])


def breakdown(standings: Iterable[Standing], parties: tuple[str, ...]) -> list[list[Points]]:
    """What the party of each seat has as things stand. A failed amendment counts for nothing."""
    lines: dict[str, list[Points]] = {party: [] for party in parties}
    for standing in standings:
        if not standing.missing:
            for party, points in awards(standing):
                lines[party].append(points)
    return [lines[party] for party in parties]


def awards(standing: Standing) -> Iterator[tuple[str, Points]]:
    """What an amendment gives to whom if it passes. Opposition costs only the proposer."""
    amendment = standing.amendment
    yield standing.proposer, Points(FOR_PROPOSING, "proposed", amendment)
    if opponents := len(standing.opposition):
        yield standing.proposer, Points(FOR_EACH_OPPONENT * opponents, "opposition", amendment)
    for placement in standing.support[1:]:
        yield placement.party, Points(FOR_SUPPORTING, "supported", amendment)
