"""What a pledge means: yes is the party's support, and no is its opposition."""

from civicgames.core.base.errors import Refusal
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.toolkit.pledges import (
    Pledge,
    Pledging,
    PromiseStatus,
    already_decided,
    already_voted,
    cannot_vote,
    judged_by,
)
from civicgames.eupg import derived
from civicgames.eupg.placements import Placement
from civicgames.eupg.stances import Side
from civicgames.eupg.view import View


def _debated(view: View) -> tuple[str, ...]:
    return tuple(standing.amendment for standing in view.standings) if view.to_act else ()


def _card_from(view: View, seat: int) -> str | None:
    cards = (view.pack.amendment(standing.amendment) for standing in view.standings)
    return next((card.id for card in cards if card.party == view.parties[seat]), None)


def _why_not(pledge: Pledge, minutes: Minutes) -> Refusal | None:
    view: View = minutes.view
    amendments = _amendments_meant(pledge, view)
    if not amendments:
        return already_decided(pledge.card)
    if _placed(pledge, amendments[0], view):
        return already_voted(pledge.seat, amendments[0])
    if not any(_may_fit(pledge, amendment, view) for amendment in amendments):
        return cannot_vote(pledge)
    return None


def _settle(pledge: Pledge, minutes: Minutes) -> PromiseStatus:
    """It is broken once the party has no fitting opinion left, or the debate ends without one."""
    view: View = minutes.view
    if not view.standings:
        return PromiseStatus.OPEN
    amendments = _amendments_meant(pledge, view)
    if not amendments:
        return PromiseStatus.VOID
    if placed := _placed(pledge, amendments[0], view):
        return judged_by(pledge, _choice(placed))
    still_possible = view.to_act and _may_fit(pledge, amendments[0], view)
    return PromiseStatus.OPEN if still_possible else PromiseStatus.BROKEN


def _amendments_meant(pledge: Pledge, view: View) -> list[str]:
    """The amendments still in the game that the pledge may be about: at most one, once shown."""
    if view.standings:
        cards = [view.pack.amendment(standing.amendment) for standing in view.standings]
    else:
        cards = [card for card in view.pack.amendments if card.party in view.parties]
    if pledge.proposer is None:
        return [card.id for card in cards if card.id == pledge.card]
    return [card.id for card in cards if card.party == view.parties[pledge.proposer]]


def _placements(pledge: Pledge, view: View) -> list[Placement]:
    on_table = (each for it in view.standings for each in it.support + it.opposition)
    return [each for each in on_table if each.party == view.parties[pledge.seat]]


def _placed(pledge: Pledge, amendment: str, view: View) -> Placement | None:
    return next((each for each in _placements(pledge, view) if each.amendment == amendment), None)


def _may_fit(pledge: Pledge, amendment: str, view: View) -> bool:
    """Whether an opinion that the party has not been seen to spend would keep the pledge."""
    spent = {each.opinion for each in _placements(pledge, view)}
    fitting = derived.fitting(view.pack, view.parties[pledge.seat], amendment)
    return any(each.opinion not in spent and _choice(each) == pledge.choice for each in fitting)


def _choice(placement: Placement) -> str:
    return "yes" if placement.side is Side.SUPPORT else "no"


PLEDGES = Pledging(
    cards="amendments", debated=_debated, why_not=_why_not, settle=_settle, card_from=_card_from
)
