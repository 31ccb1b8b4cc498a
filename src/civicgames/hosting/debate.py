"""How far the debate on the cards before the table has come.

None of it depends on what was said, or it would give a whisper away.
"""

from collections.abc import Collection
from typing import Any

from attrs import evolve, frozen

from civicgames.bots.speaking import cards_debated, opens_debate
from civicgames.core.base.values import Value
from civicgames.hosting.seating import Seating
from civicgames.matches.match import Match
from civicgames.matches.reading import last_action
from civicgames.talk.pledging import is_vote


@frozen
class Debate(Value):
    """Whom the computers wait for, and which of them have yet to speak.

    Attributes:
        bargaining: The people who have neither voted nor said that they are ready.
        turns: The computers' turns to speak that are left; `None` until their order is drawn.
    """

    bargaining: tuple[int, ...] = ()
    turns: tuple[int, ...] | None = ()

    def without(self, seats: Collection[int]) -> "Debate":
        """The debate once these people need no more time."""
        return evolve(self, bargaining=tuple(it for it in self.bargaining if it not in seats))

    def after_move(self, match: Match[Any, Any, Any], seating: Seating) -> "Debate":
        """The debate after the last move of a match."""
        if opens_debate(match):
            return _opened(seating)
        if not cards_debated(match):
            return Debate()
        move = last_action(match)
        return self.without(seating.parties[move.seat]) if is_vote(match.game, move) else self


def debate_in(match: Match[Any, Any, Any], seating: Seating) -> Debate:
    """The debate as far as a match's moves tell it, for a record that does not say."""
    if not cards_debated(match):
        return Debate()
    positions = [match]
    while not opens_debate(positions[-1]):
        positions.append(positions[-1].undo())
    debate = _opened(seating)
    for position in reversed(positions[:-1]):
        debate = debate.after_move(position, seating)
    return debate if len(positions) == 1 else evolve(debate, turns=())


def _opened(seating: Seating) -> Debate:
    return Debate(seating.people, None) if seating.playing_computers else Debate()
