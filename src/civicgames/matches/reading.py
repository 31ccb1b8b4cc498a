"""What the library's own tools read of a match, beyond what a user needs."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from civicgames.core.base.errors import IllegalAction
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches import cursors
from civicgames.matches.match import AnyMatch
from civicgames.matches.minutes import MatchMinutes
from civicgames.talk import Pact, Pledge, Remark
from civicgames.talk.hearing import Heard
from civicgames.talk.pledging import is_vote
from civicgames.talk.refusals import why_refused


def last_action(match: AnyMatch) -> Any:
    """The latest move, or `None` before the first."""
    return match._steps.last.action


def heard_by(match: AnyMatch, seat: int | None) -> Heard:
    """What a seat, or a spectator, has heard and been told."""
    return match._all_talk().heard_by(seat)


def remarks_by_step(match: AnyMatch) -> dict[int, list[Remark]]:
    """Every remark, whispers included, under the step at which it was said."""
    by_step: dict[int, list[Remark]] = {}
    for step, entry in match._talk_entries():
        if isinstance(entry, Remark):
            by_step.setdefault(step, []).append(entry)
    return by_step


def at_cursor(match: AnyMatch, cursor: object) -> AnyMatch:
    """The position that a cursor marks, before any stop, or `IllegalAction`."""
    since = cursors.steps_from(match._steps, cursor)
    if since is None:
        raise IllegalAction(cursors.UNKNOWN)
    return evolve(match.at(match.step + 1 - len(since)), stopped=False)


def minutes_back_to(match: AnyMatch, step: int) -> Iterator[MatchMinutes]:
    """The minutes of each step, from the latest back to this one."""
    steps = match._steps
    while len(steps) > step:
        yield MatchMinutes(match.game, steps)
        steps = steps.first(len(steps) - 1)


def pledge_check(match: AnyMatch, seat: int) -> Callable[[Pledge], bool]:
    """A test of whether a seat could now put a pledge to the whole table."""
    game, talk, minutes = match.game, match._all_talk(), MatchMinutes(match.game, match._steps)
    is_over = not match.to_act
    return lambda it: not why_refused(game, talk, Pact(seat, (it,)), minutes, is_over=is_over)


def voting_steps(match: AnyMatch) -> dict[int, list[int]]:
    """For each seat, the steps at which it or its party made a move that may be a vote."""
    members, start = Toolkit.of(match.game).party_members, match.at(0).view(None)
    found: dict[int, list[int]] = {}
    for step, action in enumerate(match.actions, 1):
        for seat in members(start, action.seat) if is_vote(match.game, action) else ():
            found.setdefault(seat, []).append(step)
    return found


def was_open(match: AnyMatch, step: int) -> bool:
    """Whether a spectator would have seen something else, had the step's move been any other."""
    game, before = match.game, match._steps.first(step).last.state
    made = match._steps.first(step + 1).last

    def seen(state: Any) -> tuple[Any, Any]:
        return game.view(state, None), state.events

    others = (it for it in game.legal_actions(before, made.action.seat) if it != made.action)
    return seen(made.state) not in (seen(game.apply(before, each)) for each in others)
