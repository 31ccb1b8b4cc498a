"""One player's secret choices, a step at a time: MEPs, then powers, then the Priority List.

Nobody else sees anything until the last step.
"""

from civicgames.core.errors import Refusal
from civicgames.core.text import quoted
from civicgames.ontheboard.actions import AllocateMeps, Rank, SplitPower, Step
from civicgames.ontheboard.cards import PORTFOLIOS
from civicgames.ontheboard.events import SetupFinished
from civicgames.ontheboard.forming import form_institutions
from civicgames.ontheboard.options import MARKERS, MEPS, PLAYERS
from civicgames.ontheboard.state import POWERS, Plan, State, changed, make_plan, make_state

SPLITS = tuple(
    tuple(SplitPower(seat, power.soft, power.hard) for power in POWERS)
    for seat in range(PLAYERS[-1])
)


def steps(state: State, seat: int) -> tuple[Step, ...]:
    """The ways in which a seat can take its next step."""
    plan, pieces = state.plans[seat], state.table.pieces
    if plan.power is not None:
        unranked = pieces.ranks[seat].copy()
        for portfolio in plan.priorities:
            del unranked[portfolio]
        return tuple(unranked.values())
    party = len(plan.meps)
    if party == len(pieces.parties):
        return SPLITS[seat]
    left = MEPS - sum(plan.meps)
    least = left if party == len(pieces.parties) - 1 else 0
    return pieces.allocations[seat][party][least : left + 1]


def refuse_meps(state: State, action: AllocateMeps) -> Refusal | None:
    """The parties come in the pack's order, and all ten MEPs are placed."""
    placed, parties = state.plans[action.seat].meps, state.table.pieces.parties
    if len(placed) == len(parties):
        return _wrong_step(state, action.seat)
    party, count, left = parties[len(placed)], action.count, MEPS - sum(placed)
    if not isinstance(action.party, str) or action.party != party:
        message = f"The next party to be given MEPs is {party!r}, not {quoted(action.party)}."
        return Refusal("wrong-party", message)
    last = party is parties[-1]
    if type(count) is not int or not (left if last else 0) <= count <= left:
        takes = f"the last party takes the {left} left" if last else f"this party takes 0 to {left}"
        return Refusal(
            "mep-count", f"You have {MEPS} MEPs in all, so {takes}, not {quoted(count)}."
        )
    return None


def allocate_meps(state: State, action: AllocateMeps) -> State:
    """Give the next party its MEPs."""
    plan = make_plan((*state.plans[action.seat].meps, action.count))
    return _with_plan(state, action.seat, plan)


def refuse_split(state: State, action: SplitPower) -> Refusal | None:
    """All five markers are used, at least one on each power."""
    plan, soft, hard = state.plans[action.seat], action.soft, action.hard
    if plan.power is not None or len(plan.meps) < len(state.table.pieces.parties):
        return _wrong_step(state, action.seat)
    if type(soft) is int and type(hard) is int and soft + hard == MARKERS and min(soft, hard) > 0:
        return None
    return Refusal(
        "power-split",
        f"You split {MARKERS} markers, with at least 1 on Soft Power and 1 on Hard Power, "
        f"not {quoted(soft)} and {quoted(hard)}.",
    )


def split_power(state: State, action: SplitPower) -> State:
    """Lay the markers."""
    plan = make_plan(state.plans[action.seat].meps, POWERS[action.soft - 1])
    return _with_plan(state, action.seat, plan)


def refuse_rank(state: State, action: Rank) -> Refusal | None:
    """Each portfolio goes on the Priority List once."""
    plan, portfolio = state.plans[action.seat], action.portfolio
    if plan.power is None:
        return _wrong_step(state, action.seat)
    if not isinstance(portfolio, str) or portfolio not in state.table.pieces.ranks[action.seat]:
        return Refusal("no-such-portfolio", f"{quoted(portfolio)} is not a portfolio.")
    if portfolio in plan.priorities:
        message = f"A portfolio goes on the Priority List once, and {quoted(portfolio)} is on it."
        return Refusal("repeated-portfolio", message)
    return None


def rank(state: State, action: Rank) -> State:
    """Extend the Priority List. When the last one is full, the institutions are formed."""
    seat = action.seat
    plan = state.plans[seat]
    listed = state.table.pieces.ranks[seat][action.portfolio]  # It has the pack's own string.
    ranked = (*plan.priorities, listed.portfolio)
    state = _with_plan(state, seat, make_plan(plan.meps, plan.power, ranked))
    if len(ranked) < PORTFOLIOS:
        return state
    waiting = tuple([other for other in state.waiting if other != seat])
    state = changed(state, waiting=waiting, events=(SetupFinished(seat=seat),))
    return state if waiting else form_institutions(state)


def _with_plan(state: State, seat: int, plan: Plan) -> State:
    plans = list(state.plans)
    plans[seat] = plan
    return make_state(
        state.table,
        state.phase,
        state.waiting,
        tuple(plans),
        state.agenda,
        state.scores,
        state.log,
        state.parliament,
        state.commission,
    )


def _wrong_step(state: State, seat: int) -> Refusal:
    due = {
        AllocateMeps: "share your MEPs among the parties",
        SplitPower: "split your markers between Soft and Hard Power",
        Rank: "put a portfolio on your Priority List",
    }
    return Refusal("wrong-step", f"Your next step is to {due[type(steps(state, seat)[0])]}.")
