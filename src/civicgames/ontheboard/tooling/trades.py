"""What votes are worth to a bot that trades them, and how it keeps its word."""

from collections.abc import Sequence
from typing import Final

from civicgames.core.toolkit.pledges import Pledge
from civicgames.core.toolkit.trading import Stake, Trading, over_rivals
from civicgames.ontheboard.actions import Action, Trash, Vote
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.state import Phase
from civicgames.ontheboard.tooling.policy import worth
from civicgames.ontheboard.view import View

_OWN_LAW: Final = 2.0
"""What a seat expects of a law that it chooses to submit, in points."""
_RESCUE: Final = 0.3
"""The chance that Soft Power carries a law that has no majority in the Parliament."""


def _stakes(view: View) -> list[Stake]:
    """The laws on the Agenda that the Council would vote on, and each seat's next one."""
    seats = range(view.players)

    def stake(card: str | None, proposer: int, gains: Sequence[float]) -> Stake:
        return Stake(card=card, proposer=proposer, worth=over_rivals(gains, view.scores))

    found = [
        stake(it.law, it.commissioner, [gain * _chance(view, it) for gain in worth(view, it.law)])
        for it in view.agenda
        if it.commissioner is not None and not it.council_supports
    ]
    if view.commission and view.draw_pile:
        found += [stake(None, own, [_OWN_LAW * (it == own) for it in seats]) for own in seats]
    return found


def _chance(view: View, proposal: Proposal) -> float:
    """The chance that a law gets as far as the Council."""
    is_there = view.phase is Phase.COUNCIL and view.debate and view.debate.law == proposal.law
    return 1 if is_there or (proposal.parliament and proposal.parliament.passed) else _RESCUE


def _can_keep(view: View, pledges: Sequence[Pledge]) -> bool:
    """A commissioner may be left with no move but to trash a law that a red box has locked."""
    locked = {(it.commissioner, it.law) for it in view.agenda if it.submitter is None}
    return not any(it.choice == "yes" and (it.seat, it.card) in locked for it in pledges)


def _honouring(view: View, actions: Sequence[Action], pledges: Sequence[Pledge]) -> list[Action]:
    def breaks(action: Action, pledge: Pledge) -> bool:
        match action:
            case Vote() if view.debate:
                return pledge.card == view.debate.law and pledge.choice != action.choice.value
            case Trash():
                return pledge.card == action.law and pledge.choice == "yes"
        return False

    return [action for action in actions if not any(breaks(action, it) for it in pledges)]


TRADES = Trading(stakes=_stakes, can_keep=_can_keep, honouring=_honouring)
