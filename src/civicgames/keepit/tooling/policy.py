"""A sensible way to play, for the bots, and the safe move for a player who has timed out."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import Any, Final

from civicgames.core.base.chance import pick
from civicgames.core.toolkit.policies import check_recall
from civicgames.core.votes import Choice
from civicgames.keepit import actions as moves
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Bill
from civicgames.keepit.laws.clause_values import Holder, Power
from civicgames.keepit.laws.statutes import find
from civicgames.keepit.state import Phase
from civicgames.keepit.tooling.judgement import impact as impacts
from civicgames.keepit.tooling.judgement.favours import one_sided
from civicgames.keepit.tooling.judgement.impact import Impact
from civicgames.keepit.tooling.judgement.stances import MATTERS, stance
from civicgames.keepit.view import View

RECALL_PHASES: Final = (Phase.VOTE,)
"""The phases in which the heuristic reads recall."""

_WIN: Final = 20
"""The merit of a move that wins the game. Passing and ending the term have 0."""
_NEVER: Final = -_WIN
_WHIM: Final = 0.1
"""Chance adds up to this much to a move's merit."""
_AGAINST_THE_ODDS: Final = 0.4
"""The chance given to a card that harms so many voters that it should fail."""
_IN_OFFICE: Final = (Holder.PRESIDENT, Holder.ANYONE)


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Judge each law by what it would do to the seat, and vote for those who vote for others."""
    return _BY_PHASE.get(view.phase, _by_merit)(view, actions, rng)


def _by_merit(view: View, actions: Sequence[Action], rng: Random) -> Action:
    best, most = actions[0], -inf
    for action in actions:
        judge = _MERITS.get(type(action))
        merit = (judge(view, action) if judge else 0) + _WHIM * rng.random()
        if merit > most:
            best, most = action, merit
    return best


def _vote(view: View, actions: Sequence[Action], rng: Random) -> Action:
    if view.recall is None:
        check_recall(view, RECALL_PHASES)
    choice = "yes" if rng.random() < stance(view, actions[0].seat).chance else "no"
    for action in actions:
        if type(action) is moves.Vote and action.choice == choice:
            return action
    return actions[0]


def _accusation(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Bots see no conduct, so they only now and then accuse a leader."""
    if rng.random() < 0.04 and view.scores[actions[0].seat] < (best := max(view.scores)):
        charges = [
            a for a in actions if isinstance(a, moves.Accuse) and view.scores[a.accused] == best
        ]
        return pick(charges or actions, rng)
    return actions[-1]


def _value(impact: Impact, view: View, seat: int) -> float:
    """What a law is worth to a seat, counting the end of the game if it brings that."""
    if not impact.ends:
        return impact.worth(seat)
    if impacts.spoils(impact, view, seat):
        return _NEVER
    return _WIN * impacts.share_of_win(impact.scores, seat)


def _present(view: View, action: moves.Present) -> float:
    """A card is a point and its law's worth, if it passes."""
    seat, card = action.seat, action.card
    owner = view.handed_in.index(card) if view.rules.variant else seat
    impact = impacts.of_passing(view, card, owner)
    value = _value(impact, view, seat) - 0.4 * (view.scores[owner] - view.scores[seat])
    if value >= MATTERS and impact.consequences and _is_resisted(impact, view):
        return 2 + (1 + value) * _AGAINST_THE_ODDS
    return 3 + value


def _is_resisted(impact: Impact, view: View) -> bool:
    rules, seats = view.constitution, range(view.players)
    willing = sum([impact.worth(it) > -MATTERS for it in seats if it != view.president])
    needed = rules.threshold.needed(view.players + rules.president_weight - 1)
    return willing + rules.president_weight < needed and not rules.president_picks_voters


def _flip(view: View, action: moves.Flip) -> float:
    """A flip that matters comes before presenting, unless it would leave no action for that."""
    if view.constitution.facedown_scores and action.card not in one_sided(view.pack, view.players):
        return -1
    value = _value(impacts.of_flipping(view, find(action.card, view.laws)), view, action.seat)
    if value < MATTERS:
        return -1
    has_spare = view.constitution.actions - len(view.actions_taken) > 1
    return value + (5 if has_spare and (view.hand or view.rules.variant) else 1)


def _redraw(view: View, action: moves.Redraw) -> float:
    """It redraws for want of a card to present or to pay with. The last card ends the game."""
    rules, held = view.constitution, len(view.hand)
    if view.draw_pile <= rules.redraw:
        return 2 if not held and impacts.share_of_win(view.scores, action.seat) else -1
    if not held:
        return 2.2
    for grant, extra in ((rules.decree, 1), (rules.seize, 0)):
        if grant and grant.holder in _IN_OFFICE and held < grant.cost + extra <= rules.redraw:
            return 2.2
    return -1


def _use_power(view: View, action: moves.UsePower) -> float:
    seat, power, scores = action.seat, action.power, view.scores
    if power is Power.DECREE:
        return 8 + _value(impacts.of_passing(view, action.card or "", seat), view, seat)
    if power is Power.VOTE_TWICE:
        return 1 if view.bill and view.bill.owner == seat and len(view.hand) > 1 else -1
    if action.card:
        law = find(action.card, view.laws)
        if power is Power.SEIZE:
            return 8 + scores[law.owner] / 2 + (law.faceup or view.constitution.facedown_scores)
        value = _value(impacts.of_flipping(view, law), view, seat) if law.faceup else 0
        return value + (1 if scores[law.owner] == max(scores) and law.owner != seat else -2)
    rival = view.bill.owner if view.bill else view.president
    if rival == seat:
        return -1
    if view.bill and _would_stop(view, view.bill, seat):
        return 1
    return 1 if scores[rival] == max(scores) > scores[seat] + 1 else -1


def _would_stop(view: View, bill: Bill, seat: int) -> bool:
    """It stops a card that harms it, and one that spoils its game unless play has dragged on."""
    impact = impacts.of_passing(view, bill.card, bill.owner)
    if not impact.ends:
        return impact.worth(seat) <= -MATTERS
    return impacts.spoils(impact, view, seat) and len(view.discards) < 2 * view.players


def _offer(view: View, action: moves.Offer) -> float:
    new = view.enactment
    assert new is not None
    impact = impacts.of_passing(view, new.card, new.owner, action.reading)
    return _value(impact, view, action.seat)


def _hand_in(view: View, action: moves.HandIn) -> float:
    return impacts.of_passing(view, action.card, action.seat).worth(action.seat)


def _bar(view: View, action: moves.Bar) -> float:
    """It bars those who would vote against its card if it were harmless, or whom it harms."""
    seat, voter, bill = action.seat, action.voter, view.bill
    assert bill is not None
    if voter == seat or len(bill.barred) + 2 >= view.players + view.constitution.president_votes:
        return -1
    impact = impacts.of_passing(view, bill.card, bill.owner)
    is_opposed = impact.worth(voter) <= -MATTERS or view.scores[voter] < view.scores[bill.owner]
    return 1 if is_opposed or impact.ends else -1


def _name(view: View, action: moves.NameSuccessor) -> float:
    return -view.scores[action.successor] - 9 * (action.successor in view.ineligible)


def _elect(view: View, action: moves.Elect) -> float:
    other = action.candidate
    if other is None:
        return -99
    is_due = other == impacts.next_in_turn(view)
    return 9 * (other not in view.ineligible) - view.scores[other] + 0.6 * is_due


_BY_PHASE: Final = {Phase.VOTE: _vote, Phase.ACCUSATIONS: _accusation}
_MERITS: Final[dict[type, Callable[[View, Any], float]]] = {
    moves.Present: _present,
    moves.Flip: _flip,
    moves.Redraw: _redraw,
    moves.UsePower: _use_power,
    moves.Offer: _offer,
    moves.HandIn: _hand_in,
    moves.Bar: _bar,
    moves.NameSuccessor: _name,
    moves.Elect: _elect,
}


def default_action(view: View, actions: Sequence[Action]) -> Action:
    """Pass, end the term, bar nobody or abstain; failing those vote no, or make the first move."""
    seat = actions[0].seat
    mild: tuple[Action, ...] = (
        moves.Pass(seat),
        moves.EndTerm(seat),
        moves.CallVote(seat),
        moves.Vote(seat, Choice.ABSTAIN),
        moves.Vote(seat, Choice.NO),
        moves.Elect(seat, None),
        moves.NameSuccessor(seat, (seat + 1) % view.players),
    )
    return next((action for action in mild if action in actions), actions[0])
