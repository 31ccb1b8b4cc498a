"""What a seat is asked, or what it is waiting for."""

from collections.abc import Sequence

from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.core.toolkit.words import waiting_for
from civicgames.keepit.business import FOR_ACCUSING, Window
from civicgames.keepit.laws.wording import title
from civicgames.keepit.state import Phase
from civicgames.keepit.tooling.words import motions
from civicgames.keepit.tooling.words.sentences import use_of_power
from civicgames.keepit.view import View

say = Phrasebook("keepit")


def prompt(view: View, names: Sequence[str]) -> str:
    """The question for a seat that has a move. For any other, what goes on and who is to move."""
    asked, going_on = _business(view, names)
    if view.seat in view.to_act:
        return asked
    return sentences(going_on, waiting_for(view.to_act, names))


def _business(view: View, names: Sequence[str]) -> tuple[str, str]:
    """What is said to those who are to move, and what to the rest."""
    pack, president = view.pack, names[view.president]
    pending = view.enactment or view.bill
    card = title(pending.card, pack) if pending else ""
    if motion := view.motion:
        question = motions.question(motion, pack, names)
        own = [each for each in motion.influences if each.seat == view.seat]
        text = sentences(question, *(motions.influence(each, pack, names) for each in own))
        return text, text
    if claim := view.claim:
        use = use_of_power(names[claim.seat], claim.power, title(claim.card, pack))
        pay = say.plural(
            "Discard {count} card to pay for it.",
            "Discard {count} cards to pay for it.",
            claim.owed,
        )
        return sentences(use, pay), sentences(use, say("It has to be paid for first."))
    if view.window:
        return _window(view.window, president, card)
    match view.phase:
        case Phase.HAND_IN:
            return (
                say("Choose a card that {player} may present for you.", player=president),
                say("Cards are being handed to the President."),
            )
        case Phase.PICK_VOTERS:
            return (
                say("Do you want to bar anyone from the vote on {card}?", card=card),
                say("The President is picking who votes on {card}.", card=card),
            )
        case Phase.READING:
            return (
                say("{card} has passed. Which reading do you offer the table?", card=card),
                say("{card} has passed, and the President is choosing a reading.", card=card),
            )
        case Phase.POINT:
            return (
                say("You have earned a point. Which card do you play facedown for it?"),
                say("The President is playing a point card."),
            )
        case Phase.NAMING:
            return (
                say("Your term is over. Whom do you name as the next President?"),
                say("The President is naming a successor."),
            )
        case Phase.ELECTION:
            text = say("Who should be the next President?")
            return text, text
    return _own_term(view), say("The President is choosing what to do.")


def _own_term(view: View) -> str:
    left = view.constitution.actions - len(view.actions_taken)
    if left <= 0:
        return say("You have no action left. Use a power, or end your term.")
    return say.plural(
        "You are President, with up to {count} action left. What do you do?",
        "You are President, with up to {count} actions left. What do you do?",
        left,
    )


def _window(window: Window, president: str, card: str) -> tuple[str, str]:
    moment = {
        Window.TERM_START: say("{player}'s term is beginning.", player=president),
        Window.MID_TERM: say("{player} has taken an action.", player=president),
        Window.TERM_END: say("{player}'s term is over.", player=president),
        Window.DEBATE: say("{card} is being debated.", card=card),
        Window.BEFORE_VOTE: say("{card} is about to be voted on.", card=card),
        Window.AFTER_VOTE: say("{card} has won its vote.", card=card),
    }[window]
    if window in FOR_ACCUSING:
        asked = say("Do you accuse anyone of breaking a table law?")
        going_on = say("Players may accuse each other now.")
    elif window is Window.AFTER_VOTE:
        asked, going_on = say("Do you veto it?"), say("It can still be vetoed.")
    else:
        asked, going_on = say("Do you use a power?"), say("Powers may be used now.")
    return sentences(moment, asked), sentences(moment, going_on)
