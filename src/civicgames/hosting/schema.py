"""The JSON Schema of all that a host sends and receives at a table."""

import operator
from functools import reduce

from civicgames import talk
from civicgames.analysis.estimates import Estimates
from civicgames.analysis.facts import FACTS
from civicgames.analysis.findings import Details, Findings
from civicgames.core.bases import BaseAction, BaseView
from civicgames.core.data.schema import Schema, json_schema
from civicgames.core.game import Game, check_is_game
from civicgames.core.pictures.parts import Bar, Cell, Line
from civicgames.core.scoring import STOPPED
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.story import Fact
from civicgames.core.words.forms import Form
from civicgames.hosting import messages
from civicgames.hosting.screens import Screen


def table_schema(game: Game) -> Schema:
    """The game's schema, with the types of its screens, its talk and its debrief."""
    check_is_game(game)
    toolkit = Toolkit.of(game)
    facts = reduce(operator.or_, (*FACTS, *toolkit.debrief.facts))
    view = game.view(game.new_game(game.PLAYERS[0], seed=0), None)
    return json_schema(
        game,
        also_read={"Remark": talk.Remark},
        also_sent={
            "Screen": Screen,
            "Conversation": talk.Conversation,
            "VoteRecord": VoteRecord,
            "Form": Form,
            "Debrief": Findings,
            "Review": Estimates,
            "Fact": facts,
        },
        narrowed={
            BaseView: type(view),
            BaseAction: game.Action,
            Cell: Line | Bar | str,
            Fact: facts,
            Details: toolkit.debrief.details_type,
        },
        refusals=toolkit.refusals and [*toolkit.refusals, *talk.REFUSALS, *messages.REFUSALS],
        reasons=toolkit.reasons and [*toolkit.reasons, STOPPED],
    )
