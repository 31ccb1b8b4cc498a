"""The JSON Schema of all that a host sends and receives at a table."""

from collections.abc import Mapping
from typing import Any

from civicgames import talk
from civicgames.core.base.values import FrozenMap
from civicgames.core.data.schema import Schema, json_schema
from civicgames.core.game import Game, check_is_game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.words.forms import Form


def table_schema(
    game: Game,
    *,
    also_sent: Mapping[str, Any] = FrozenMap(),
    narrowed: Mapping[Any, Any] = FrozenMap(),
) -> Schema:
    """The game's schema, with Remark, Conversation, VoteRecord and Form, and a tool's own types."""
    check_is_game(game)
    toolkit = Toolkit.of(game)
    return json_schema(
        game,
        also_read={"Remark": talk.Remark},
        also_sent={
            "Conversation": talk.Conversation,
            "VoteRecord": VoteRecord,
            "Form": Form,
            **also_sent,
        },
        narrowed=narrowed,
        refusals=toolkit.refusals and [*toolkit.refusals, *talk.REFUSALS],
        reasons=toolkit.reasons,
    )
