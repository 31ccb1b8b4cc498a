"""The order of business: what each move does, and what follows by itself.

A term is an agenda of steps. A move or a step may put further steps at its head, and the game
works down it until a step has to ask somebody. Each step reads the constitution as it then stands.

    term:     begin (draws, hand-ins), window, act ..., end, accusations, succession
    present:  accusations (an option), pick the voters, window, vote, veto window, override
    flip:     vote, turn over, window (an option, as after a redraw)
    pass:     reading, contradictions, point card, check for the end
    power:    announce, pay, effect
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from civicgames.keepit import actions, scoring
from civicgames.keepit.business import FOR_ACCUSING, Motion, Question, Window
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
from civicgames.keepit.state import Draft, Step


def advance(draft: Draft) -> None:
    """Work down the agenda until somebody must move or the game is over."""
    while not draft.waiting and draft.agenda:
        step, draft.agenda = draft.agenda
        _STEPS[step](draft)


def _count(draft: Draft) -> None:
    motion, carried = voting.count(draft)
    _RESULTS[motion.question](draft, motion, carried)


def _next_in_window(draft: Draft) -> None:
    if draft.window in FOR_ACCUSING:
        justice.ask_next(draft)
    else:
        powers.ask_next(draft)


OPEN_MOVES: Final[dict[type, Callable[[Draft, Any], None]]] = {
    actions.Present: term.present,
    actions.Flip: term.flip,
    actions.Redraw: term.redraw,
    actions.EndTerm: term.do_no_more,
    actions.Offer: lawmaking.offer,
    actions.Bar: lawmaking.bar,
    actions.CallVote: lawmaking.stop_barring,
    actions.Accuse: justice.accuse,
    actions.Pass: windows.decline,
    actions.UsePower: powers.use,
    actions.NameSuccessor: succession.name_successor,
}
_HIDDEN_MOVES: Final[dict[type, Callable[[Draft, Any], None]]] = {
    actions.Vote: voting.vote,
    actions.Elect: succession.cast_ballot,
    actions.HandIn: variant.hand_in,
    actions.PlayPoint: variant.play_point,
    actions.Discard: powers.pay,
}
MOVES: Final = OPEN_MOVES | _HIDDEN_MOVES
"""The rule for each kind of move. That of a hidden move notes who sees it, and when."""

_STEPS: Final[dict[Step, Callable[[Draft], None]]] = {
    "begin-term": term.begin,
    "window-at-start": partial(windows.offer_powers, window=Window.TERM_START),
    "act": term.act,
    "window-mid-term": partial(windows.offer_powers, window=Window.MID_TERM),
    "end-term": term.end,
    "succession": succession.find_successor,
    "debate": partial(windows.hear_accusations, window=Window.DEBATE),
    "pick-voters": lawmaking.pick_voters,
    "window-before-vote": partial(windows.offer_powers, window=Window.BEFORE_VOTE),
    "vote-on-card": voting.call_on_card,
    "count": _count,
    "pass-bill": lawmaking.pass_bill,
    "enact": lawmaking.enact,
    "point": variant.ask_for_point,
    "check-end": scoring.check_end,
    "next-in-window": _next_in_window,
    "payment": powers.collect,
}

_RESULTS: Final[dict[Question, Callable[[Draft, Motion, bool], None]]] = {
    Question.CARD: lawmaking.settle_card,
    Question.OVERRIDE: lawmaking.settle_override,
    Question.READING: lawmaking.settle_reading,
    Question.FLIP: term.settle_flip,
    Question.IMPEACHMENT: powers.settle_impeachment,
    Question.ACCUSATION: justice.settle_accusation,
}
