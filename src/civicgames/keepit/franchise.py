"""Who votes on a card, and what each vote counts for."""

from collections.abc import Callable, Iterable
from typing import Final, TypeAlias

from civicgames.core.reuse import made
from civicgames.keepit.business import Bill, Influence
from civicgames.keepit.constitution import BASE, Constitution, Grant
from civicgames.keepit.options import Punishment
from civicgames.keepit.scoring import in_last_place, in_the_lead
from civicgames.keepit.state import Position

Group: TypeAlias = Callable[[Position, Bill], Iterable[int]]

_LOSE_THE_VOTE: Final[dict[str, Group]] = {
    "president_votes": lambda game, bill: [game.president],
    "leader_votes": lambda game, bill: in_the_lead(game),
    "lawless_vote": lambda game, bill: [
        seat for seat in range(game.table.players) if all(law.owner != seat for law in game.laws)
    ],
    "president_picks_voters": lambda game, bill: bill.barred,
}
_COUNT_FOR_MORE: Final[dict[str, Group]] = {
    "president_weight": lambda game, bill: [game.president],
    "last_place_weight": lambda game, bill: in_last_place(game),
    "vote_twice": lambda game, bill: bill.doubled,
}
"""Whom each clause touches, once it is not as in the base game."""

CLAUSES: Final = {clause: getattr(BASE, clause) for clause in (*_LOSE_THE_VOTE, *_COUNT_FOR_MORE)}
"""Those clauses, with their values in the base game."""

_NO_VOTE = Punishment.NO_VOTE


def influences(game: Position, bill: Bill) -> tuple[Influence, ...]:
    """The franchise first, and then the weights of those who are left, which multiply."""
    amended = _amended(game.constitution)
    if not amended and not game.sanctions:
        return ()
    lost = _lost(game, bill, amended)
    found = list(lost.values())
    for clause in _COUNT_FOR_MORE:
        if clause in amended:
            value = getattr(game.constitution, clause)
            times = 2 if isinstance(value, Grant) else value
            for seat in _COUNT_FOR_MORE[clause](game, bill):
                if seat not in lost:
                    found.append(made(Influence, seat, times, amended[clause]))
    return tuple(found)


def disenfranchised(game: Position, bill: Bill) -> dict[int, Influence]:
    """The seats that have no vote on a card, each with the first reason."""
    return _lost(game, bill, _amended(game.constitution))


def _amended(rules: Constitution) -> dict[str, str]:
    """Those of the clauses above that are not as in the base game, each with its law."""
    laws: dict[str, str] = {}
    for provision in rules.provisions:
        clause = provision.clause
        if clause in CLAUSES and getattr(rules, clause) != CLAUSES[clause]:
            laws.setdefault(clause, provision.law)
    return laws


def _lost(game: Position, bill: Bill, amended: dict[str, str]) -> dict[int, Influence]:
    lost = {}
    for sanction in game.sanctions:
        if sanction.punishment is _NO_VOTE:
            lost[sanction.seat] = made(Influence, sanction.seat, 0, sanction.law, True)
    for clause in _LOSE_THE_VOTE:
        if clause in amended:
            for seat in _LOSE_THE_VOTE[clause](game, bill):
                lost.setdefault(seat, made(Influence, seat, 0, amended[clause]))
    return lost
