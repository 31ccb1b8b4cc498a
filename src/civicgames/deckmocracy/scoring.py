"""The rulebook's "Scoring phase and winning condition"."""

from collections.abc import Collection, Iterator

from civicgames.core.decks import Cards
from civicgames.core.scoring import Outcome, Points, score
from civicgames.deckmocracy.cards import Objective
from civicgames.deckmocracy.state import State, cards_of

COMPLETION_BONUS = 2


def outcome(state: State) -> Outcome | None:
    """The result once every card is played.

    Ties go to more cards that match one of the side's objectives, then to more cards won.
    """
    if state.hands[state.turn]:
        return None
    lines, matching = [], []
    for side, plays in enumerate(state.won):
        objectives, won = _objectives(state, side), set(cards_of(plays))
        lines.append([line for objective in objectives for line in _points(objective, won)])
        matching.append(len({card for each in objectives for card in _matched(each, won)}))
    sides = [seat % state.table.sides for seat in range(len(state.hands))]
    tie_breaks = {
        "matching-cards": [matching[side] for side in sides],
        "cards-won": [len(state.won[side]) for side in sides],
    }
    return score([lines[side] for side in sides], "all-cards-played", tie_breaks)


def _objectives(state: State, side: int) -> list[Objective]:
    """What scores for a side: its secret objectives, then the open ones."""
    table = state.table
    cards = table.secret_objectives[side] + table.open_objectives
    return list(map(table.setup.pack.objective, cards))


def _matched(objective: Objective, won: Collection[str]) -> Cards:
    """The objective's concepts that are among the cards won."""
    return tuple(filter(won.__contains__, objective.concepts))


def _points(objective: Objective, won: Collection[str]) -> Iterator[Points]:
    count = len(_matched(objective, won))
    if count:
        yield Points(count, "concepts", objective.id)
    if count == len(objective.concepts):
        yield Points(COMPLETION_BONUS, "completed", objective.id)
