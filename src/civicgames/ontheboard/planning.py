"""One player's secret choices, a step at a time: MEPs, then powers, then the Priority List.

Nobody else sees anything until the last step.
"""

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, card_text
from civicgames.core.base.text import quoted
from civicgames.core.base.values import replaced
from civicgames.core.decks import Cards, without
from civicgames.ontheboard.actions import AllocateMeps, Rank, SplitPower, Step
from civicgames.ontheboard.cards import PORTFOLIOS, Pack
from civicgames.ontheboard.events import SetupFinished
from civicgames.ontheboard.forming import form_institutions
from civicgames.ontheboard.options import MARKERS, MEPS
from civicgames.ontheboard.state import Draft, PowerSplit, State

say = Phrasebook("ontheboard")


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
        name = card_text(Pack.GAME, state.setup.pack.party(party).name)
        message = say("First give MEPs to the {party}.", party=name)
        return Refusal("wrong-party", message, card=party)
    least, most = _mep_limits(placed, parties)
    if type(count) is int and least <= count <= most:
        return None
    if party == parties[-1]:
        message = say(
            "All your MEPs need a party, so the last party takes the {left} left.", left=most
        )
    else:
        message = say("You can give this party 0 to {left} MEPs.", left=most)
    return Refusal("mep-count", message, card=party)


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
    message = say("Split all 5 markers, with at least 1 on Soft Power and 1 on Hard Power.")
    return Refusal("power-split", message)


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
        return Refusal(
            "no-such-portfolio", say("{given} is not a portfolio.", given=quoted(portfolio))
        )
    if portfolio in state.priorities[seat]:
        name = card_text(Pack.GAME, state.setup.pack.portfolio(portfolio).name)
        message = say("{portfolio} is on your Priority List already.", portfolio=name)
        return Refusal("repeated-portfolio", message, card=portfolio)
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
        AllocateMeps: say("Your next step is to share your MEPs among the parties."),
        SplitPower: say("Your next step is to split your markers between Soft and Hard Power."),
        Rank: say("Your next step is to put a portfolio on your Priority List."),
    }
    return Refusal("wrong-step", due[type(steps(state, seat)[0])])
