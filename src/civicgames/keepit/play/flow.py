"""The function behind each move and each step. `agenda.py` has the order of the steps."""

from collections.abc import Callable
from typing import Any, Final

from civicgames.keepit import actions, scoring
from civicgames.keepit.agenda import Step
from civicgames.keepit.business import FOR_ACCUSING, Motion, Question
from civicgames.keepit.play import (
    justice,
    lawmaking,
    powers,
    succession,
    term,
    variant,
    voting,
    windows,
)
from civicgames.keepit.state import NextState


def advance(state: NextState) -> None:
    """Take the steps of the agenda in order, until somebody must move or the game is over."""
    while not state.waiting and state.agenda:
        step, state.agenda = state.agenda[0], state.agenda[1:]
        _STEPS[step](state)


def _count_votes(state: NextState) -> None:
    motion, carried = voting.count(state)
    _RESULTS[motion.question](state, motion, carried)


def _ask_next_player(state: NextState) -> None:
    if state.window in FOR_ACCUSING:
        justice.ask_next(state)
    else:
        powers.ask_next(state)


OPEN_MOVES: Final[dict[type, Callable[[NextState, Any], None]]] = {
    actions.Present: term.present,
    actions.Flip: term.flip,
    actions.Redraw: term.redraw,
    actions.EndTerm: term.finish,
    actions.Offer: lawmaking.offer,
    actions.Bar: lawmaking.bar,
    actions.CallVote: lawmaking.stop_barring,
    actions.Accuse: justice.accuse,
    actions.Pass: windows.decline,
    actions.UsePower: powers.use,
    actions.NameSuccessor: succession.name_successor,
}
_HIDDEN_MOVES: Final[dict[type, Callable[[NextState, Any], None]]] = {
    actions.Vote: voting.vote,
    actions.Elect: succession.cast_ballot,
    actions.HandIn: variant.hand_in,
    actions.PlayPoint: variant.play_point,
    actions.Discard: powers.pay,
}
MOVES: Final = OPEN_MOVES | _HIDDEN_MOVES
"""The rule for each kind of move. An open move is recorded for all to recall, and the rule of a
hidden one records who saw it."""

_STEPS: Final[dict[Step, Callable[[NextState], None]]] = {
    Step.SKIP_PUNISHED_PRESIDENT: term.skip_if_punished,
    Step.REFILL_HANDS: variant.refill,
    Step.DRAW_FOR_TERM: term.draw_for_term,
    Step.HAND_IN_CARDS: variant.ask_for_cards,
    Step.POWERS_AT_START: windows.powers_at_start,
    Step.PRESIDENT_ACTS: term.ask_president,
    Step.END_TERM: term.end,
    Step.ACCUSATIONS: windows.accusations,
    Step.SUCCESSION: succession.find_successor,
    Step.ACCUSATIONS_IN_DEBATE: windows.accusations_in_debate,
    Step.PICK_VOTERS: lawmaking.pick_voters,
    Step.POWERS_BEFORE_VOTE: windows.powers_before_vote,
    Step.VOTE_ON_CARD: voting.call_on_card,
    Step.COUNT_VOTES: _count_votes,
    Step.POWERS_AFTER_VOTE: windows.powers_after_vote,
    Step.PASS_CARD: lawmaking.pass_bill,
    Step.SETTLE_READING: lawmaking.ask_for_reading,
    Step.ENACT_LAW: lawmaking.enact,
    Step.PLAY_POINT_CARD: variant.ask_for_point,
    Step.CHECK_END: scoring.check_end,
    Step.DRAW_NEW_HAND: term.draw_new_hand,
    Step.POWERS_MID_TERM: windows.powers_mid_term,
    Step.ASK_NEXT_PLAYER: _ask_next_player,
    Step.PAY_FOR_POWER: powers.ask_for_payment,
    Step.CARRY_OUT_POWER: powers.carry_out,
}

_RESULTS: Final[dict[Question, Callable[[NextState, Motion, bool], None]]] = {
    Question.CARD: lawmaking.settle_card,
    Question.OVERRIDE: lawmaking.settle_override,
    Question.READING: lawmaking.settle_reading,
    Question.FLIP: term.settle_flip,
    Question.IMPEACHMENT: powers.settle_impeachment,
    Question.ACCUSATION: justice.settle_accusation,
}
