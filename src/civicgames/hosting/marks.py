"""How much of a game a seat has been sent. A mark counts only what that seat saw and heard."""

import re
from hashlib import blake2s
from typing import Any, NamedTuple

from civicgames.core.base.errors import IllegalAction
from civicgames.matches.match import Match
from civicgames.matches.reading import at_cursor, heard_by


class Seen(NamedTuple):
    """How many of the steps, the deal being one, and how many notices a screen had."""

    steps: int
    notices: int


def mark_of(match: Match[Any, Any, Any], seat: int | None, settings: object) -> str:
    """The mark of a seat's screen. `settings` are the public things on it that are not history."""
    heard = heard_by(match, seat)
    return f"{match.cursor}.{heard.handovers}.{len(heard.notices)}.{_digest(settings)}"


def read_mark(match: Match[Any, Any, Any], seat: int | None, mark: object) -> Seen | None:
    """What a mark has counted; `None` if it is not of this line of play and this seat's player."""
    shape = r"([0-9]+-\w+)\.([0-9]{1,9})\.([0-9]{1,9})\.\w+"
    found = re.fullmatch(shape, mark) if isinstance(mark, str) else None
    heard = heard_by(match, seat)
    if not found or int(found[2]) != heard.handovers or int(found[3]) > len(heard.notices):
        return None
    try:
        return Seen(at_cursor(match, found[1]).step + 1, int(found[3]))
    except IllegalAction:
        return None


def _digest(settings: object) -> str:
    return blake2s(ascii(settings).encode(), digest_size=4).hexdigest()
