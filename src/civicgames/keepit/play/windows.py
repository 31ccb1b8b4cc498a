"""Windows, in which the players are asked one by one, clockwise from the President."""

from collections.abc import Callable, Sequence

from civicgames.core.turns import clockwise
from civicgames.keepit import agenda, derived
from civicgames.keepit.actions import Action, Pass
from civicgames.keepit.agenda import Step
from civicgames.keepit.business import Window
from civicgames.keepit.play import make
from civicgames.keepit.state import NextState, Phase, Position


def powers_at_start(state: NextState) -> None:
    """The other players may use powers before the President acts."""
    if state.constitution.powers:
        _open(state, Window.TERM_START, ask_president=False)


def powers_mid_term(state: NextState) -> None:
    """Under `powers_any_time`, the other players may use powers after each flip and redraw."""
    if state.constitution.powers and state.setup.rules.powers_any_time:
        _open(state, Window.MID_TERM, ask_president=False)


def powers_before_vote(state: NextState) -> None:
    """Everyone may use powers before the vote on a card."""
    if state.constitution.powers:
        _open(state, Window.BEFORE_VOTE)


def powers_after_vote(state: NextState) -> None:
    """Whoever holds a veto may use it on a card that has won its vote."""
    if state.constitution.veto:
        _open(state, Window.AFTER_VOTE)


def accusations(state: NextState) -> None:
    """While a table law is faceup, everyone may accuse another player after each term."""
    if state.constitution.table_laws:
        _open(state, Window.TERM_END)


def accusations_in_debate(state: NextState) -> None:
    """Under `accuse_in_debate`, they may also do so as soon as a card is presented."""
    if state.constitution.table_laws and state.setup.rules.accuse_in_debate:
        _open(state, Window.DEBATE)


def _open(state: NextState, window: Window, *, ask_president: bool = True) -> None:
    seats = clockwise(state.president, state.setup.players)
    state.window, state.unasked = window, seats if ask_president else seats[1:]
    state.schedule(agenda.AFTER_OPENING_A_WINDOW)


def ask_next(
    state: NextState, phase: Phase, choices: Callable[[Position, int], Sequence[Action]]
) -> None:
    """Ask the next player who has any `choices`, as the laws now stand, or close the window."""
    while state.unasked:
        seat, state.unasked = state.unasked[0], state.unasked[1:]
        if moves := choices(state, seat):
            state.ask(phase, seat, (*moves, derived.move(Pass, seat)))
            state.come_back_to(Step.ASK_NEXT_PLAYER)
            return
    state.window = None


def decline(state: NextState, action: Pass) -> None:
    """The player who was asked uses no power, or accuses nobody."""
    assert state.window is not None
    state.announce(make.Declined(seat=action.seat, window=state.window))
