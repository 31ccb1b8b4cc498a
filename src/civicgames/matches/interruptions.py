"""What a match makes of a stop, and of the moves that were made for a player."""

from typing import Any

import attrs

from civicgames.core.base.log import Log
from civicgames.core.bases import BaseView
from civicgames.core.game import Game
from civicgames.core.scoring import STOPPED, Outcome
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.cursors import Step
from civicgames.talk.pledging import is_vote


def stopped_outcome(game: Game, state: Any) -> Outcome:
    """The result of a game that is stopped in a state. If it cannot be scored, nobody wins."""
    ended_early, players = Toolkit.of(game).ended_early, state.setup.players
    outcome = game.outcome(ended_early(state)) if ended_early else None
    if outcome is None:
        return Outcome(scores=(0,) * players, winners=(), reason=STOPPED, breakdown=((),) * players)
    return attrs.evolve(outcome, reason=STOPPED)


def stopped_view(game: Game, state: Any, seat: int | None, *, recall: bool = False) -> Any:
    """What a seat sees of a game that is stopped in a state: what the end would show."""
    ended_early = Toolkit.of(game).ended_early
    view = game.view(ended_early(state) if ended_early else state, seat, recall=recall)
    if isinstance(view, BaseView):
        return attrs.evolve(view, to_act=(), outcome=stopped_outcome(game, state))
    return view


def had_stand_in(game: Game, steps: Log[Step], seat: int) -> bool:
    """Whether the latest vote of a seat, or of its party, was made for it."""
    party = Toolkit.of(game).party_members(game.view(steps.last.state, None), seat)
    for step in reversed(steps):
        if step.action is not None and step.action.seat in party and is_vote(game, step.action):
            return step.stand_in
    return False
