"""What votes are worth to a bot that trades them, and how it keeps its word."""

from collections.abc import Sequence
from typing import Final

from civicgames.core.toolkit.odds import WIN
from civicgames.core.toolkit.pledges import Pledge
from civicgames.core.toolkit.trading import Stake, Trading, over_rivals
from civicgames.keepit.actions import Action, UsePower, Vote
from civicgames.keepit.business import Bill, Question
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.tooling.electorate import weights_on
from civicgames.keepit.tooling.judgement.impact import best_hope, of_passing, share_of_win, spoils
from civicgames.keepit.tooling.judgement.stances import failed_since_last_law
from civicgames.keepit.view import View

_GOODWILL: Final = 0.9
"""How much of an average rival's point is made up for by being seen to help."""
_ROUNDS: Final = 2
"""For so many rounds of failed cards, it pays to join a partner against a final law."""
_LAW: Final = 3
"""How much more a law counts than a point, since most votes that are bought would come anyway."""


def _stakes(view: View) -> list[Stake]:
    """Every card is a point for its owner. A presented card has its law's worth too."""
    stakes = [_presented(view, view.bill)] if view.bill else []
    if view.law_limit is None or view.laws_passed + 1 + len(stakes) < view.law_limit:
        stakes += [_still_to_come(view, seat) for seat in range(view.players)]
    return stakes


def _presented(view: View, bill: Bill) -> Stake:
    impact, worth = of_passing(view, bill.card, bill.owner), _point(view, bill.owner)
    is_patient = impact.ends and len(failed_since_last_law(view)) < _ROUNDS * view.players
    for seat in range(view.players):
        if not impact.ends:
            worth[seat] += _LAW * impact.worth(seat)
        elif spoils(impact, view, seat) and is_patient:
            worth[seat] = WIN * (share_of_win(impact.scores, seat) - best_hope(view, seat))
        else:
            worth[seat] = WIN * share_of_win(impact.scores, seat)
    motion = view.motion
    is_called = motion and motion.question is Question.CARD
    weights = motion.weights if motion and is_called else weights_on(view, bill, view.president)
    return Stake(card=bill.card, proposer=bill.owner, worth=worth, voteless=_voteless(weights))


def _still_to_come(view: View, owner: int) -> Stake:
    president = view.president if view.rules.variant else owner
    weights = weights_on(view, Bill(card="", owner=owner), president)
    return Stake(card=None, proposer=owner, worth=_point(view, owner), voteless=_voteless(weights))


def _point(view: View, owner: int) -> list[float]:
    gains, goodwill = [it == owner for it in range(view.players)], _GOODWILL / (view.players - 1)
    return [net + goodwill for net in over_rivals(gains, view.scores)]


def _voteless(weights: Sequence[int]) -> list[int]:
    return [seat for seat, weight in enumerate(weights) if not weight]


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


TRADES = Trading(stakes=_stakes, honouring=_honouring)
