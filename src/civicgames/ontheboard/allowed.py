"""What a player may do in the legislative process, and why anything else is refused."""

from typing import Final

from civicgames.core.errors import Refusal
from civicgames.core.text import quoted
from civicgames.core.votes import Choice
from civicgames.ontheboard.actions import Action, Pass, Submit, Trash, Vote
from civicgames.ontheboard.conditions import lock
from civicgames.ontheboard.options import COUNCIL_CHOICES
from civicgames.ontheboard.state import Phase, State

_DUE: Final = {
    Phase.SETUP: "The institutions are not formed yet: choose your MEPs, powers and priorities.",
    Phase.AGENDA: "It is your turn to submit or trash a card from the Agenda.",
    Phase.PARLIAMENT: "The law has no majority in the Parliament: use your Soft Power or pass.",
    Phase.COUNCIL: "The law is before the Council: vote yes or no.",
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
        message = "It is your turn to submit or trash a card from the Agenda, or to pass."
        return Refusal("wrong-phase", message)
    return Refusal("wrong-phase", _DUE[state.phase])


def refuse_pass(state: State, action: Pass) -> Refusal | None:
    """Without the option, `Pass` only answers the question about Soft Power."""
    if may_pass(state, action.seat):
        return None
    if not state.setup.rules.may_pass:
        return wrong_phase(state)
    message = "All who could act have passed, and you were the first: submit or trash a card."
    return Refusal("must-act", message)


def refuse_card(state: State, action: Submit | Trash) -> Refusal | None:
    """A player chooses a face-up card for which it has the responsible commissioner."""
    law = action.law
    if not isinstance(law, str) or law not in state.agenda:
        return Refusal("not-on-agenda", f"{quoted(law)} is not a card on the Agenda.")
    if state.commissioners[law] != action.seat:
        card = state.index.laws[law]
        message = f"Only the commissioner for {card.responsible!r} may submit or trash {card.id!r}."
        return Refusal("not-responsible", message)
    return None


def refuse_submit(state: State, action: Submit) -> Refusal | None:
    """A red box may keep the chosen card from being submitted."""
    if refusal := refuse_card(state, action):
        return refusal
    law = state.index.laws[action.law]
    if unmet := lock(law, state):
        message = f"{law.id!r} cannot be submitted until {unmet.law!r} is {unmet.fate}."
        return Refusal("condition-not-met", message)
    return None


def refuse_vote(state: State, action: Vote) -> Refusal | None:
    """A vote in the Council is yes or no."""
    if isinstance(action.choice, str):
        if action.choice in COUNCIL_CHOICES:
            return None
        if action.choice == Choice.ABSTAIN:
            return Refusal("no-abstaining", "Nobody abstains in the Council: vote yes or no.")
    return Refusal("no-such-choice", f"A vote is yes or no, not {quoted(action.choice)}.")
