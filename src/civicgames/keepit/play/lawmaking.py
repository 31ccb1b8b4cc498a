"""How a presented card becomes law, and how the laws in play change."""

from attrs import evolve

from civicgames.keepit import agenda, lawbook
from civicgames.keepit.actions import Bar, CallVote, Offer
from civicgames.keepit.agenda import Step
from civicgames.keepit.business import Bill, Enactment, Motion, Question
from civicgames.keepit.events import (
    Fate,
    LawContradicted,
    LawPassed,
    VoterBarred,
    VotersPicked,
)
from civicgames.keepit.laws.constitution import law_behind
from civicgames.keepit.laws.statutes import Statute, Statutes, find, flipping
from civicgames.keepit.play import franchise, hands, make, voting
from civicgames.keepit.state import NextState, Phase, Position


def the_bill(position: Position) -> Bill:
    """The presented card, at a step that has one."""
    assert position.bill is not None
    return position.bill


def pick_voters(state: NextState) -> None:
    """If a law says so, the President may bar voters one by one, and then calls the vote."""
    if state.constitution.president_picks_voters and not the_bill(state).picked:
        seat, lost = state.president, franchise.disenfranchised(state, the_bill(state))
        bars = [Bar(seat, voter) for voter in range(state.setup.players) if voter not in lost]
        state.ask(Phase.PICK_VOTERS, seat, (*bars, CallVote(seat)))
        state.come_back_to(Step.PICK_VOTERS)


def bar(state: NextState, action: Bar) -> None:
    """Keep one player from voting on this card."""
    bill, law = the_bill(state), law_behind(state.constitution, "president_picks_voters")
    state.bill = evolve(bill, barred=tuple(sorted((*bill.barred, action.voter))))
    state.announce(VoterBarred(seat=action.seat, voter=action.voter, law=law))


def stop_barring(state: NextState, action: CallVote) -> None:
    """Let the rest vote."""
    state.bill = evolve(the_bill(state), picked=True)
    state.announce(VotersPicked(seat=action.seat))


def settle_card(state: NextState, motion: Motion, carried: bool) -> None:
    """A card that wins its vote passes, unless it is vetoed. Any other is discarded."""
    if carried:
        state.schedule(agenda.AFTER_WINNING_THE_VOTE)
    else:
        discard_bill(state, Fate.REJECTED)


def settle_override(state: NextState, motion: Motion, carried: bool) -> None:
    """A card passes over a veto, or the veto stands."""
    if carried:
        pass_bill(state)
    else:
        discard_bill(state, Fate.VETOED)


def discard_bill(state: NextState, fate: Fate) -> None:
    """The presented card goes to the discard pile."""
    discard(state, the_bill(state).card, fate)
    state.bill = None


def discard(state: NextState, card: str, fate: Fate) -> None:
    """Discard a card that everyone has seen."""
    state.discards += (card,)
    state.announce(make.CardDiscarded(card=card, fate=fate))


def pass_bill(state: NextState) -> None:
    """The presented card passes, and is about to become its owner's law."""
    bill, state.bill = the_bill(state), None
    state.enactment = Enactment(card=bill.card, owner=bill.owner, decreed=False)
    state.passed_this_term = True
    state.schedule(agenda.AFTER_PASSING)


def ask_for_reading(state: NextState) -> None:
    """If the card that passed can be read in several ways, the President offers one of them."""
    assert state.enactment is not None
    seat = state.president
    if readings := state.setup.pack.law(state.enactment.card).readings:
        state.ask(Phase.READING, seat, tuple([Offer(seat, n) for n in range(len(readings))]))


def offer(state: NextState, action: Offer) -> None:
    """The President offers a reading."""
    _put_reading(state, action.reading)


def _put_reading(state: NextState, reading: int) -> None:
    assert state.enactment is not None
    motion = make.Motion(
        question=Question.READING,
        mover=state.president,
        weights=voting.one_each(state),
        card=state.enactment.card,
        reading=reading,
    )
    voting.call(state, motion)


def settle_reading(state: NextState, motion: Motion, carried: bool) -> None:
    """A reading holds, or the next on the card is offered. If none carries, the first holds."""
    enactment, reading = state.enactment, motion.reading
    assert enactment is not None
    assert reading is not None
    if carried:
        state.enactment = evolve(enactment, reading=reading)
        return
    state.enactment = evolve(enactment, refused=(*enactment.refused, reading))
    following = (reading + 1) % len(state.setup.pack.law(enactment.card).readings)
    if following not in enactment.refused:
        _put_reading(state, following)


def enact(state: NextState) -> None:
    """The new law goes in front of its owner, and turns all that contradict it facedown."""
    new, state.enactment = state.enactment, None
    assert new is not None
    card, owner, reading = new.card, new.owner, new.reading
    law = Statute(card=card, owner=owner, reading=reading, faceup=True)
    state.laws_passed = count = state.laws_passed + 1
    state.announce(
        LawPassed(card=card, owner=owner, reading=reading, decreed=new.decreed, count=count)
    )
    rivals = lawbook.rivals(state.setup.pack, law, state.laws)
    for rival in rivals:
        state.announce(LawContradicted(card=rival.card, by=card))
    amend(state, (*flipping(state.laws, *rivals), law), moved=(law, *rivals))


def turn_over(state: NextState, card: str | None) -> None:
    """Flip a law."""
    law = find(card, state.laws)
    state.announce(make.LawFlipped(seat=state.president, card=law.card, faceup=not law.faceup))
    amend(state, flipping(state.laws, law), moved=(law,))


def amend(state: NextState, laws: Statutes, moved: Statutes) -> None:
    """Put these laws in play, in force at once. `moved` are those that came, went or turned."""
    pack = state.setup.pack
    old, new = state.constitution, lawbook.constitution(pack, laws)
    state.laws, state.constitution = laws, new
    if clauses := lawbook.changed_clauses(pack, old, new, moved):
        state.announce(make.ConstitutionChanged(clauses=clauses, constitution=new))
    if new.open_hands and not old.open_hands:
        hands.lay_open(state)
