"""Windows, in which the players are asked one by one, clockwise from the President."""

from collections.abc import Callable, Sequence

from civicgames.core.turns import clockwise
from civicgames.keepit.actions import Action, Pass
from civicgames.keepit.business import Window
from civicgames.keepit.play import make
from civicgames.keepit.state import Draft, Phase, Position

_FOR_THE_OTHERS = (Window.TERM_START, Window.MID_TERM)


def offer_powers(draft: Draft, window: Window) -> None:
    """Open a window for powers, if a law grants any."""
    if draft.constitution.powers:
        _open(draft, window)


def hear_accusations(draft: Draft, window: Window) -> None:
    """Open a window for accusations, if a table law is faceup."""
    if draft.constitution.table_laws:
        _open(draft, window)


def _open(draft: Draft, window: Window) -> None:
    """Begin to go round. A President who is about to have the floor is not asked."""
    seats = clockwise(draft.president, draft.setup.players)
    draft.window, draft.unasked = window, seats[1:] if window in _FOR_THE_OTHERS else seats
    draft.then("next-in-window")


def ask_next(
    draft: Draft, phase: Phase, choices: Callable[[Position, int], Sequence[Action]]
) -> None:
    """Ask the next player who has any `choices`, as the laws now stand, or close the window."""
    while draft.unasked:
        seat, draft.unasked = draft.unasked[0], draft.unasked[1:]
        if moves := choices(draft, seat):
            draft.ask(phase, seat, (*moves, draft.stock.decline[seat]))
            draft.then("next-in-window")
            return
    draft.window = None


def decline(draft: Draft, action: Pass) -> None:
    """Let the window go by."""
    assert draft.window is not None
    draft.tell(make.Declined(seat=action.seat, window=draft.window))
