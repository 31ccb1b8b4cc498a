"""The cards, to read or to print."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.pictures.parts import Line, Panel, Tile
from civicgames.core.pictures.sheet import cards, colour_name, cover, faded
from civicgames.deckmocracy.cards import Concept, Objective, Pack

say = Phrasebook("sheets")


def draw(pack: Pack) -> list[Panel]:
    """The concepts and the objectives."""
    return [
        cover(pack, "Deckmocracy"),
        cards(say("Concepts"), map(_concept, pack.concepts), small=True),
        cards(say("Objectives"), (_objective(each, pack) for each in pack.objectives)),
    ]


def _concept(concept: Concept) -> Tile:
    suit = Line(colour_name(concept.suit), faded=True)
    return Tile(concept.name, [suit, *faded(concept.meaning)], str(concept.value), concept.suit)


def _objective(objective: Objective, pack: Pack) -> Tile:
    concepts = map(pack.concept, objective.concepts)
    lines = [Line(f"{each.value} {each.name}", each.suit) for each in concepts]
    return Tile(objective.name, [*lines, *faded(objective.why)])
