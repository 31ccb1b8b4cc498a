"""What a player may do on its turn, in words that its prompt and its refusals share."""

from collections.abc import Sequence

from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.ontheboard.cards import Condition, Fate, Pack
from civicgames.ontheboard.conditions import DecidedLaws, locked_by

say = Phrasebook("ontheboard")


def your_turn(
    pack: Pack, own: Sequence[str], decided: DecidedLaws, *, may_pass: bool, forced: bool
) -> str:
    """The choice of a player with these laws on the Agenda. It is `forced` once all have passed."""
    locks = {law: unmet for law in own if (unmet := locked_by(pack.law(law), decided))}
    if len(locks) < len(own):
        choice = say("Submit or trash one of your laws on the Agenda.")
    else:
        reasons = (why_locked(pack, law, unmet) for law, unmet in locks.items())
        choice = sentences(*(sentences(it, say("It can only be trashed.")) for it in reasons))
    if forced:
        return sentences(say("Everyone who could act has passed, and you were first."), choice)
    return sentences(say("It is your turn."), choice, say("You may also pass.") if may_pass else "")


def why_locked(pack: Pack, law: str, unmet: Condition) -> str:
    """A sentence on the red box that keeps a law from being submitted."""
    laws = {"law": pack.spoken_name("laws", law), "other": pack.spoken_name("laws", unmet.law)}
    if unmet.fate is Fate.ENACTED:
        return say("{law} cannot be submitted until {other} is enacted.", **laws)
    return say("{law} cannot be submitted until {other} is defeated.", **laws)
