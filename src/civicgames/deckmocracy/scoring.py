"""The rulebook's "Scoring phase and winning condition"."""

from collections.abc import Collection, Iterator
from typing import Final

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.decks import Cards
from civicgames.core.scoring import Outcome, Points, score
from civicgames.deckmocracy.cards import ConceptId, Objective, ObjectiveId
from civicgames.deckmocracy.state import Phase, State

COMPLETION_BONUS = 2

REASONS: Final = ("all-cards-played", "campaign-complete")
"""Why a game, or a campaign, can end."""


@frozen
class Progress(Value):
    """The concepts of one objective that the viewer's side has won."""

    objective: ObjectiveId
    won: tuple[ConceptId, ...]


def outcome(state: State) -> Outcome | None:
    """The result once every card is played.

    Ties go to more cards that match one of the side's objectives, then to more cards won.
    """
    if state.phase is not Phase.OVER:
        return None
    lines, matching, sides = [], [], state.layout.sides
    for side, won in enumerate(map(set, state.won)):
        objectives = [state.setup.pack.objective(card) for card in state.layout.objectives(side)]
        lines.append([line for objective in objectives for line in points_for(objective, won)])
        matching.append(len({card for each in objectives for card in matched(each, won)}))
    tie_breaks = {
        "matching-cards": [matching[side] for side in sides],
        "cards-won": [len(state.won[side]) for side in sides],
    }
    return score([lines[side] for side in sides], "all-cards-played", tie_breaks)


def matched(objective: Objective, won: Collection[str]) -> Cards:
    """The objective's concepts that are among the cards won."""
    return tuple([card for card in objective.concepts if card in won])


def points_for(objective: Objective, won: Collection[str]) -> Iterator[Points]:
    """What an objective gives to a side that has won these cards."""
    count = len(matched(objective, won))
    if count:
        yield Points(count, "concepts", objective.id)
    if count == len(objective.concepts):
        yield Points(COMPLETION_BONUS, "completed", objective.id)


def progress(objective: Objective, won: Collection[str]) -> Progress:
    """How far a side that has won these cards has come with an objective."""
    return Progress(objective.id, matched(objective, won))
