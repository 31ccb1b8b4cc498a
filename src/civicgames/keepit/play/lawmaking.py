"""How a presented card becomes law, and how the laws in play change."""

from attrs import evolve

from civicgames.keepit.actions import Bar, CallVote, Offer
from civicgames.keepit.business import Bill, Enactment, Motion, Question, Window
from civicgames.keepit.events import (
    Fate,
    LawContradicted,
    LawPassed,
    VoterBarred,
    VotersPicked,
)
from civicgames.keepit.laws.constitution import law_behind
from civicgames.keepit.laws.lawbook import Statute, Statutes, find, flipping
from civicgames.keepit.play import franchise, hands, make, voting, windows
from civicgames.keepit.scoring import check_end
from civicgames.keepit.state import Draft, Phase, Position


def the_bill(position: Position) -> Bill:
    """The presented card, at a step that has one."""
    assert position.bill is not None
    return position.bill


def consider(draft: Draft, bill: Bill) -> None:
    """Bring a card to its vote. The voters are picked after the window if that brings the law."""
    draft.bill = bill
    draft.then_in_order("pick-voters", "window-before-vote", "pick-voters", "vote-on-card")
    if draft.setup.rules.accuse_in_debate:
        draft.then("debate")


def pick_voters(draft: Draft) -> None:
    """If a law says so, the President may bar voters one by one, and then calls the vote."""
    if draft.constitution.president_picks_voters and not the_bill(draft).picked:
        seat, lost = draft.president, franchise.disenfranchised(draft, the_bill(draft))
        bars = [Bar(seat, voter) for voter in range(draft.setup.players) if voter not in lost]
        draft.ask(Phase.PICK_VOTERS, seat, (*bars, CallVote(seat)))
        draft.then("pick-voters")


def bar(draft: Draft, action: Bar) -> None:
    """Keep one player from voting on this card."""
    bill, law = the_bill(draft), law_behind(draft.constitution, "president_picks_voters")
    draft.bill = evolve(bill, barred=tuple(sorted((*bill.barred, action.voter))))
    draft.tell(VoterBarred(seat=action.seat, voter=action.voter, law=law))


def stop_barring(draft: Draft, action: CallVote) -> None:
    """Let the rest vote."""
    draft.bill = evolve(the_bill(draft), picked=True)
    draft.tell(VotersPicked(seat=action.seat))


def settle_card(draft: Draft, motion: Motion, carried: bool) -> None:
    """A card that wins its vote passes, unless it is vetoed. Any other is discarded."""
    if carried:
        draft.then("pass-bill")
        windows.offer_powers(draft, Window.AFTER_VOTE)
    else:
        discard_bill(draft, Fate.REJECTED)


def settle_override(draft: Draft, motion: Motion, carried: bool) -> None:
    """A card passes over a veto, or the veto stands."""
    if carried:
        draft.then("pass-bill")
    else:
        discard_bill(draft, Fate.VETOED)


def discard_bill(draft: Draft, fate: Fate) -> None:
    """The presented card goes to the discard pile."""
    discard(draft, the_bill(draft).card, fate)
    draft.bill = None


def discard(draft: Draft, card: str, fate: Fate) -> None:
    """Discard a card that everyone has seen."""
    draft.discards += (card,)
    draft.tell(make.CardDiscarded(card=card, fate=fate))


def pass_bill(draft: Draft) -> None:
    """The presented card has passed."""
    bill, draft.bill = the_bill(draft), None
    pass_card(draft, Enactment(card=bill.card, owner=bill.owner, decreed=False))


def pass_card(draft: Draft, enactment: Enactment) -> None:
    """Settle the reading, then the contradictions and any point card, then see if it is over."""
    seat, draft.enactment = draft.president, enactment
    if not enactment.decreed or enactment.owner == seat:
        draft.passed_this_term = True
    if draft.setup.rules.variant and not enactment.decreed:
        draft.then_in_order("enact", "point", "check-end")
    else:
        draft.then_in_order("enact", "check-end")
    if readings := draft.setup.pack.law(enactment.card).readings:
        draft.ask(Phase.READING, seat, tuple([Offer(seat, n) for n in range(len(readings))]))


def offer(draft: Draft, action: Offer) -> None:
    """The President offers a reading."""
    _put_reading(draft, action.reading)


def _put_reading(draft: Draft, reading: int) -> None:
    assert draft.enactment is not None
    motion = make.Motion(
        question=Question.READING,
        mover=draft.president,
        weights=voting.one_each(draft),
        card=draft.enactment.card,
        reading=reading,
    )
    voting.call(draft, motion)


def settle_reading(draft: Draft, motion: Motion, carried: bool) -> None:
    """A reading holds, or the next on the card is offered. If none carries, the first holds."""
    enactment, reading = draft.enactment, motion.reading
    assert enactment is not None
    assert reading is not None
    if carried:
        draft.enactment = evolve(enactment, reading=reading)
        return
    draft.enactment = evolve(enactment, refused=(*enactment.refused, reading))
    following = (reading + 1) % len(draft.setup.pack.law(enactment.card).readings)
    if following not in enactment.refused:
        _put_reading(draft, following)


def enact(draft: Draft) -> None:
    """The new law goes in front of its owner, and turns all that contradict it facedown."""
    new, draft.enactment = draft.enactment, None
    assert new is not None
    card, owner, reading = new.card, new.owner, new.reading
    law = Statute(card=card, owner=owner, reading=reading, faceup=True)
    draft.laws_passed = count = draft.laws_passed + 1
    draft.tell(LawPassed(card=card, owner=owner, reading=reading, decreed=new.decreed, count=count))
    rivals = draft.stock.lawbook.rivals(law, draft.laws)
    for rival in rivals:
        draft.tell(LawContradicted(card=rival.card, by=card))
    amend(draft, (*flipping(draft.laws, *rivals), law), moved=(law, *rivals))


def turn_over(draft: Draft, card: str | None) -> None:
    """Flip a law."""
    law = find(card, draft.laws)
    draft.tell(make.LawFlipped(seat=draft.president, card=law.card, faceup=not law.faceup))
    amend(draft, flipping(draft.laws, law), moved=(law,))
    check_end(draft)


def amend(draft: Draft, laws: Statutes, moved: Statutes) -> None:
    """Some laws have `moved`, so these are now in play. What they say is in force at once."""
    lawbook = draft.stock.lawbook
    old, new = draft.constitution, lawbook.constitution(laws)
    draft.laws, draft.constitution, draft.flippable = laws, new, lawbook.flippable(laws, new)
    if clauses := lawbook.changes(old, new, moved):
        draft.tell(make.ConstitutionChanged(clauses=clauses, constitution=new))
    if new.open_hands and not old.open_hands:
        hands.lay_open(draft)
