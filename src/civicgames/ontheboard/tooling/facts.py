"""What the debrief of On The Board can claim, each kind with its sentences."""

from typing import Final

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.story import Fact, Teller
from civicgames.ontheboard.cards import LawId

say = Phrasebook("debrief")


@frozen(kw_only=True)
class FirstTie(Fact):
    """The Council was tied for the first time, on a `law`."""

    law: LawId

    def reason(self, teller: Teller) -> str:
        return say("The Council's first tie makes everyone show their Hard Power.")


@frozen(kw_only=True)
class Gatekeeping(Fact):
    """A player trashed a `law`."""

    law: LawId

    def question(self, teller: Teller) -> str:
        return say(
            "{player} trashed {law} before anyone could vote on it. "
            "Who should decide what gets a vote?",
            player=teller.who(self.seats),
            law=teller.title(self.law),
        )


@frozen(kw_only=True)
class FellInCouncil(Fact):
    """A `law` passed the Parliament, and the Council defeated it."""

    law: LawId

    def question(self, teller: Teller) -> str:
        return say(
            "{law} got through the Parliament and fell in the Council. Why should a law need both?",
            law=teller.title(self.law),
        )


@frozen(kw_only=True)
class SavedBySoftPower(Fact):
    """A `law` had no majority in the Parliament until its proposer used Soft Power."""

    law: LawId

    def question(self, teller: Teller) -> str:
        return say(
            "{player} got {law} through the Parliament only with Soft Power. "
            "What would that look like in real politics?",
            player=teller.who(self.seats),
            law=teller.title(self.law),
        )


FACTS: Final = (FirstTie, Gatekeeping, FellInCouncil, SavedBySoftPower)
