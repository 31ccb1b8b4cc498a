"""The JSON Schema of all that a host sends and receives at a table."""

from civicgames import talk
from civicgames.core.data.schema import Schema, json_schema
from civicgames.core.game import Game
from civicgames.core.minutes import VoteRecord
from civicgames.core.words.forms import Form


def table_schema(game: Game) -> Schema:
    """The game's schema, with Remark, Conversation, VoteRecord and Form."""
    return json_schema(
        game,
        also_read={"Remark": talk.Remark},
        also_sent={"Conversation": talk.Conversation, "VoteRecord": VoteRecord, "Form": Form},
        also_refused=talk.REFUSALS,
    )
