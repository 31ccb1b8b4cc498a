"""Reading what a client sends. Nothing in it is trusted."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.data.documents import Unreadable, decode, parse_json
from civicgames.core.data.wire import action_from_data
from civicgames.hosting.seating import AllowedTalk
from civicgames.hosting.tokens import read_token
from civicgames.matches.match import Match
from civicgames.matches.reading import at_cursor
from civicgames.narrator import Narrator
from civicgames.talk import Message, Pact, Remark, remark_from_data

say = Phrasebook("hosting")

REFUSALS: Final = ("bad-message", "unknown-token", "no-free-text", "no-whispers")
"""The codes of the refusals that only a table gives."""
LONGEST_MESSAGE: Final = 65_536
"""The most characters or bytes in a message that is given as text."""

_BAD_MESSAGE: Final = Refusal(
    "bad-message",
    say("The table cannot read that message. Send a move with its token or cursor, or a remark."),
)


@frozen
class Moves:
    """One move or a form's several, with the cursor at which they were chosen."""

    actions: tuple[Any, ...]
    seen: str


@frozen
class Ready:
    """A person needs no more time to bargain."""


Request: TypeAlias = Moves | Ready | Remark


def read_message(
    match: Match[Any, Any, Any], seat: int, message: object, allowed: AllowedTalk
) -> Request:
    """What a seat asks for, or `IllegalAction`."""
    fields = _parsed(message) if isinstance(message, str | bytes) else message
    match dict(fields) if isinstance(fields, Mapping) else None:
        case {"token": str(token), **more} if not more:
            action, seen = read_token(match, seat, token)
            return Moves((action,), seen)
        case {"action": data, "seen": str(seen), **more} if not more:
            return Moves((action_from_data(match.game, data, seat=seat),), seen)
        case {"values": values, "seen": str(seen), **more} if not more:
            view = at_cursor(match, seen).view(seat)
            return Moves(Narrator(match.game, view).form_actions(view, values), seen)
        case {"remark": data, **more} if not more:
            return _checked(remark_from_data(data, seat=seat), allowed)
        case {"type": "ready", **more} if not more:
            return Ready()
    raise IllegalAction(_BAD_MESSAGE)


def _parsed(text: str | bytes) -> object:
    if len(text) > LONGEST_MESSAGE:
        raise IllegalAction(_BAD_MESSAGE)
    try:
        return parse_json(text if isinstance(text, str) else decode(text))
    except Unreadable:
        raise IllegalAction(_BAD_MESSAGE) from None


def _checked(remark: Remark, allowed: AllowedTalk) -> Remark:
    if isinstance(remark, Message | Pact):
        if remark.text and not allowed.free_text:
            raise IllegalAction(Refusal("no-free-text", say("The host has turned off free text.")))
        if remark.to is not None and not allowed.whispers:
            raise IllegalAction(Refusal("no-whispers", say("The host has turned off whispers.")))
    return remark
