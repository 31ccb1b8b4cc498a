"""The rulebook's "End of Game": the score, and when to stop."""

from typing import Final

from civicgames.core.scoring import Outcome, Points, score
from civicgames.keepit.business import Ending
from civicgames.keepit.events import CardDiscarded, Fate, GameEnded, HandInsDiscarded
from civicgames.keepit.state import NextState, Phase, Position, State

MOST_LAWS: Final = 13
WINNING_POINTS: Final = 3
QUIET_ROUNDS: Final = 3
"""A stalemate is this many terms for each player with no card presented or drawn."""
REASONS: Final = tuple(ending.value for ending in Ending if ending is not Ending.STOPPED)
"""Every reason for which the rules end a game."""


def outcome(state: State) -> Outcome | None:
    """The result, once the game is over. The most cards in play wins, and ties are shared."""
    if state.ending is None:
        return None
    lines: list[list[Points]] = [[] for _ in state.hands]
    for law in state.laws:
        if law.faceup or state.constitution.facedown_scores:
            lines[law.owner].append(Points(1, "law" if law.faceup else "facedown-law", law.card))
    for seat, cards in enumerate(state.point_cards):
        if cards:
            lines[seat].append(Points(len(cards), "point-cards"))
    return score(lines, state.ending.value)


def scores(position: Position) -> list[int]:
    """What each seat would score if the game ended now."""
    totals = list(map(len, position.point_cards))
    for law in position.laws:
        totals[law.owner] += law.faceup or position.constitution.facedown_scores
    return totals


def in_the_lead(position: Position) -> list[int]:
    """The seats with the highest score. While all are level, nobody leads."""
    totals = scores(position)
    best, worst = max(totals), min(totals)
    return [seat for seat, total in enumerate(totals) if total == best != worst]


def in_last_place(position: Position) -> list[int]:
    """The seats with the lowest score. While all are level, nobody is last."""
    totals = scores(position)
    best, worst = max(totals), min(totals)
    return [seat for seat, total in enumerate(totals) if total == worst != best]


def law_limit(players: int, extra_laws: int) -> int:
    """The number of passed laws that ends the base game."""
    return max(min(2 * players + 1, MOST_LAWS) + extra_laws, 1)


def check_end(state: NextState) -> None:
    """End the game if the final law has passed or, in the variant, someone has three points."""
    if state.setup.rules.variant:
        if max(scores(state)) >= WINNING_POINTS:
            end_game(state, Ending.THREE_POINTS)
    elif state.laws_passed >= law_limit(state.setup.players, state.constitution.extra_laws):
        end_game(state, Ending.FINAL_LAW, state.constitution.source("extra_laws"))


def end_game(state: NextState, reason: Ending, law: str | None = None) -> None:
    """End the game at once."""
    clear_table(state)
    state.ending, state.phase = reason, Phase.OVER
    state.agenda, state.window, state.unasked, state.moves = (), None, (), ()
    state.announce(GameEnded(reason=reason, law=law))


def clear_table(state: NextState) -> None:
    """Discard a card that never came to its vote, and any handed-in cards that are left."""
    if state.bill:
        state.discards += (state.bill.card,)
        state.announce(CardDiscarded(card=state.bill.card, fate=Fate.LAPSED))
        state.bill = None
    if any(state.handed_in):
        left = tuple(filter(None, state.handed_in))
        state.unseen_discards += left
        state.handed_in = (None,) * state.setup.players
        state.announce(HandInsDiscarded(count=len(left)))
