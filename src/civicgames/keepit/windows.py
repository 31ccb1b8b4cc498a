"""Windows, in which the players are asked one by one, clockwise from the President."""

from collections.abc import Callable, Sequence

from civicgames.core.reuse import made, news
from civicgames.core.turns import clockwise
from civicgames.keepit import steps
from civicgames.keepit.actions import Action, Pass
from civicgames.keepit.business import Window
from civicgames.keepit.events import Declined
from civicgames.keepit.state import Phase, Position

_TERM_START = Window.TERM_START
_WINDOW = Phase.WINDOW
_declined = news(Declined)


def open_window(game: Position, window: Window) -> None:
    """Begin to go round. Presidents have all their term to act in, so its start skips them."""
    seats = clockwise(game.president, game.table.players)
    game.window, game.unasked = window, seats[1:] if window is _TERM_START else seats
    game.then(steps.NEXT_IN_WINDOW)


def ask_next(game: Position, choices: Callable[[Position, int], Sequence[Action]]) -> None:
    """Ask the next player who has any `choices`, as the laws now stand, or close the window."""
    while game.unasked:
        seat, game.unasked = game.unasked[0], game.unasked[1:]
        if moves := choices(game, seat):
            game.ask(_WINDOW, seat, (*moves, made(Pass, seat)), steps.NEXT_IN_WINDOW)
            return
    game.window = None


def decline(game: Position, action: Pass) -> None:
    """Let the window go by."""
    assert game.window is not None
    game.events += _declined(action.seat, game.window)
