"""One player's secret choices, a step at a time: MEPs, then powers, then the Priority List.

Nobody else sees anything until the last step.
"""

from civicgames.core.decks import Cards, without
from civicgames.core.errors import Refusal
from civicgames.core.text import quoted
from civicgames.core.values import replaced
from civicgames.ontheboard.actions import AllocateMeps, Rank, SplitPower, Step
from civicgames.ontheboard.cards import PORTFOLIOS
from civicgames.ontheboard.events import SetupFinished
from civicgames.ontheboard.forming import form_institutions
from civicgames.ontheboard.options import MARKERS, MEPS
from civicgames.ontheboard.state import Draft, PowerSplit, State


def steps(state: State, seat: int) -> tuple[Step, ...]:
    """The ways in which a seat can take its next step."""
    placed, parties, moves = state.meps[seat], state.index.parties, state.index.moves[seat]
    if len(placed) < len(parties):
        least, most = _mep_limits(placed, parties)
        return moves.allocate[parties[len(placed)]][least : most + 1]
    if state.powers[seat] is None:
        return moves.splits
    unranked = moves.rank.copy()
    for portfolio in state.priorities[seat]:
        del unranked[portfolio]
    return tuple(unranked.values())


def refuse_meps(state: State, action: AllocateMeps) -> Refusal | None:
    """The parties come in the pack's order, and all ten MEPs are placed."""
    placed, parties = state.meps[action.seat], state.index.parties
    if len(placed) == len(parties):
        return _wrong_step(state, action.seat)
    party, count = parties[len(placed)], action.count
    if not isinstance(action.party, str) or action.party != party:
        message = f"The next party to be given MEPs is {party!r}, not {quoted(action.party)}."
        return Refusal("wrong-party", message)
    least, most = _mep_limits(placed, parties)
    if type(count) is int and least <= count <= most:
        return None
    is_last = party == parties[-1]
    takes = f"the last party takes the {most} left" if is_last else f"this party takes 0 to {most}"
    return Refusal("mep-count", f"You have {MEPS} MEPs in all, so {takes}, not {quoted(count)}.")


def allocate_meps(draft: Draft, action: AllocateMeps) -> None:
    """Give the next party its MEPs."""
    draft.meps = replaced(draft.meps, action.seat, (*draft.meps[action.seat], action.count))


def refuse_split(state: State, action: SplitPower) -> Refusal | None:
    """All five markers are used, at least one on each power."""
    seat, soft, hard = action.seat, action.soft, action.hard
    if state.powers[seat] is not None or len(state.meps[seat]) < len(state.index.parties):
        return _wrong_step(state, seat)
    if type(soft) is int and type(hard) is int and soft + hard == MARKERS and min(soft, hard) > 0:
        return None
    return Refusal(
        "power-split",
        f"You split {MARKERS} markers, with at least 1 on Soft Power and 1 on Hard Power, "
        f"not {quoted(soft)} and {quoted(hard)}.",
    )


def split_power(draft: Draft, action: SplitPower) -> None:
    """Lay the markers."""
    power = PowerSplit(soft=action.soft, hard=action.hard)
    draft.powers = replaced(draft.powers, action.seat, power)


def refuse_rank(state: State, action: Rank) -> Refusal | None:
    """Each portfolio goes on the Priority List once."""
    seat, portfolio = action.seat, action.portfolio
    if state.powers[seat] is None:
        return _wrong_step(state, seat)
    if not isinstance(portfolio, str) or portfolio not in state.index.portfolios:
        return Refusal("no-such-portfolio", f"{quoted(portfolio)} is not a portfolio.")
    if portfolio in state.priorities[seat]:
        message = f"A portfolio goes on the Priority List once, and {quoted(portfolio)} is on it."
        return Refusal("repeated-portfolio", message)
    return None


def rank(draft: Draft, action: Rank) -> None:
    """Extend the Priority List. When the last one is full, the institutions are formed."""
    seat = action.seat
    listed = draft.index.moves[seat].rank[action.portfolio]  # It holds the pack's own string.
    ranked = (*draft.priorities[seat], listed.portfolio)
    draft.priorities = replaced(draft.priorities, seat, ranked)
    if len(ranked) == PORTFOLIOS:
        draft.waiting = without(draft.waiting, seat)
        draft.announce_sealed(SetupFinished(seat=seat))
        if not draft.waiting:
            form_institutions(draft)


def _mep_limits(placed: tuple[int, ...], parties: Cards) -> tuple[int, int]:
    """The least and most MEPs that the next party can get. The last takes all that are left."""
    left = MEPS - sum(placed)
    is_last = len(placed) == len(parties) - 1
    return (left, left) if is_last else (0, left)


def _wrong_step(state: State, seat: int) -> Refusal:
    due = {
        AllocateMeps: "share your MEPs among the parties",
        SplitPower: "split your markers between Soft and Hard Power",
        Rank: "put a portfolio on your Priority List",
    }
    return Refusal("wrong-step", f"Your next step is to {due[type(steps(state, seat)[0])]}.")
