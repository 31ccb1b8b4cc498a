"""What a pledge means: the vote on passing a card. Its proposer is its owner."""

from civicgames.core.base.errors import Refusal
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.toolkit.pledges import (
    Pledge,
    Pledging,
    PromiseStatus,
    already_decided,
    already_voted,
    is_about,
    judged_by,
)
from civicgames.keepit.actions import Action, UsePower, Vote
from civicgames.keepit.business import Question, Window
from civicgames.keepit.events import (
    CardDiscarded,
    CardPresented,
    Declined,
    Fate,
    PowerUsed,
    VoteCounted,
)
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.view import View


def _debated(view: View) -> tuple[str, ...]:
    return (view.bill.card,) if view.bill else ()


def _card_from(view: View, seat: int) -> str | None:
    return view.bill.card if view.bill and view.bill.owner == seat else None


def _why_not(pledge: Pledge, minutes: Minutes) -> Refusal | None:
    view: View = minutes.view
    decided = [law.card for law in view.laws] + list(view.discards)
    if view.enactment:
        decided.append(view.enactment.card)
    if view.claim and view.claim.power is Power.DECREE and view.claim.card:
        decided.append(view.claim.card)
    if pledge.card in decided:
        return already_decided(pledge.card)
    if view.bill and is_about(pledge, view.bill.card, [view.bill.owner]):
        is_blocked = view.claim is not None and view.claim.power is Power.BLOCK
        if is_blocked or _awaits_veto(view):
            return already_decided(view.bill.card)
        is_voting = view.motion is not None and view.motion.question is Question.CARD
        if is_voting and pledge.seat in view.committed:
            return already_voted(pledge.seat, view.bill.card)
    return None


def _awaits_veto(view: View) -> bool:
    """Whether the presented card has won its vote, so that only a veto is left to settle."""
    return (
        view.window is Window.AFTER_VOTE
        or (view.claim is not None and view.claim.power is Power.VETO)
        or (view.motion is not None and view.motion.question is Question.OVERRIDE)
    )


def _settle(pledge: Pledge, minutes: Minutes) -> PromiseStatus:
    """A vote settles it once the veto's window has closed. A decree is nobody's next card."""
    for event in minutes.events:
        match event:
            case PowerUsed(power=Power.DECREE) if event.card == pledge.card:
                return PromiseStatus.VOID
            case CardDiscarded(fate=Fate.LAPSED) if _is_about(pledge, event.card, minutes):
                return PromiseStatus.VOID
            case PowerUsed(power=Power.BLOCK) if _is_about(pledge, _presented(minutes), minutes):
                return PromiseStatus.BROKEN if _betrays(pledge, event) else PromiseStatus.VOID
    if not _closes_the_vote(minutes):
        return PromiseStatus.OPEN
    card = _presented(minutes)
    count = _count(minutes, card)
    if count is None or not _is_about(pledge, card, minutes):
        return PromiseStatus.OPEN
    if any(_is_veto(event) and _betrays(pledge, event) for event in minutes.events):
        return PromiseStatus.BROKEN
    if not count.motion.weights[pledge.seat]:
        return PromiseStatus.VOID
    choice = count.votes and count.votes[pledge.seat]
    return judged_by(pledge, choice) if choice else PromiseStatus.UNKNOWN


def _closes_the_vote(minutes: Minutes) -> bool:
    """Whether the last move was a veto, or left no more chance of one."""
    for event in minutes.events:
        match event:
            case PowerUsed(power=Power.VETO):
                return True
            case VoteCounted() if event.motion.question is Question.CARD:
                return minutes.view.window is not Window.AFTER_VOTE
            case Declined(window=Window.AFTER_VOTE):
                return minutes.view.window is not Window.AFTER_VOTE
    return False


def _presented(minutes: Minutes) -> str:
    return next(minutes.latest(CardPresented)).card


def _count(minutes: Minutes, card: str) -> VoteCounted | None:
    """The vote on passing the card that was presented last, if it has been counted."""
    on_cards = (it for it in minutes.latest(VoteCounted) if it.motion.question is Question.CARD)
    last = next(on_cards, None)
    return last if last and last.motion.card == card else None


def _is_about(pledge: Pledge, card: str, minutes: Minutes) -> bool:
    owner = next(it.owner for it in minutes.latest(CardPresented) if it.card == card)
    return is_about(pledge, card, [owner])


def _is_veto(event: object) -> bool:
    return isinstance(event, PowerUsed) and event.power is Power.VETO


def _betrays(pledge: Pledge, stopped: PowerUsed) -> bool:
    """Whether the seat stopped a card that it had pledged to vote for."""
    return stopped.seat == pledge.seat and pledge.choice == "yes"


def _is_vote(action: Action) -> bool:
    """A veto or a block can break a pledge too."""
    stops_a_card = isinstance(action, UsePower) and action.power in (Power.VETO, Power.BLOCK)
    return stops_a_card or isinstance(action, Vote)


PLEDGES = Pledging(
    cards="laws",
    debated=_debated,
    why_not=_why_not,
    settle=_settle,
    card_from=_card_from,
    is_vote=_is_vote,
)
