"""The rulebook's "End of Game": the score, and when to stop."""

from functools import cache
from typing import Final

from civicgames.core.scoring import Outcome, Points, score
from civicgames.keepit.business import Ending
from civicgames.keepit.events import CardDiscarded, Fate, GameEnded, HandInsDiscarded
from civicgames.keepit.state import Phase, Position, State

MOST_LAWS: Final = 13
WINNING_POINTS: Final = 3
QUIET_ROUNDS: Final = 3
"""A stalemate is this many terms for each player with no card presented or drawn."""


def outcome(state: State) -> Outcome | None:
    """The result, once the game is over. The most cards in play wins, and ties are shared."""
    if state.ending is None:
        return None
    lines: list[list[Points]] = [[] for _ in state.hands]
    for law in state.laws:
        if law.faceup or state.constitution.facedown_scores:
            lines[law.owner].append(Points(1, "law" if law.faceup else "facedown-law", law.card))
    for seat, cards in enumerate(state.points):
        if cards:
            lines[seat].append(Points(len(cards), "point-cards"))
    return score(lines, state.ending.value)


def scores(game: Position) -> list[int]:
    """What each seat would score if the game ended now."""
    totals = list(map(len, game.points))
    for law in game.laws:
        totals[law.owner] += law.faceup or game.constitution.facedown_scores
    return totals


def in_the_lead(game: Position) -> list[int]:
    """The seats with the highest score. While all are level, nobody leads."""
    totals = scores(game)
    best, worst = max(totals), min(totals)
    return [seat for seat, total in enumerate(totals) if total == best != worst]


def in_last_place(game: Position) -> list[int]:
    """The seats with the lowest score. While all are level, nobody is last."""
    totals = scores(game)
    best, worst = max(totals), min(totals)
    return [seat for seat, total in enumerate(totals) if total == worst != best]


@cache
def law_limit(players: int, extra_laws: int) -> int:
    """The number of passed laws that ends the base game."""
    return max(min(2 * players + 1, MOST_LAWS) + extra_laws, 1)


def check_end(game: Position) -> None:
    """End the game if the final law has passed or, in the variant, someone has three points."""
    if game.table.rules.variant:
        if max(scores(game)) >= WINNING_POINTS:
            end(game, Ending.THREE_POINTS)
    elif game.passed >= game.table.usual_limit + game.constitution.extra_laws:
        end(game, Ending.FINAL_LAW, game.constitution.source("extra_laws"))


def end(game: Position, reason: Ending, law: str | None = None) -> None:
    """End the game at once."""
    clear_table(game)
    game.ending, game.phase = reason, Phase.OVER
    game.agenda, game.window, game.unasked, game.moves = None, None, (), ()
    game.tell(GameEnded(reason=reason, law=law))


def clear_table(game: Position) -> None:
    """Discard a card that never came to its vote, and any handed-in cards that are left."""
    if game.bill:
        game.discards += (game.bill.card,)
        game.tell(CardDiscarded(card=game.bill.card, fate=Fate.LAPSED))
        game.bill = None
    if any(game.handed):
        left = tuple(filter(None, game.handed))
        game.buried, game.handed = game.buried + left, (None,) * game.table.players
        game.tell(HandInsDiscarded(count=len(left)))
