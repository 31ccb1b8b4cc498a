"""Who may do what. `planning`, `forming` and `legislating` say what then happens."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Generic, TypeVar, get_args

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.turns import EVERY_SEAT, TURN_REFUSALS, Every, list_actions, out_of_turn
from civicgames.ontheboard import allowed, legislating, planning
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
from civicgames.ontheboard.state import Draft, Phase, State, play

A = TypeVar("A", bound=Action)

REFUSALS: Final = (
    *TURN_REFUSALS,
    *("wrong-phase", "wrong-step", "wrong-party", "mep-count", "power-split"),
    *("no-such-portfolio", "repeated-portfolio", "priority-list", "already-chosen"),
    *("not-on-agenda", "not-responsible", "condition-not-met", "must-act"),
    *("no-abstaining", "no-such-choice"),
)
"""The code of every refusal, those of `setup_actions` included."""


@frozen
class _Rule(Generic[A]):
    """What a kind of action does, and what may be wrong with one."""

    play: Callable[[Draft, A], None]
    refuse: Callable[[State, A], Refusal | None] = lambda state, action: None


_KINDS: Final = get_args(Action)
_RULES: Final[Mapping[Phase, Mapping[type[Action], _Rule[Any]]]] = {
    Phase.SETUP: {
        AllocateMeps: _Rule(planning.allocate_meps, planning.refuse_meps),
        SplitPower: _Rule(planning.split_power, planning.refuse_split),
        Rank: _Rule(planning.rank, planning.refuse_rank),
    },
    Phase.AGENDA: {
        Submit: _Rule(legislating.submit, allowed.refuse_submit),
        Trash: _Rule(legislating.trash, allowed.refuse_card),
        Pass: _Rule(legislating.pass_turn, allowed.refuse_pass),
    },
    Phase.PARLIAMENT: {
        UseSoftPower: _Rule(legislating.use_soft_power),
        Pass: _Rule(legislating.decline_soft_power),
    },
    Phase.COUNCIL: {Vote: _Rule(legislating.vote, allowed.refuse_vote)},
}
_MOVES: Final[Mapping[Phase, Callable[[State, int], tuple[Action, ...]]]] = {
    Phase.SETUP: planning.steps,
    Phase.AGENDA: allowed.proposals,
    Phase.PARLIAMENT: lambda state, seat: state.index.moves[seat].soft_power_or_not,
    Phase.COUNCIL: lambda state, seat: state.index.moves[seat].votes,
    Phase.OVER: lambda state, seat: (),
}


def to_act(state: State) -> tuple[int, ...]:
    """The player whose turn it is or, during set-up and in the Council, all who have to choose."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """A seat's moves, in a stable order. `None` has none; left out, it means every seat."""
    return list_actions(_MOVES[state.phase], state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    if refusal := out_of_turn(action, _KINDS, state.setup.players, state.waiting):
        return refusal
    rule = _RULES[state.phase].get(type(action))
    if rule is None:
        return allowed.wrong_phase(state)
    return rule.refuse(state, action)


def apply(state: State, action: Action) -> State:
    """The next state, or `IllegalAction`."""
    if refusal := why_illegal(state, action):
        raise IllegalAction(refusal)
    return play(_RULES[state.phase][type(action)].play, state, action)
