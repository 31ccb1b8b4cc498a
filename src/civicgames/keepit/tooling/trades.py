"""What votes are worth to a bot that trades them, and how it keeps its word."""

from collections.abc import Sequence
from typing import Final

from civicgames.core.toolkit.pledges import Pledge
from civicgames.core.toolkit.trading import Stake, Trading, over_rivals
from civicgames.keepit.actions import Action, UsePower, Vote
from civicgames.keepit.business import Question
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.view import View

_GOODWILL: Final = 0.9
"""How much of an average rival's point is made up for by being seen to help."""


def _stakes(view: View) -> list[Stake]:
    """Every card is a point for its owner. What its law would do is not counted."""
    seats = range(view.players)
    cards: list[tuple[str | None, int]] = [(view.bill.card, view.bill.owner)] if view.bill else []
    if view.law_limit is None or view.laws_passed + 1 < view.law_limit:
        cards += [(None, seat) for seat in seats]
    goodwill = _GOODWILL / (view.players - 1)

    def worth(owner: int) -> list[float]:
        return [net + goodwill for net in over_rivals([it == owner for it in seats], view.scores)]

    return [Stake(card=card, proposer=owner, worth=worth(owner)) for card, owner in cards]


def _can_keep(view: View, pledges: Sequence[Pledge]) -> bool:
    """A seat with no vote on the presented card has nothing to give."""
    motion = view.motion
    if motion is None or motion.question is not Question.CARD:
        return True
    return all(motion.weights[it.seat] for it in pledges if it.card == motion.card)


def _honouring(view: View, actions: Sequence[Action], pledges: Sequence[Pledge]) -> list[Action]:
    pledged = {it.choice for it in pledges if view.bill and it.card == view.bill.card}

    def breaks(action: Action) -> bool:
        match action:
            case Vote() if view.motion and view.motion.question is Question.CARD:
                return bool(pledged - {action.choice.value})
            case UsePower(power=Power.BLOCK | Power.VETO):
                return "yes" in pledged
        return False

    return [action for action in actions if not breaks(action)]


TRADES = Trading(stakes=_stakes, can_keep=_can_keep, honouring=_honouring)
