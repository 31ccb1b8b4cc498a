"""What everyone has seen of a match, in the form that a game's toolkit reads."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

from civicgames.core.base.log import Log
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.matches.cursors import Step

E = TypeVar("E")


class MatchMinutes:
    """`core.Minutes` for the last of some steps."""

    def __init__(self, game: Game, steps: Log[Step]) -> None:
        self._game, self._steps = game, steps
        self.step = len(steps) - 1
        self.events: tuple[Any, ...] = steps.last.state.events

    @cached_property
    def view(self) -> Any:
        return self._game.view(self._steps.last.state, None)

    def latest(self, kind: type[E], /) -> Iterator[E]:
        for step in reversed(self._steps):
            yield from (event for event in step.state.events[::-1] if isinstance(event, kind))


def votes(game: Game, steps: Log[Step], stopped_view: Any = None) -> tuple[VoteRecord, ...]:
    """Every vote on a line of play; none if the game does not tell of its votes.

    A stop may bring votes to their count, so a stopped match gives its spectator's view.
    """
    counted = Toolkit.of(game).votes_counted
    if counted is None:
        return ()
    so_far: Log[Step] = Log()
    found: list[VoteRecord] = []
    for step in steps:
        so_far = so_far.add(step)
        found += counted(MatchMinutes(game, so_far))
    if stopped_view is not None and not (found and found[-1].step == len(steps) - 1):
        at_the_stop = MatchMinutes(game, steps)
        at_the_stop.view = stopped_view
        found += counted(at_the_stop)
    return tuple(found)
