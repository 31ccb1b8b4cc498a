"""Short names for moves, which fit in a chat's button. They are no credentials."""

import json
from base64 import urlsafe_b64encode
from hashlib import blake2s
from typing import Any

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.data.wire import to_data
from civicgames.matches.match import Match
from civicgames.matches.reading import at_cursor

say = Phrasebook("hosting")


def token_of(cursor: str, action: Any) -> str:
    """The token of a move at the position that the cursor marks."""
    text = json.dumps([cursor, to_data(action)], sort_keys=True)
    return f"{cursor}.{urlsafe_b64encode(blake2s(text.encode(), digest_size=6).digest()).decode()}"


def read_token(match: Match[Any, Any, Any], seat: int, token: str) -> tuple[Any, str]:
    """The seat's move that a token names, and the cursor at which it was on offer."""
    cursor, _, _ = token.partition(".")
    for action in at_cursor(match, cursor).legal_actions(seat):
        if token_of(cursor, action) == token:
            return action, cursor
    raise IllegalAction(Refusal("unknown-token", say("That is not one of your moves.")))
