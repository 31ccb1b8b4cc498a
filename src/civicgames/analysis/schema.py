"""A game's JSON Schema, with its debrief."""

import operator
from functools import reduce

from civicgames.analysis.facts import FACTS
from civicgames.analysis.findings import Details, Findings
from civicgames.core.data.schema import Schema
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.story import Fact
from civicgames.matches.schema import table_schema


def schema_with_debrief(game: Game) -> Schema:
    """The table's schema, with Debrief, and Fact as the union of all that it can claim."""
    own = Toolkit.of(game).debrief
    facts = reduce(operator.or_, (*FACTS, *own.facts))
    return table_schema(
        game,
        also_sent={"Debrief": Findings, "Fact": facts},
        narrowed={Fact: facts, Details: own.details_type},
    )
