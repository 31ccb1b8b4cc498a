"""A sensible way to play, for the bots, and the safe move for a player who has timed out."""

from collections.abc import Sequence
from random import Random
from typing import Final

from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.chance import pick
from civicgames.core.toolkit.policies import check_recall
from civicgames.core.votes import MAJORITY, Choice, Threshold
from civicgames.keepit import actions as moves
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Question
from civicgames.keepit.cards import Pack
from civicgames.keepit.events import CardPresented
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.state import Phase
from civicgames.keepit.view import View

RECALL_PHASES: Final = (Phase.VOTE,)
"""The phases in which the heuristic reads recall."""


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Present a card every term, vote for those who vote for others, and check the leader."""
    check_recall(view, RECALL_PHASES)
    if view.phase is Phase.VOTE:
        choice = _choice(view, actions[0].seat, rng)
        return max(actions, key=lambda action: getattr(action, "choice", None) is choice)
    if view.phase is Phase.ACCUSATIONS:
        return _accusation(view, actions, rng)
    return max(actions, key=lambda action: _merit(view, action) + rng.random() / 2)


def _accusation(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Bots see no conduct, so they only now and then accuse a leader."""
    seat, best = actions[0].seat, max(view.scores)
    if view.scores[seat] < best and rng.random() < 0.04:
        charges = [
            a for a in actions if isinstance(a, moves.Accuse) and view.scores[a.accused] == best
        ]
        return pick(charges or actions, rng)
    return actions[-1]


def _choice(view: View, seat: int, rng: Random) -> Choice:
    motion = view.motion
    assert motion is not None
    if seat in (motion.mover, motion.accused):
        return Choice.YES if seat == motion.mover else Choice.NO
    if motion.accused is not None:
        chance = 0.8 if _lead(view, motion.accused, seat) > 0 else 0.3
    elif view.bill and motion.question in (Question.CARD, Question.OVERRIDE):
        chance = _goodwill(view, view.bill.owner, seat)
    else:
        chance = 0.8
    if rng.random() < chance:
        return Choice.YES
    lukewarm = motion.abstaining and chance > 0.5 and rng.random() < 0.3
    return Choice.ABSTAIN if lukewarm else Choice.NO


def _goodwill(view: View, owner: int, seat: int) -> float:
    """The chance of supporting a card. It is less if its owner supports nobody, or few cards pass.

    What the law would do in play is not counted.
    """
    if owner == seat:
        return 1.0
    lead = _lead(view, owner, seat)
    if withholds_support(view, owner):
        return 0.3 if lead < 0 else 0.05
    passes_few = len(view.discards) > 2 * view.laws_passed + 1
    if lead >= 0 and passes_few and view.constitution.threshold == MAJORITY:
        return 0.4 if lead == 0 else 0.2
    return usual_goodwill(lead)


def usual_goodwill(lead: int) -> float:
    """The usual chance of supporting the card of a rival who is so many points ahead of us."""
    return 0.98 if lead < 0 else 0.92 if lead == 0 else 0.55


def withholds_support(view: View, seat: int) -> bool:
    """Whether we recall that a seat withheld its yes from rivals' cards the last two times."""
    assert view.recall is not None
    asked, choice = 0, None
    for memory in reversed(view.recall.memories):
        if type(memory) is moves.Vote and memory.seat == seat:
            choice = memory.choice  # Of a seat's votes after a card, the first is on that card.
        elif type(memory) is CardPresented:
            if choice and memory.owner != seat:
                asked += 1
                if choice is Choice.YES or asked == 2:
                    return choice is not Choice.YES
            choice = None
    return asked > 0


def _lead(view: View, rival: int, seat: int) -> int:
    return view.scores[rival] - view.scores[seat]


def _merit(view: View, action: Action) -> float:
    """Passing and ending the term are worth 0; chance adds up to a half."""
    seat = action.seat
    match action:
        case moves.Present(card=card):
            owner = view.handed_in.index(card) if view.rules.variant else seat
            return 3 - _obstructs(view, card) - 0.4 * _lead(view, owner, seat)
        case moves.Flip(card=card):
            law = next(law for law in view.laws if law.card == card)
            if not view.constitution.facedown_scores and not _obstructs(view, card):
                return 1.5 if law.faceup != (law.owner == seat) else -1
            return 4 if law.faceup and _obstructs(view, card) else -1
        case moves.Redraw():
            wanted = not view.hand and view.draw_pile > view.constitution.redraw
            return 2 if wanted or (not view.hand and view.scores[seat] == max(view.scores)) else -1
        case moves.UsePower():
            return _power_merit(view, action)
        case moves.Bar(voter=voter):
            return 1 if voter != seat and _lead(view, voter, seat) <= 0 else -1
        case moves.NameSuccessor(successor=other):
            return -view.scores[other] - 9 * (other in view.ineligible)
        case moves.Elect(candidate=int(other)):
            due = (view.president + 1) % view.players
            return 9 * (other not in view.ineligible) - view.scores[other] + 0.6 * (other == due)
        case moves.Elect():
            return -99
        case _:
            return 0


def _power_merit(view: View, action: moves.UsePower) -> float:
    seat, best = action.seat, max(view.scores)
    if action.power is Power.DECREE:
        return 5 - _obstructs(view, action.card or "")
    if action.power is Power.VOTE_TWICE:
        return 1 if view.bill and view.bill.owner == seat and len(view.hand) > 1 else -1
    if action.card:
        rival = next(law.owner for law in view.laws if law.card == action.card)
    else:
        rival = view.bill.owner if view.bill else view.president
    if action.power is Power.SEIZE:
        return 5 + view.scores[rival] / 2
    threatens = view.scores[rival] == best and _lead(view, rival, seat) > (action.card is None)
    return 1 if threatens else -1


def _obstructs(view: View, card: str) -> bool:
    """Whether a law makes cards harder to pass."""
    return card in _obstructing(view.pack, view.players)


@cached_per_owner
def _obstructing(pack: Pack, voters: int) -> frozenset[str]:
    """The laws under which a card needs more of so many votes than a majority."""
    thresholds = {law.id: law.settings[0].get("threshold") for law in pack.laws}
    return frozenset(
        card
        for card, needs in thresholds.items()
        if isinstance(needs, Threshold) and needs.needed(voters) > MAJORITY.needed(voters)
    )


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
