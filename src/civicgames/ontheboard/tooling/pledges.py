"""What a pledge means: a vote in the Council. A proposer's card is the next that it submits."""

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
from civicgames.ontheboard.actions import Action, Trash, Vote
from civicgames.ontheboard.events import (
    CouncilSupported,
    CouncilVoted,
    LawDefeated,
    LawSubmitted,
    LawTrashed,
    Stage,
)
from civicgames.ontheboard.view import View


def _debated(view: View) -> tuple[str, ...]:
    return (view.debate.law,) if view.debate else ()


def _card_from(view: View, seat: int) -> str | None:
    return view.debate.law if view.debate and view.debate.proposer == seat else None


def _why_not(pledge: Pledge, minutes: Minutes) -> Refusal | None:
    view: View = minutes.view
    if pledge.card is not None and pledge.card in view.acquis + view.defeated:
        return already_decided(pledge.card)
    debate = view.debate
    if debate and is_about(pledge, debate.law, [debate.proposer]) and pledge.seat in view.committed:
        return already_voted(pledge.seat, debate.law)
    return None


def _settle(pledge: Pledge, minutes: Minutes) -> PromiseStatus:
    """Trashing a law oneself is a no. One that never reaches the Council's vote voids a pledge."""
    for event in minutes.events:
        match event:
            case LawTrashed() if event.law == pledge.card:
                return judged_by(pledge, "no") if event.seat == pledge.seat else PromiseStatus.VOID
            case CouncilVoted() if _is_about_submitted(pledge, minutes):
                return judged_by(pledge, event.votes[pledge.seat])
            case CouncilSupported() | LawDefeated(stage=Stage.PARLIAMENT):
                if _is_about_submitted(pledge, minutes):
                    return PromiseStatus.VOID
    return PromiseStatus.OPEN


def _is_about_submitted(pledge: Pledge, minutes: Minutes) -> bool:
    submitted = next(minutes.latest(LawSubmitted))
    return is_about(pledge, submitted.law, [submitted.seat])


def _is_vote(action: Action) -> bool:
    return isinstance(action, Vote | Trash)


PLEDGES = Pledging(
    cards="laws",
    debated=_debated,
    why_not=_why_not,
    settle=_settle,
    card_from=_card_from,
    is_vote=_is_vote,
)
