"""The moves of each phase. `allowed` checks them; `forming` and `legislating` carry them out."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Generic, NamedTuple, TypeVar, get_args

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.turns import EVERY_SEAT, TURN_REFUSALS, Every, list_actions, out_of_turn
from civicgames.ontheboard import allowed, forming, legislating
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
from civicgames.ontheboard.state import NextState, Phase, State, play

A = TypeVar("A", bound=Action)

REFUSALS: Final = (
    *TURN_REFUSALS,
    *("wrong-phase", "wrong-step", "wrong-party", "mep-count", "power-split"),
    *("no-such-portfolio", "repeated-portfolio", "priority-list", "already-chosen"),
    *("not-on-agenda", "not-responsible", "condition-not-met", "must-act"),
    *("no-abstaining", "no-such-choice"),
)
"""The code of every refusal, those of `setup_actions` included."""


class _Rule(NamedTuple, Generic[A]):
    """One kind of action: `play` carries it out, and `refuse` says what is wrong with one."""

    play: Callable[[NextState, A], None]
    refuse: Callable[[State, A], Refusal | None] = lambda state, action: None


_KINDS: Final = get_args(Action)
_RULES: Final[Mapping[Phase, Mapping[type[Action], _Rule[Any]]]] = {
    Phase.SETUP: {
        AllocateMeps: _Rule(forming.allocate_meps, allowed.refuse_meps),
        SplitPower: _Rule(forming.split_power, allowed.refuse_split),
        Rank: _Rule(forming.rank, allowed.refuse_rank),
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
    Phase.SETUP: allowed.setup_moves,
    Phase.AGENDA: allowed.agenda_moves,
    Phase.PARLIAMENT: allowed.parliament_moves,
    Phase.COUNCIL: allowed.council_moves,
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
