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
from civicgames.keepit.state import Position
from civicgames.keepit.steps import Step


def advance(game: Position) -> None:
    """Work down the agenda until somebody must move or the game is over."""
    while not game.waiting and game.agenda:
        step, game.agenda = game.agenda
        _STEPS[step](game)


def _count(game: Position) -> None:
    motion, carried = voting.count(game)
    _RESULTS[motion.question](game, motion, carried)


_OPEN, _HIDDEN = True, False

MOVES: Final[dict[type, tuple[Callable[[Position, Any], None], bool]]] = {
    actions.Present: (term.present, _OPEN),
    actions.Flip: (term.flip, _OPEN),
    actions.Redraw: (term.redraw, _OPEN),
    actions.EndTerm: (term.give_up, _OPEN),
    actions.Offer: (lawmaking.offer, _OPEN),
    actions.Accuse: (justice.accuse, _OPEN),
    actions.Pass: (windows.decline, _OPEN),
    actions.UsePower: (powers.use, _OPEN),
    actions.Bar: (lawmaking.bar, _OPEN),
    actions.CallVote: (lawmaking.stop_barring, _OPEN),
    actions.NameSuccessor: (succession.name_successor, _OPEN),
    actions.Vote: (voting.vote, _HIDDEN),
    actions.Elect: (succession.cast_ballot, _HIDDEN),
    actions.HandIn: (variant.hand_in, _HIDDEN),
    actions.PlayPoint: (variant.play_point, _HIDDEN),
    actions.Discard: (powers.pay, _HIDDEN),
}
"""The rule for each kind of move, and whether everyone sees the move as it is made."""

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
