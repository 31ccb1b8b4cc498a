"""Marks of a position that a client may hold.

A cursor hashes only what is public: the opening events, the events of each move, and how many
undos came before it. A hash of the moves themselves would give away a sealed vote, or which of a
team moved, to anyone who tried each choice. The count of undos tells apart two lines that look the
same.
"""

import re
from hashlib import blake2s
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.log import Log
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import Secret
from civicgames.core.game import Game

say = Phrasebook("core")

UNKNOWN: Final = Refusal(
    "unknown-cursor", say("That position was undone, or is not of this match.")
)
_ALREADY_ACTED: Final = Refusal("already-acted", say("You have moved since you saw that position."))
_OVERTAKEN: Final = Refusal(
    "stale-move", say("The game has moved on since you chose that move. Look again.")
)


@frozen(repr=False, eq=False)
class Step(Secret):
    """A state, the action that led to it (`None` at first) and its place on the line of play.

    Attributes:
        stand_in: Whether the action was made for its seat, and not chosen by its player.
    """

    action: Any
    state: Any
    undos: int
    mark: str
    stand_in: bool = False


def first_step(game: Game, state: Any) -> Step:
    """The step before any move."""
    return Step(None, state, 0, _mark(game.NAME, state.setup.players, state.events))


def next_step(before: Step, action: Any, state: Any, undos: int, stand_in: bool = False) -> Step:
    """The step that follows another."""
    return Step(action, state, undos, _mark(before.mark, undos, state.events), stand_in)


def cursor_of(steps: Log[Step]) -> str:
    """The cursor of the last step."""
    return f"{len(steps) - 1}-{steps.last.mark}"


def steps_from(steps: Log[Step], cursor: object) -> list[Step] | None:
    """The step that a cursor marks and those after it, or `None` if it is not on this line."""
    found = re.fullmatch(r"([0-9]{1,9})-(\w+)", cursor) if isinstance(cursor, str) else None
    if not found:
        return None
    wanted = range(len(steps) - int(found[1]))
    since = [step for _, step in zip(wanted, reversed(steps), strict=False)][::-1]
    return since if since and since[0].mark == found[2] else None


def check_fresh(game: Game, steps: Log[Step], action: Any, seen: object) -> None:
    """Refuse a move that was chosen at the cursor `seen`, if it may not be what was meant."""
    since = steps_from(steps, seen)
    if since is None:
        raise IllegalAction(UNKNOWN)
    if any(step.action.seat == getattr(action, "seat", None) for step in since[1:]):
        raise IllegalAction(_ALREADY_ACTED)
    if refusal := game.why_illegal(steps.last.state, action):
        raise IllegalAction(refusal)
    if any(game.why_illegal(step.state, action) for step in since[:-1]):
        raise IllegalAction(_OVERTAKEN)


def _mark(*public: object) -> str:
    return blake2s(ascii(public).encode(), digest_size=8).hexdigest()
