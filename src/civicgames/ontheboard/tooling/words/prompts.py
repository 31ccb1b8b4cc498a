"""What a seat is asked, or whom it waits for."""

from collections.abc import Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.state import Phase
from civicgames.ontheboard.tooling.words.help import NEVER_A_TIE
from civicgames.ontheboard.turn_words import your_turn
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")


def prompt(view: View, names: Sequence[str]) -> str:
    """The question of a game that is not over."""
    if view.seat is None or view.seat not in view.to_act:
        return _waiting(view, all_of(names[seat] for seat in view.to_act))
    if view.phase is Phase.SETUP:
        return _next_step(view, view.seat)
    if view.debate is None:
        return _turn(view)
    law, count = view.pack.law(view.debate.law).name, view.debate.parliament
    if view.phase is Phase.COUNCIL:
        return say("The Council is voting on {law}. Do you vote yes or no?", law=law)
    return say(
        "{law} has no majority in the Parliament: {yes} for, {no} against. "
        "Will you use your Soft Power?",
        law=law,
        yes=count.yes,
        no=count.no,
    )


def _waiting(view: View, players: str) -> str:
    if view.phase is Phase.SETUP:
        return say("Waiting for {players} to choose MEPs, powers and priorities.", players=players)
    if view.to_act[0] in view.passed:
        if all(proposal.submitter != view.to_act[0] for proposal in view.agenda):
            return say("{player} was the first to pass, and must trash a law.", player=players)
        return say(
            "{player} was the first to pass, and must submit or trash a law.", player=players
        )
    if view.debate is None and view.rules.may_pass:
        return say("Waiting for {player} to pick a law, or to pass.", player=players)
    if view.debate is None:
        return say("Waiting for {player} to pick a law from the Agenda.", player=players)
    law = view.pack.law(view.debate.law).name
    if view.phase is Phase.COUNCIL:
        return say("Waiting for {players} to vote on {law}.", players=players, law=law)
    return say("Waiting for {player} to decide on Soft Power for {law}.", player=players, law=law)


def _next_step(view: View, seat: int) -> str:
    placed, ranked = view.meps[seat], view.priorities[seat]
    if len(placed) < len(view.pack.parties):
        party = view.pack.parties[len(placed)].name
        question = say("How many of your MEPs join the {party}?", party=party)
        return sentences(question, meps_left(MEPS - sum(placed)))
    if view.powers[seat] is None:
        question = say("How do you split your 5 markers between Soft Power and Hard Power?")
        return sentences(question, NEVER_A_TIE if view.players % 2 else "")
    return say("Which portfolio is number {place} on your Priority List?", place=len(ranked) + 1)


def meps_left(count: int) -> str:
    """A sentence on the MEPs that have no party yet."""
    return say.plural(
        "You have {count} MEP left to place.", "You have {count} MEPs left to place.", count
    )


def _turn(view: View) -> str:
    own = [proposal.law for proposal in view.agenda if proposal.commissioner == view.seat]
    forced = view.seat in view.passed
    return your_turn(view.pack, own, view, may_pass=view.rules.may_pass, forced=forced)
