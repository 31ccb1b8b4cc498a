"""A few words for each move's button."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.votes import Choice
from civicgames.keepit import actions
from civicgames.keepit.business import FOR_ACCUSING, Motion, Question, Window
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.wording import title
from civicgames.keepit.tooling.words.motions import subjects
from civicgames.keepit.view import View

say = Phrasebook("keepit")


def label(action: actions.Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    match action:
        case actions.Present(card=card):
            return say("Present {card}", card=title(card, pack))
        case actions.Flip(card=card):
            return say("Flip {law}", law=title(card, pack))
        case actions.Redraw():
            return say("Discard your hand and redraw")
        case actions.EndTerm():
            return say("End your term")
        case actions.Vote(choice=Choice.YES):
            return say("Vote yes")
        case actions.Vote(choice=Choice.NO):
            return say("Vote no")
        case actions.Vote():
            return say("Abstain")
        case actions.Offer(reading=reading):
            return say("Offer reading {number}", number=reading + 1)
        case actions.Accuse(accused=accused, card=card):
            law = title(card, pack)
            return say("Accuse {player} of breaking {law}", player=names[accused], law=law)
        case actions.Pass():
            return say("Pass")
        case actions.HandIn(card=card):
            return say("Hand in {card}", card=title(card, pack))
        case actions.PlayPoint(card=card):
            return say("Play {card} as a point", card=title(card, pack))
        case actions.UsePower(power=power, card=card):
            return _power(Power(power), title(card, pack))
        case actions.Discard(card=card):
            return say("Pay with {card}", card=title(card, pack))
        case actions.Bar(voter=voter):
            return say("Bar {player} from voting", player=names[voter])
        case actions.CallVote():
            return say("Let the rest vote")
        case actions.NameSuccessor(successor=successor):
            return say("Name {player} as your successor", player=names[successor])
        case actions.Elect(candidate=candidate):
            if candidate is None:
                return say("Abstain")
            return say("Vote for {player}", player=names[candidate])
        case _:
            assert_never(action)


def label_in_view(view: View, action: actions.Action, names: Sequence[str]) -> str:
    """A few words for a button, which name what the move decides."""
    pack = view.pack
    bill = bill_title(view)
    match action:
        case actions.Vote(choice=choice) if view.motion:
            return _votes(view.motion, pack, names)[choice]
        case actions.Flip(card=card) if any(law.card == card for law in view.laws):
            if any(law.card == card and law.faceup for law in view.laws):
                return say("Flip {law} facedown", law=title(card, pack))
            return say("Flip {law} faceup", law=title(card, pack))
        case actions.Offer(reading=reading) if view.enactment:
            card = title(view.enactment.card, pack)
            return say("Offer reading {number} of {card}", number=reading + 1, card=card)
        case actions.Pass() if view.window in FOR_ACCUSING:
            return say("Accuse nobody")
        case actions.Pass() if view.window is Window.AFTER_VOTE:
            return say("Do not veto {card}", card=bill)
        case actions.Pass():
            return say("Use no power")
        case actions.UsePower(power=Power.VETO) if bill:
            return say("Veto {card}", card=bill)
        case actions.UsePower(power=Power.BLOCK) if bill:
            return say("Block {card}", card=bill)
        case actions.UsePower(power=Power.VOTE_TWICE) if bill:
            return say("Vote twice on {card}", card=bill)
        case actions.UsePower(power=Power.IMPEACH):
            return say("Move to impeach {player}", player=names[view.president])
        case actions.CallVote() if bill:
            return say("Let the rest vote on {card}", card=bill)
        case actions.Elect(candidate=None):
            return say("Abstain in the election")
    return label(action, pack, names)


def bill_title(view: View) -> str:
    """The presented card's name for a sentence. It is empty if there is none."""
    return title(view.bill.card, view.pack) if view.bill else ""


def _power(power: Power, card: str) -> str:
    match power:
        case Power.DECREE:
            return say("Decree {card}", card=card)
        case Power.REPEAL:
            return say("Repeal {law}", law=card)
        case Power.SEIZE:
            return say("Seize {law}", law=card)
        case Power.IMPEACH:
            return say("Move to impeach the President")
        case Power.BLOCK:
            return say("Block the vote")
        case Power.VOTE_TWICE:
            return say("Vote twice")
        case Power.VETO:
            return say("Veto the card")
        case _:
            assert_never(power)


def _votes(motion: Motion, pack: Pack, names: Sequence[str]) -> dict[Choice, str]:
    card, number, accused = subjects(motion, pack, names)
    abstain = say("Abstain on {card}", card=card)
    match motion.question:
        case Question.CARD:
            yes, no = say("Vote yes on {card}", card=card), say("Vote no on {card}", card=card)
        case Question.OVERRIDE:
            yes = say("Yes: pass {card} anyway", card=card)
            no = say("No: keep the veto of {card}", card=card)
        case Question.READING:
            yes = say("Yes to reading {number} of {card}", number=number, card=card)
            no = say("No to reading {number} of {card}", number=number, card=card)
        case Question.FLIP:
            yes, no = say("Yes: flip {law}", law=card), say("No: leave {law} as it is", law=card)
        case Question.IMPEACHMENT:
            yes = say("Yes: {player} must go", player=accused)
            no = say("No: {player} stays", player=accused)
            abstain = say("Abstain on {player}'s case", player=accused)
        case Question.ACCUSATION:
            yes = say("Yes: {player} broke {law}", player=accused, law=card)
            no = say("No: {player} kept {law}", player=accused, law=card)
            abstain = say("Abstain on {player}'s case", player=accused)
        case _:
            assert_never(motion.question)
    return {Choice.YES: yes, Choice.NO: no, Choice.ABSTAIN: abstain}
