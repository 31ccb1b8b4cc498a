"""What the debrief of EUPG can claim, each kind with its sentences."""

from typing import Final

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.story import Fact, Teller
from civicgames.eupg.cards import AmendmentId, OpinionId

say = Phrasebook("debrief")


@frozen(kw_only=True)
class MajorityFound(Fact):
    """A party gave an `amendment` its majority. It earned the `proposer` so many `points`."""

    amendment: AmendmentId
    proposer: tuple[int, ...]
    points: int

    def reason(self, teller: Teller) -> str:
        return say.plural(
            "At the count, {card} is worth {count} point to {party}.",
            "At the count, {card} is worth {count} points to {party}.",
            self.points,
            card=teller.title(self.amendment),
            party=teller.who(self.proposer),
        )


@frozen(kw_only=True)
class Deadlock(Fact):
    """No amendment passed."""

    def question(self, teller: Teller) -> str:
        return say("No amendment passed. Who gains when a parliament cannot agree?")


@frozen(kw_only=True)
class UnheardVoter(Fact):
    """A party never played an `opinion`, nor any other by the same speaker."""

    opinion: OpinionId

    def question(self, teller: Teller) -> str:
        return say(
            "{party} never played the opinion of {speaker}. What does a party owe such a voter?",
            party=teller.who(self.seats),
            speaker=teller.story.pack.opinion(self.opinion).speaker,
        )


@frozen(kw_only=True)
class Outvoted(Fact):
    """An `amendment` passed, though these parties opposed it."""

    amendment: AmendmentId

    def question(self, teller: Teller) -> str:
        return say(
            "{card} passed over the opposition of {parties}. What was the use of opposing it?",
            card=teller.title(self.amendment),
            parties=teller.who(self.seats),
        )


FACTS: Final = (MajorityFound, Deadlock, UnheardVoter, Outvoted)
