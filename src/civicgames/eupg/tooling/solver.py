"""Exact play after the showdown, when nothing is secret.

The order in which opinions were placed does not matter, so a position is one `_Situation` for each
party. Nor does a party's best placement depend on who has passed, so each position is searched
once, and the passes are then worked backwards from the last party that could act.
"""

from fractions import Fraction
from math import prod
from operator import add
from typing import Final, Literal, TypeAlias

from attrs import Factory, define, frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value, replaced
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.connections import Moves
from civicgames.eupg.derived import votes_missing
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.rules import card_moves
from civicgames.eupg.scoring import breakdown
from civicgames.eupg.stances import Side
from civicgames.eupg.state import Phase, State, on_table

MOST_POSITIONS: Final = 1_000_000
"""The most ways in which the opinions that are left may come to lie."""
_MOST_MOVES: Final = 60
"""The most placements that one party may have to choose from."""

Scores: TypeAlias = tuple[int, ...]
"""By party, in the order of the seating."""
Sides: TypeAlias = tuple[Side | None, ...]


@frozen(kw_only=True)
class Solution(Value):
    """Best play from a position.

    Attributes:
        action: The best move of the first seat in `to_act`; `None` if the game is over.
        scores: Each seat's score at the end, if everyone plays its best from here.
    """

    action: Action | None
    scores: tuple[int, ...]


def solve(state: State, *, reward: Literal["score", "win"] = "score") -> Solution:
    """Best play when each party seeks its own `reward`: its score, or its share of the win.

    The first seat in `to_act` always moves. Of moves that are equally good for it, it makes the
    one that comes first in `legal_actions`, so it places an opinion rather than pass.

    Raises:
        SetupError: Before the showdown, or for a position that is past the limits.
    """
    if not isinstance(state, State):
        raise SetupError(f"solve takes a state of EUPG, such as match.state, not {quoted(state)}.")
    if state.phase is Phase.SELECTION:
        raise SetupError("solve needs a position after the showdown. The parties are selecting.")
    if reward not in ("score", "win"):
        raise SetupError(f"The reward is 'score' or 'win', not {quoted(reward)}.")
    action, scores = _Search(state, reward).best()
    team_of = state.seating.team_of
    return Solution(action=action, scores=tuple(scores[team.number] for team in team_of))


@define(eq=False)
class _Situation:
    """The side that a party is on for each amendment, and where its placements lead."""

    sides: Sides
    moves: list[tuple[Action, "_Situation"]] = Factory(list)


Position: TypeAlias = tuple[_Situation, ...]


class _Search:
    def __init__(self, state: State, reward: str) -> None:
        self.state, self.teams = state, state.seating.teams
        self.amendments = [each.amendment for each in state.standings]
        self.worth = cached(_shares_of_the_win) if reward == "win" else lambda scores: scores
        self.points = cached(self._points)
        self.order_of_play = cached(self._order_of_play)
        self.results: dict[Position, tuple[Scores, ...]] = {}
        self.known: dict[Scores, Scores] = {}

    def best(self) -> tuple[Action | None, Scores]:
        """The best move in the state, and where it leads."""
        position, waiting = self._start(), self.state.waiting
        if not waiting:
            return None, self._if_all_pass(position)
        parties = dict.fromkeys(self.state.seating.team_of[seat].number for seat in waiting)
        mover, *others = parties
        options = [
            (move, self._after_placing(replaced(position, mover, then))[mover])
            for move, then in position[mover].moves
        ]
        order = self.order_of_play(mover, frozenset(others))
        placing = {party: self._best_placement(position, party) for party in order}
        options.append((Pass(waiting[0]), self._play(order, placing, self._if_all_pass(position))))
        return max(options, key=lambda option: self.worth(option[1])[mover])

    def _after_placing(self, position: Position) -> tuple[Scores, ...]:
        """Where best play leads from a position, by the party that has just placed."""
        if position not in self.results:
            placing = {
                party: self._best_placement(position, party)
                for party, situation in enumerate(position)
                if situation.moves
            }
            able, end = frozenset(placing), self._if_all_pass(position)
            self.results[position] = tuple(
                self._play(self.order_of_play(last, able), placing, end)
                for last in range(len(position))
            )
        return self.results[position]

    def _best_placement(self, position: Position, party: int) -> Scores:
        results = (
            self._after_placing(replaced(position, party, then))[party]
            for _, then in position[party].moves
        )
        return max(results, key=lambda scores: self.worth(scores)[party])

    def _play(self, order: tuple[int, ...], placing: dict[int, Scores], end: Scores) -> Scores:
        """Each party in turn places or passes, knowing what those after it would do."""
        for party in reversed(order):
            if self.worth(placing[party])[party] >= self.worth(end)[party]:
                end = placing[party]
        return end

    def _order_of_play(self, last: int, able: frozenset[int]) -> tuple[int, ...]:
        """The order in which these parties are asked after `last`, as long as they pass."""
        team_of = self.state.seating.team_of
        following = (team_of[seat].number for seat in self.teams[last].seats_after)
        first = next((party for party in following if party in able), None)
        return () if first is None else (first, *self._order_of_play(first, able - {first}))

    def _if_all_pass(self, position: Position) -> Scores:
        scores: Scores = (0,) * len(position)
        for proposer, sides in enumerate(zip(*[each.sides for each in position], strict=True)):
            scores = tuple(map(add, scores, self.points(proposer, sides)))
        return self.known.setdefault(scores, scores)

    def _points(self, proposer: int, sides: Sides) -> Scores:
        """What one amendment pays, with each party on the given side."""
        amendment, parties = self.amendments[proposer], tuple(team.party for team in self.teams)
        placed = [
            Placement(party=party, amendment=amendment, opinion="", side=side)
            for party, side in zip(parties, sides, strict=True)
            if side
        ]
        placed.sort(key=lambda each: each.party != parties[proposer])
        support = tuple(each for each in placed if each.side is Side.SUPPORT)
        standing = Standing(
            amendment=amendment,
            proposer=parties[proposer],
            support=support,
            opposition=tuple(each for each in placed if each.side is Side.OPPOSITION),
            missing=votes_missing(self.state.setup.rules, len(parties), len(support)),
        )
        return tuple(sum(line.points for line in lines) for lines in breakdown([standing], parties))

    def _start(self) -> Position:
        """Each party's situation now, with all that can follow from it."""
        state, position, counts = self.state, [], []
        for team in self.teams:
            seat = next((seat for seat in state.waiting if seat in team.seats), team.seats[0])
            moves = card_moves(state, seat)
            if len(moves) > _MOST_MOVES:
                raise SetupError(f"A party has more placements than the limit of {_MOST_MOVES}.")
            placed = {it.amendment: it.side for it in on_table(state) if it.party == team.party}
            seen: dict[tuple[Sides, Moves], _Situation] = {}
            sides = tuple(map(placed.get, self.amendments))
            position.append(self._situation(sides, moves, seen))
            counts.append(len(seen))
        if prod(counts) > MOST_POSITIONS:
            raise SetupError(
                f"The opinions that are left can lie in {prod(counts):,} ways, "
                f"which is past the limit of {MOST_POSITIONS:,}."
            )
        return tuple(position)

    def _situation(
        self, sides: Sides, moves: Moves, seen: dict[tuple[Sides, Moves], _Situation]
    ) -> _Situation:
        if (sides, moves) not in seen:
            situation = seen[sides, moves] = _Situation(sides)
            for move in moves:
                side = Side.SUPPORT if isinstance(move, Support) else Side.OPPOSITION
                after = replaced(sides, self.amendments.index(move.amendment), side)
                situation.moves.append(
                    (move, self._situation(after, _left_after(move, moves), seen))
                )
        return seen[sides, moves]


def _left_after(made: Propose | Support | Oppose, moves: Moves) -> Moves:
    """The moves that remain once an opinion is spent and the party has its say on an amendment."""
    return tuple(
        it for it in moves if it.opinion != made.opinion and it.amendment != made.amendment
    )


def _shares_of_the_win(scores: Scores) -> tuple[Fraction, ...]:
    best = max(scores)
    return tuple(Fraction(score == best, scores.count(best)) for score in scores)
