"""Concept cards, objectives (the rulebook's Event cards) and the pack that holds them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final

from attrs import evolve, field, frozen

from civicgames.core.base.annotations import Between, Distinct, Prose, Ref
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import Problem
from civicgames.core.cards import BaseCard, BasePack, Colour
from civicgames.core.packs.files import read_shipped

VALUES: Final = range(1, 13)
OBJECTIVE_SIZES: Final = range(5, 10)

ConceptId = Annotated[str, Ref("concepts")]
ObjectiveId = Annotated[str, Ref("objectives")]


@frozen(kw_only=True)
class Concept(BaseCard):
    """A playing card, with a `suit`, a `value` from 1 to 12, and a line on its `meaning`."""

    suit: Colour
    value: Annotated[int, Between(VALUES[0], VALUES[-1])]
    meaning: Prose = field(default="", repr=False)


@frozen(kw_only=True)
class Objective(BaseCard):
    """An event in a democracy, the 5 to 9 `concepts` that describe it, and `why` they do."""

    concepts: Annotated[tuple[ConceptId, ...], Distinct(OBJECTIVE_SIZES[0], OBJECTIVE_SIZES[-1])]
    why: Prose = ""


@frozen(kw_only=True, repr=False, cache_hash=True)
class Pack(BasePack):
    """One concept for each of 5 suits and 12 values, and any number of objectives."""

    GAME: ClassVar[str] = "deckmocracy"
    _DRAWING = "civicgames.deckmocracy.tooling.sheet:draw"
    _SHIPPED = "civicgames.deckmocracy.cards:shipped_packs"

    concepts: tuple[Concept, ...]
    objectives: tuple[Objective, ...]

    def concept(self, card: str) -> Concept:
        """The concept with this id."""
        found: Concept = self.card("concepts", card)
        return found

    def objective(self, card: str) -> Objective:
        """The objective with this id."""
        found: Objective = self.card("objectives", card)
        return found

    def with_objectives(self, *objectives: Objective) -> "Pack":
        """The pack with more objectives, such as those that a table has created."""
        return evolve(self, id="custom", objectives=self.objectives + objectives)

    def problems(self) -> Iterator[Problem]:
        places: dict[tuple[Colour, int], Concept] = {}
        for concept in self.concepts:
            holder = places.setdefault((concept.suit, concept.value), concept)
            if holder is not concept:
                message = f'"{holder.name}" is {concept.suit} {concept.value} already.'
                yield Problem(concept.name, "value", message)
        for suit in Colour:
            if missing := [str(value) for value in VALUES if (suit, value) not in places]:
                message = f"no card is {suit} {', '.join(missing)}."
                yield Problem(None, "concepts", message, lacks="concepts")

    def warnings(self) -> Iterator[Problem]:
        wanted = {card for objective in self.objectives for card in objective.concepts}
        for concept in self.concepts:
            if concept.id not in wanted:
                yield Problem(concept.name, "", "no objective wants it, so it never scores.")


@cached
def default_pack() -> Pack:
    """The shipped cards: 60 concepts and 24 objectives."""
    return read_shipped(__package__, "standard", Pack)


def shipped_packs() -> tuple[Pack, ...]:
    """Every pack that comes with the game, the default first."""
    return (default_pack(),)
