"""What the debrief of Deckmocracy can claim, each kind with its sentences."""

from collections.abc import Iterable
from typing import Final

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.toolkit.story import Fact, Teller
from civicgames.deckmocracy.cards import ConceptId, ObjectiveId

say = Phrasebook("debrief")


@frozen(kw_only=True)
class LastTrick(Fact):
    """The last trick had these `concepts`."""

    concepts: tuple[ConceptId, ...]

    def question(self, teller: Teller) -> str:
        return say(
            "The last trick brought together {concepts}. What do they have in common?",
            concepts=_concepts(teller, self.concepts),
        )


@frozen(kw_only=True)
class NearMiss(Fact):
    """A side's `objective` lacked just the concepts that it `missed`."""

    objective: ObjectiveId
    missed: tuple[ConceptId, ...]

    def question(self, teller: Teller) -> str:
        return say(
            "{objective} ({player}) lacked {concepts}. Could it happen all the same?",
            objective=_objective(teller, self.objective),
            player=teller.who(self.seats),
            concepts=_concepts(teller, self.missed),
        )


@frozen(kw_only=True)
class SharedConcept(Fact):
    """A `first` and a `second` objective in the game both needed one `concept`."""

    concept: ConceptId
    first: ObjectiveId
    second: ObjectiveId

    def question(self, teller: Teller) -> str:
        return say(
            "{first} and {second} both needed {concept}. What does it do for each?",
            concept=_concepts(teller, [self.concept]),
            first=_objective(teller, self.first),
            second=_objective(teller, self.second),
        )


@frozen(kw_only=True)
class BestAttempt(Fact):
    """No side won more concepts of an objective than this side won of this `objective`."""

    objective: ObjectiveId

    def question(self, teller: Teller) -> str:
        return say(
            "Which concept matters most for {objective}, and which one would you add?",
            objective=_objective(teller, self.objective),
        )


@frozen(kw_only=True)
class FarMiss(Fact):
    """No objective lacked more concepts than this `objective`. An open one counts at its best."""

    objective: ObjectiveId

    def question(self, teller: Teller) -> str:
        return say(
            "No objective was further from complete than {objective}. "
            "Where have you met it in real life?",
            objective=_objective(teller, self.objective),
        )


def _objective(teller: Teller, card: str) -> str:
    return str(teller.story.pack.title("objectives", card))


def _concepts(teller: Teller, cards: Iterable[str]) -> str:
    return all_of(teller.story.pack.title("concepts", card) for card in cards)


FACTS: Final = (LastTrick, NearMiss, SharedConcept, BestAttempt, FarMiss)
