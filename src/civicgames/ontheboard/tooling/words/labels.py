"""A few words for each move's button."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.votes import Choice
from civicgames.ontheboard import actions
from civicgames.ontheboard.cards import Pack
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")


def label(action: actions.Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    match action:
        case actions.AllocateMeps(party=party, count=count):
            return say.plural(
                "Give {count} MEP to the {party}",
                "Give {count} MEPs to the {party}",
                count,
                party=pack.title("parties", party),
            )
        case actions.SplitPower(soft=soft, hard=hard):
            return say("Take Soft Power {soft} and Hard Power {hard}", soft=soft, hard=hard)
        case actions.Rank(portfolio=portfolio):
            return say("Rank {portfolio} next", portfolio=pack.title("portfolios", portfolio))
        case actions.Submit(law=law):
            return say("Submit {law}", law=pack.title("laws", law))
        case actions.Trash(law=law):
            return say("Trash {law}", law=pack.title("laws", law))
        case actions.UseSoftPower():
            return say("Use Soft Power")
        case actions.Pass():
            return say("Pass")
        case actions.Vote(choice=Choice.YES):
            return say("Vote yes")
        case actions.Vote(choice=Choice.NO):
            return say("Vote no")
        case actions.Vote():
            return say("Abstain")
        case _:
            assert_never(action)


def label_in_view(view: View, action: actions.Action, names: Sequence[str]) -> str:
    """A label that names the law in debate, and so tells the two meanings of `Pass` apart."""
    if view.debate is not None:
        law = view.pack.title("laws", view.debate.law)
        match action:
            case actions.UseSoftPower():
                return say("Use Soft Power for {law}", law=law)
            case actions.Pass():
                return say("Let {law} fall", law=law)
            case actions.Vote(choice=Choice.YES):
                return say("Vote yes on {law}", law=law)
            case actions.Vote(choice=Choice.NO):
                return say("Vote no on {law}", law=law)
    if isinstance(action, actions.Pass):
        return say("Pass your turn")
    return label(action, view.pack, names)
