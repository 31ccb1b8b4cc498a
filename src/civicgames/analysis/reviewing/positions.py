"""The positions of a match as one seat, or a spectator, could know them."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple

from attrs import evolve

from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import AnyMatch

_PROBES: Final = 3
"""How many sampled states may be tried, to find one in which a seat has a choice."""


class Position(NamedTuple):
    """A recall `view` to sample states from, and the `moves` that are known to follow it.

    If the `scores` after the next moves are known too, only states that lead to them will do.
    """

    view: Any
    moves: tuple[Any, ...] = ()
    scores: Sequence[int] | None = None


class Positions:
    """What one viewer knew at each step. Nothing else in a review reads the match.

    While sealed choices come in, a sampled state would have them made at random. So a position
    there goes back to the step before the first of them, and adds only the viewer's own moves.
    The play-outs make the others again.

    Attributes:
        party: The seats that move for the viewer.
        settled: The steps at which no sealed choice was pending, and something was seen to happen.
    """

    def __init__(self, match: AnyMatch, seat: int | None) -> None:
        self._game, self._seat, self._actions = match.game, seat, match.actions
        self._match, self._toolkit = evolve(match, stopped=False), Toolkit.of(match.game)
        self._views = self._match.views(seat)
        self._waiting = [self._match.at(step).to_act for step in range(match.step + 1)]
        self.party = () if seat is None else self._party_of(seat)
        self._anchors = self._find_anchors({vote.step for vote in self._match.votes})
        self.settled = [
            step
            for step, view in enumerate(self._views)
            if self._anchors[step] == step and (step == 0 or getattr(view, "events", True))
        ]

    def at(self, step: int) -> Position:
        """The position after so many moves."""
        since = range(self._anchors[step] + 1, step + 1)
        own = tuple(self.move(each) for each in since if self.is_own(each))
        return Position(self._recall(self._anchors[step]), own)

    def is_own(self, step: int) -> bool:
        """Whether the move of a step was the viewer's, or its party's."""
        return self._actions[step - 1].seat in self.party

    def move(self, step: int) -> Any:
        """The move of a step, without which member of a party made it."""
        action = self._actions[step - 1]
        seat = self._seat if self.is_own(step) else self._party_of(action.seat)[0]
        return action if seat == action.seat else evolve(action, seat=seat)

    def choices(self, step: int) -> Sequence[Any]:
        """The moves that the viewer had before a step."""
        return self._match.at(step - 1).legal_actions(self._seat)

    def around(self, step: int) -> tuple[Position, range]:
        """The steps of the moves that were shown together with one, and the position before.

        What they paid was shown with them, so the position has the scores that followed.
        """
        first, last = self._anchors[step - 1], step
        while last < len(self._actions) and self._anchors[last] != last:
            last += 1
        scores = getattr(self._views[last], "scores", None)
        return Position(self._recall(first), scores=scores), range(first + 1, last + 1)

    def _recall(self, step: int) -> Any:
        return self._match.at(step).view(self._seat, recall=True)

    def _party_of(self, seat: int) -> tuple[int, ...]:
        return tuple(self._toolkit.party_members(self._views[0], seat))

    def _find_anchors(self, counts: set[int]) -> list[int]:
        """For each step, the last one up to it at which no sealed choice was pending."""
        anchors = [0]
        for step in range(1, len(self._views)):
            is_pending = (
                step not in counts
                and self._is_same_round(step)
                and (anchors[-1] < step - 1 or self._is_sealed(step - 1))
            )
            anchors.append(anchors[-1] if is_pending else step)
        return anchors

    def _is_same_round(self, step: int) -> bool:
        """Whether a move only took its seat off the waiting list, or showed nothing at all."""
        before, after = map(set, self._waiting[step - 1 : step + 1])
        if not after or self._views[step].phase != self._views[step - 1].phase:
            return False
        return after < before or (after == before and not getattr(self._views[step], "events", ()))

    def _is_sealed(self, step: int) -> bool:
        """Whether several seats are to choose, and a spectator would not see what they chose."""
        game, waiting = self._game, self._waiting[step]
        if len(set(map(self._party_of, waiting))) < 2:
            return False
        view = self._match.at(step).view(None, recall=True)
        for probe in range(_PROBES):
            state = game.sample_state(view, Random(probe))
            for moves in (game.legal_actions(state, seat) for seat in waiting):
                if len(moves) > 1:
                    one, other = (game.apply(state, each) for each in (moves[0], moves[-1]))
                    is_alike = game.view(one, None) == game.view(other, None)
                    return bool(is_alike and one.events == other.events)
        return False
