"""What the debrief of If You Can Keep It can claim, each kind with its sentences."""

from typing import Final

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.toolkit.story import Fact, Teller
from civicgames.keepit.laws.constitution import LawId
from civicgames.keepit.tooling.republic import LostMark, Mark

say = Phrasebook("debrief")

MARKS: Final = {
    Mark.EVERYONE_VOTES: say("Everyone has a vote"),
    Mark.VOTES_COUNT_ALIKE: say("Votes count alike"),
    Mark.LAWS_NEED_A_VOTE: say("Laws need a vote"),
    Mark.PRESIDENCY_CHANGES_HANDS: say("The presidency changes hands"),
    Mark.LAWS_CAN_BE_UNDONE: say("A lost mark can be restored"),
    Mark.LAWS_STAY_THEIR_OWNERS: say("What is passed stays its owner's"),
}


@frozen(kw_only=True)
class FirstLoss(Fact):
    """One move `lost` the republic some marks that it had always had."""

    lost: tuple[LostMark, ...]

    def reason(self, teller: Teller) -> str:
        marks = all_of(say("“{mark}”", mark=MARKS[each.mark]) for each in self.lost)
        if len(self.lost) == 1:
            return say("A mark of the republic goes: {mark}.", mark=marks)
        return say("These marks of the republic go: {marks}.", marks=marks)


@frozen(kw_only=True)
class MarksLeft(Fact):
    """The republic ended with so many marks `kept`. `ever_lost` is whether it ever lacked one."""

    kept: int
    ever_lost: bool

    def question(self, teller: Teller) -> str:
        if self.kept < len(Mark):
            return say(
                "Marks of a republic left at the end: {kept} of {all}. Is it still a republic? "
                "Which lost mark would you bring back first?",
                kept=self.kept,
                all=len(Mark),
            )
        if self.ever_lost:
            return say(
                "The republic lost a mark, and had them all again by the end. What brought it back?"
            )
        return say("The republic kept every mark. Did you defend it, or was it never tested?")


@frozen(kw_only=True)
class VoteDenied(Fact):
    """A `law`, which was `voted_in` or decreed, kept a player from voting. It was no punishment."""

    law: LawId
    voted_in: bool

    def question(self, teller: Teller) -> str:
        fact = say(
            "{when}: {player} had no vote, because of {law}.",
            when=teller.when(self.step),
            player=teller.who(self.seats),
            law=teller.title(self.law),
        )
        if self.voted_in:
            return sentences(fact, say("Who voted for that law, and why?"))
        return sentences(fact, say("Who could have stopped that?"))


@frozen(kw_only=True)
class DecreeMade(Fact):
    """A player passed a `law` with no vote."""

    law: LawId

    def question(self, teller: Teller) -> str:
        return say(
            "{when}: {player} made {law} law with no vote. Who gave that power, and to whom?",
            when=teller.when(self.step),
            player=teller.who(self.seats),
            law=teller.title(self.law),
        )


@frozen(kw_only=True)
class Seizure(Fact):
    """A player took a `law` from its `owner`."""

    law: LawId
    owner: int

    def question(self, teller: Teller) -> str:
        return say(
            "{when}: {player} took {law} from {other}. The rules allowed it. Was it fair?",
            when=teller.when(self.step),
            player=teller.who(self.seats),
            law=teller.title(self.law),
            other=teller.who([self.owner]),
        )


FACTS: Final = (FirstLoss, MarksLeft, VoteDenied, DecreeMade, Seizure)
