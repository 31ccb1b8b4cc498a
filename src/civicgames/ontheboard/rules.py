"""Who may do what. `planning`, `forming` and `legislating` say what then happens."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.text import quoted
from civicgames.core.turns import EVERY_SEAT, Every, list_actions, out_of_turn
from civicgames.core.votes import Choice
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
from civicgames.ontheboard.legislating import (
    CHOICES,
    decline_soft_power,
    submit,
    trash,
    use_soft_power,
    vote,
)
from civicgames.ontheboard.options import PLAYERS
from civicgames.ontheboard.planning import (
    allocate_meps,
    rank,
    refuse_meps,
    refuse_rank,
    refuse_split,
    split_power,
    steps,
)
from civicgames.ontheboard.state import Phase, State, commissioner

ANSWERS = tuple((UseSoftPower(seat), Pass(seat)) for seat in range(PLAYERS[-1]))
VOTES = tuple((Vote(seat, Choice.YES), Vote(seat, Choice.NO)) for seat in range(PLAYERS[-1]))

_DUE = {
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
    if type(seat) is int and seat in state.waiting:
        return _MOVES[state.phase](state, seat)
    return list_actions(legal_actions, state, seat, len(state.plans), state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    rule = _RULES.get(type(action))
    if rule is None or type(action.seat) is not int or action.seat not in state.waiting:
        kinds = Action if rule else ()
        return out_of_turn(action, kinds, len(state.plans), state.waiting)
    if state.phase is not rule.phase:
        return Refusal("wrong-phase", _DUE[state.phase])
    return rule.refuse(state, action)


def apply(state: State, action: Action) -> State:
    """The next state, or `IllegalAction`."""
    if refusal := why_illegal(state, action):
        raise IllegalAction(refusal)
    return _RULES[type(action)].play(state, action)


def _own_cards(state: State, seat: int) -> tuple[Action, ...]:
    """A submit, unless a red box forbids it, and a trash for each card of the seat's."""
    pieces = state.table.pieces
    found: tuple[Action, ...] = ()
    for card in state.agenda:
        if state.commission[pieces.responsible[card]] == seat:
            law, submit_or_trash = pieces.laws[card], pieces.moves[seat][card]
            found += submit_or_trash[1:] if law.conditions and lock(law, state) else submit_or_trash
    return found


def _refuse_law(state: State, action: Submit | Trash) -> Refusal | None:
    if not isinstance(action.law, str) or action.law not in state.agenda:
        return Refusal("not-on-agenda", f"{quoted(action.law)} is not a card on the Agenda.")
    law = state.table.pieces.laws[action.law]
    if commissioner(state, law.id) != action.seat:
        message = f"Only the commissioner for {law.responsible!r} may submit or trash {law.id!r}."
        return Refusal("not-responsible", message)
    if law.conditions and isinstance(action, Submit) and (unmet := lock(law, state)):
        message = f"{law.id!r} cannot be submitted until {unmet.law!r} is {unmet.fate}."
        return Refusal("condition-not-met", message)
    return None


def _refuse_vote(state: State, action: Vote) -> Refusal | None:
    if isinstance(action.choice, str):
        if action.choice in CHOICES:
            return None
        if action.choice == Choice.ABSTAIN:
            return Refusal("no-abstaining", "Nobody abstains in the Council: vote yes or no.")
    return Refusal("no-such-choice", f"A vote is yes or no, not {quoted(action.choice)}.")


@frozen
class _Rule:
    """When a kind of action is made, what may be wrong with it, and what it does."""

    phase: Phase
    refuse: Callable[[State, Any], Refusal | None]
    play: Callable[[State, Any], State]


_MOVES: dict[Phase, Callable[[State, int], tuple[Action, ...]]] = {
    Phase.SETUP: steps,
    Phase.AGENDA: _own_cards,
    Phase.PARLIAMENT: lambda state, seat: ANSWERS[seat],
    Phase.COUNCIL: lambda state, seat: VOTES[seat],
}
_RULES: dict[type, _Rule] = {
    AllocateMeps: _Rule(Phase.SETUP, refuse_meps, allocate_meps),
    SplitPower: _Rule(Phase.SETUP, refuse_split, split_power),
    Rank: _Rule(Phase.SETUP, refuse_rank, rank),
    Submit: _Rule(Phase.AGENDA, _refuse_law, submit),
    Trash: _Rule(Phase.AGENDA, _refuse_law, trash),
    UseSoftPower: _Rule(Phase.PARLIAMENT, lambda state, action: None, use_soft_power),
    Pass: _Rule(Phase.PARLIAMENT, lambda state, action: None, decline_soft_power),
    Vote: _Rule(Phase.COUNCIL, _refuse_vote, vote),
}
