"""The order of business: what each move does, and what follows by itself.

A term is an agenda of steps. A move or a step may put further steps at its head, and the game
works down it until a step has to ask somebody. Each step reads the constitution as it then stands.

    term:     begin (draws, hand-ins), window, act ..., end, accusations, succession
    present:  pick the voters, window, vote, veto window, override
    pass:     reading, contradictions, point card, check for the end
    power:    announce, pay, effect
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from civicgames.keepit import (
    actions,
    justice,
    lawmaking,
    powers,
    scoring,
    steps,
    succession,
    term,
    variant,
    voting,
    windows,
)
from civicgames.keepit.business import Motion, Question, Window
from civicgames.keepit.state import Position, State
from civicgames.keepit.steps import Step


def advance(game: Position) -> State:
    """Work down the agenda until somebody must move or the game is over. Then freeze the draft."""
    while not game.waiting and game.agenda:
        step, game.agenda = game.agenda
        _STEPS[step](game)
    game.__class__ = State
    return game  # type: ignore[return-value]


def _count(game: Position) -> None:
    motion, carried = voting.count(game)
    _RESULTS[motion.question](game, motion, carried)


OPEN_MOVES: Final[dict[type, Callable[[Position, Any], None]]] = {
    actions.Present: term.present,
    actions.Flip: term.flip,
    actions.Redraw: term.redraw,
    actions.EndTerm: term.give_up,
    actions.Offer: lawmaking.offer,
    actions.Accuse: justice.accuse,
    actions.Pass: windows.decline,
    actions.UsePower: powers.use,
    actions.Bar: lawmaking.bar,
    actions.CallVote: lawmaking.stop_barring,
    actions.NameSuccessor: succession.name_successor,
}
"""The moves that everyone sees as they are made."""

MOVES: Final[dict[type, Callable[[Position, Any], None]]] = OPEN_MOVES | {
    actions.Vote: voting.vote,
    actions.Elect: succession.cast_ballot,
    actions.HandIn: variant.hand_in,
    actions.PlayPoint: variant.play_point,
    actions.Discard: powers.pay,
}

_STEPS: Final[dict[Step, Callable[[Position], None]]] = {
    steps.BEGIN_TERM: term.begin,
    steps.OPENING_WINDOW: partial(windows.open_window, window=Window.TERM_START),
    steps.ACT: term.act,
    steps.END_TERM: term.finish,
    steps.SUCCESSION: succession.find_successor,
    steps.NEXT_IN_WINDOW: lambda game: windows.ask_next(game, powers.usable),
    steps.NEXT_TO_ACCUSE: justice.ask_next,
    steps.PAYMENT: powers.collect,
    steps.BEFORE_VOTE: lawmaking.before_vote,
    steps.VOTE_ON_CARD: lawmaking.vote_on_card,
    steps.COUNT: _count,
    steps.PASS_BILL: lawmaking.pass_bill,
    steps.ENACT: lawmaking.enact,
    steps.POINT: variant.ask_for_point,
    steps.CHECK_END: scoring.check_end,
}

_RESULTS: Final[dict[Question, Callable[[Position, Motion, bool], None]]] = {
    Question.CARD: lawmaking.settle_card,
    Question.OVERRIDE: lawmaking.settle_override,
    Question.READING: lawmaking.settle_reading,
    Question.FLIP: term.settle_flip,
    Question.IMPEACHMENT: powers.settle_impeachment,
    Question.ACCUSATION: justice.settle_accusation,
}
