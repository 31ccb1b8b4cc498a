"""Who may do what. `planning`, `forming` and `legislating` say what then happens."""

from typing import Final, assert_never, get_args

from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.text import quoted
from civicgames.core.turns import EVERY_SEAT, Every, list_actions, out_of_turn
from civicgames.core.votes import Choice
from civicgames.ontheboard import legislating, planning
from civicgames.ontheboard.actions import (
    Action,
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)
from civicgames.ontheboard.conditions import lock
from civicgames.ontheboard.options import COUNCIL_CHOICES
from civicgames.ontheboard.state import Phase, State

_KINDS: Final = get_args(Action)
_ALLOWED: Final[dict[Phase, tuple[type[Action], ...]]] = {
    Phase.SETUP: (AllocateMeps, SplitPower, Rank),
    Phase.AGENDA: (Submit, Trash),
    Phase.PARLIAMENT: (UseSoftPower, Pass),
    Phase.COUNCIL: (Vote,),
}
_DUE: Final = {
    Phase.SETUP: "The institutions are not formed yet: choose your MEPs, powers and priorities.",
    Phase.AGENDA: "It is your turn to submit or trash a card from the Agenda.",
    Phase.PARLIAMENT: "The law has no majority in the Parliament: use your Soft Power or pass.",
    Phase.COUNCIL: "The law is before the Council: vote yes or no.",
}


def to_act(state: State) -> tuple[int, ...]:
    """The player whose turn it is or, during set-up and in the Council, all who have to choose."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """A seat's moves, in a stable order. `None` has none; left out, it means every seat."""
    return list_actions(_moves, state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    if refusal := out_of_turn(action, _KINDS, state.setup.players, state.waiting):
        return refusal
    if type(action) not in _ALLOWED[state.phase]:
        return Refusal("wrong-phase", _DUE[state.phase])
    match action:
        case AllocateMeps():
            return planning.refuse_meps(state, action)
        case SplitPower():
            return planning.refuse_split(state, action)
        case Rank():
            return planning.refuse_rank(state, action)
        case Submit() | Trash():
            return _refuse_proposal(state, action)
        case Vote():
            return _refuse_vote(action)
    return None


def apply(state: State, action: Action) -> State:
    """The next state, or `IllegalAction`."""
    if refusal := why_illegal(state, action):
        raise IllegalAction(refusal)
    draft = state.draft()
    match action:
        case AllocateMeps():
            planning.allocate_meps(draft, action)
        case SplitPower():
            planning.split_power(draft, action)
        case Rank():
            planning.rank(draft, action)
        case Submit():
            legislating.submit(draft, action.seat, state.index.laws[action.law])
        case Trash():
            legislating.trash(draft, action.seat, state.index.laws[action.law])
        case UseSoftPower():
            legislating.use_soft_power(draft, action.seat)
        case Pass():
            legislating.decline_soft_power(draft, action.seat)
        case Vote():
            legislating.vote(draft, action.seat, Choice(action.choice))
        case _:
            assert_never(action)
    return draft.finish()


def _moves(state: State, seat: int) -> tuple[Action, ...]:
    moves = state.index.moves[seat]
    match state.phase:
        case Phase.SETUP:
            return planning.steps(state, seat)
        case Phase.AGENDA:
            return _proposals(state, seat)
        case Phase.PARLIAMENT:
            return moves.use_soft_power, moves.decline
    return moves.votes


def _proposals(state: State, seat: int) -> tuple[Action, ...]:
    """The responsible commissioner may trash a card or, unless its red box forbids, submit it."""
    moves, found = state.index.moves[seat], list[Action]()
    for law in state.agenda:
        if state.commissioner(law) == seat:
            if not lock(state.index.laws[law], state):
                found.append(moves.submit[law])
            found.append(moves.trash[law])
    return tuple(found)


def _refuse_proposal(state: State, action: Submit | Trash) -> Refusal | None:
    if not isinstance(action.law, str) or action.law not in state.agenda:
        return Refusal("not-on-agenda", f"{quoted(action.law)} is not a card on the Agenda.")
    law = state.index.laws[action.law]
    if state.commissioner(law.id) != action.seat:
        message = f"Only the commissioner for {law.responsible!r} may submit or trash {law.id!r}."
        return Refusal("not-responsible", message)
    if isinstance(action, Submit) and (unmet := lock(law, state)):
        message = f"{law.id!r} cannot be submitted until {unmet.law!r} is {unmet.fate}."
        return Refusal("condition-not-met", message)
    return None


def _refuse_vote(action: Vote) -> Refusal | None:
    if isinstance(action.choice, str):
        if action.choice in COUNCIL_CHOICES:
            return None
        if action.choice == Choice.ABSTAIN:
            return Refusal("no-abstaining", "Nobody abstains in the Council: vote yes or no.")
    return Refusal("no-such-choice", f"A vote is yes or no, not {quoted(action.choice)}.")
