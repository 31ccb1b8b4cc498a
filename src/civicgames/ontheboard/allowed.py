"""What a player may do in the legislative process, and why anything else is refused."""

from typing import Final

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, card_text, player
from civicgames.core.base.text import quoted
from civicgames.core.votes import Choice
from civicgames.ontheboard.actions import Action, Pass, Submit, Trash, Vote
from civicgames.ontheboard.cards import Fate, Pack
from civicgames.ontheboard.conditions import lock
from civicgames.ontheboard.options import COUNCIL_CHOICES
from civicgames.ontheboard.state import Phase, State

say = Phrasebook("ontheboard")

_DUE: Final = {
    Phase.SETUP: say("The game has not begun: first choose your MEPs, powers and priorities."),
    Phase.AGENDA: say("It is your turn. Submit or trash one of your laws on the Agenda."),
    Phase.PARLIAMENT: say("The law has no majority: use your Soft Power, or let it fall."),
    Phase.COUNCIL: say("The law is before the Council: vote yes or no."),
}


def proposals(state: State, seat: int) -> tuple[Action, ...]:
    """The responsible commissioner may trash a card or, unless its red box forbids, submit it."""
    moves = state.index.moves[seat]
    found: list[Action] = []
    for law in state.agenda:
        if state.commissioners[law] == seat:
            if not lock(state.index.laws[law], state):
                found.append(moves.submit[law])
            found.append(moves.trash[law])
    if may_pass(state, seat):
        found.append(moves.pass_turn)
    return tuple(found)


def may_pass(state: State, seat: int) -> bool:
    """Under the option a player may pass, but must act if the turn comes back by passes alone."""
    return state.setup.rules.may_pass and seat not in state.passed


def wrong_phase(state: State) -> Refusal:
    """Say what the game is waiting for."""
    if state.phase is Phase.AGENDA and may_pass(state, state.waiting[0]):
        message = say("It is your turn. Submit or trash one of your laws on the Agenda, or pass.")
        return Refusal("wrong-phase", message)
    return Refusal("wrong-phase", _DUE[state.phase], law=state.debate.law if state.debate else None)


def refuse_pass(state: State, action: Pass) -> Refusal | None:
    """Without the option, `Pass` only answers the question about Soft Power."""
    if may_pass(state, action.seat):
        return None
    if not state.setup.rules.may_pass:
        return wrong_phase(state)
    message = say("Everyone who could act has passed, and you were first. Submit or trash a law.")
    return Refusal("must-act", message)


def refuse_card(state: State, action: Submit | Trash) -> Refusal | None:
    """A player chooses a face-up card for which it has the responsible commissioner."""
    law = action.law
    if not isinstance(law, str) or law not in state.index.laws:
        return Refusal("not-on-agenda", say("{given} is not a law.", given=quoted(law)))
    if law not in state.agenda:
        message = say("{law} is not on the Agenda.", law=_name(state, law))
        return Refusal("not-on-agenda", message, law=law)
    holder = state.commissioners[law]
    if holder != action.seat:
        portfolio = state.setup.pack.portfolio(state.index.laws[law].responsible)
        message = say(
            "Only {player}, who holds {portfolio}, may submit or trash {law}.",
            player=player(holder),
            portfolio=card_text(Pack.GAME, portfolio.name),
            law=_name(state, law),
        )
        return Refusal("not-responsible", message, law=law, card=portfolio.id, seat=holder)
    return None


def refuse_submit(state: State, action: Submit) -> Refusal | None:
    """A red box may keep the chosen card from being submitted."""
    if refusal := refuse_card(state, action):
        return refusal
    law = state.index.laws[action.law]
    if unmet := lock(law, state):
        laws = {"law": _name(state, law.id), "other": _name(state, unmet.law)}
        if unmet.fate is Fate.ENACTED:
            message = say("{law} cannot be submitted until {other} is enacted.", **laws)
        else:
            message = say("{law} cannot be submitted until {other} is defeated.", **laws)
        return Refusal("condition-not-met", message, law=law.id, card=unmet.law)
    return None


def refuse_vote(state: State, action: Vote) -> Refusal | None:
    """A vote in the Council is yes or no."""
    if isinstance(action.choice, str):
        if action.choice in COUNCIL_CHOICES:
            return None
        if action.choice == Choice.ABSTAIN:
            return Refusal("no-abstaining", say("Nobody abstains in the Council: vote yes or no."))
    message = say("A vote is yes or no, not {given}.", given=quoted(action.choice))
    return Refusal("no-such-choice", message)


def _name(state: State, law: str) -> str:
    return card_text(Pack.GAME, state.index.laws[law].name)
