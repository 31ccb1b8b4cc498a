"""How a presented card becomes law, and how the laws in play change."""

from attrs import evolve

from civicgames.core.quick import maker
from civicgames.core.reuse import made, news
from civicgames.core.values import replaced
from civicgames.keepit import franchise, hands, steps, voting
from civicgames.keepit.actions import Action, Bar, CallVote, Offer
from civicgames.keepit.business import Bill, Enactment, Motion, Question, Window, changed_bill
from civicgames.keepit.constitution import law_behind
from civicgames.keepit.events import (
    CardDiscarded,
    ConstitutionChanged,
    Fate,
    LawContradicted,
    LawFlipped,
    LawPassed,
    VoterBarred,
    VotersPicked,
)
from civicgames.keepit.polls import poll
from civicgames.keepit.scoring import check_end
from civicgames.keepit.state import Phase, Position
from civicgames.keepit.statutes import (
    Statute,
    Statutes,
    changes,
    enacted,
    in_force,
    place_of,
)
from civicgames.keepit.steps import Step
from civicgames.keepit.windows import open_window

_REJECTED = Fate.REJECTED

_constitution_changed, _law_passed = maker(ConstitutionChanged), maker(LawPassed)
_card_discarded = news(CardDiscarded)
_law_flipped, _voter_barred = news(LawFlipped), news(VoterBarred)


def the_bill(game: Position) -> Bill:
    """The presented card, at a step that has one."""
    assert game.bill is not None
    return game.bill


def consider(game: Position, bill: Bill) -> None:
    """Bring a presented card to its vote: at once, unless a law puts something first."""
    rules, game.bill = game.constitution, bill
    if rules.powers or rules.president_picks_voters:
        game.agenda = steps.BEFORE_VOTE, (steps.VOTE_ON_CARD, game.agenda)
    else:
        voting.call_on_card(game, bill)


def before_vote(game: Position) -> None:
    """The President picks the voters, if a law says so. Then players may use their powers."""
    if not _pick_voters(game, steps.BEFORE_VOTE) and game.constitution.powers:
        open_window(game, Window.BEFORE_VOTE)


def vote_on_card(game: Position) -> None:
    """Call the vote. If a law from the window lets the President pick voters, that comes first."""
    if not _pick_voters(game, steps.VOTE_ON_CARD):
        voting.call_on_card(game, the_bill(game))


def _pick_voters(game: Position, resume: Step) -> bool:
    if not game.constitution.president_picks_voters or the_bill(game).picked:
        return False
    seat, lost = game.president, franchise.disenfranchised(game, the_bill(game))
    bars: list[Action] = [made(Bar, seat, v) for v in range(game.table.players) if v not in lost]
    game.ask(Phase.PICK_VOTERS, seat, (*bars, made(CallVote, seat)), resume)
    return True


def bar(game: Position, action: Bar) -> None:
    """Keep one player from voting on this card."""
    bill, law = the_bill(game), law_behind(game.constitution, "president_picks_voters")
    game.bill = changed_bill(bill, barred=tuple(sorted((*bill.barred, action.voter))))
    game.events += _voter_barred(action.seat, action.voter, law)


def stop_barring(game: Position, action: CallVote) -> None:
    """Let the rest vote."""
    game.bill = changed_bill(the_bill(game), picked=True)
    game.tell(made(VotersPicked, seat=action.seat))


def settle_card(game: Position, motion: Motion, carried: bool) -> None:
    """A card that wins its vote passes, unless it is vetoed. Any other is discarded."""
    if not carried:
        discard_bill(game, _REJECTED)
        return
    game.then(steps.PASS_BILL)
    if game.constitution.veto:
        open_window(game, Window.AFTER_VOTE)


def settle_override(game: Position, motion: Motion, carried: bool) -> None:
    """A card passes over a veto, or the veto stands."""
    if carried:
        game.then(steps.PASS_BILL)
    else:
        discard_bill(game, Fate.VETOED)


def discard_bill(game: Position, fate: Fate) -> None:
    """The presented card goes to the discard pile."""
    assert game.bill is not None
    discard(game, game.bill.card, fate)
    game.bill = None


def discard(game: Position, card: str, fate: Fate) -> None:
    """Discard a card that everyone has seen."""
    game.discards += (card,)
    game.events += _card_discarded(card, fate)


def pass_bill(game: Position) -> None:
    """The presented card has passed."""
    bill, game.bill = the_bill(game), None
    pass_card(game, made(Enactment, bill.card, bill.owner, False))


def pass_card(game: Position, card: Enactment) -> None:
    """Settle the reading, then the contradictions and any point card, then see if it is over."""
    game.enactment = card
    game.successful |= not card.decreed or card.owner == game.president
    game.then(steps.CHECK_END)
    if game.table.rules.variant and not card.decreed:
        game.then(steps.POINT)
    game.then(steps.ENACT)
    if (readings := len(game.table.pieces.book[card.card])) > 1:
        seat = game.president
        game.ask(Phase.READING, seat, tuple([made(Offer, seat, n) for n in range(readings)]))


def offer(game: Position, action: Offer) -> None:
    """The President offers a reading."""
    _put_reading(game, action.reading)


def _put_reading(game: Position, reading: int) -> None:
    assert game.enactment is not None
    motion = Motion(
        question=Question.READING,
        mover=game.president,
        weights=voting.one_each(game),
        card=game.enactment.card,
        reading=reading,
    )
    voting.call(game, poll(motion))


def settle_reading(game: Position, motion: Motion, carried: bool) -> None:
    """A reading holds, or the next on the card is offered. If none carries, the first holds."""
    card, reading = game.enactment, motion.reading
    assert card is not None
    assert reading is not None
    if carried:
        game.enactment = evolve(card, reading=reading)
        return
    game.enactment = evolve(card, refused=(*card.refused, reading))
    following = (reading + 1) % len(game.table.pieces.book[card.card])
    if following not in card.refused:
        _put_reading(game, following)


def enact(game: Position) -> None:
    """The new law goes in front of its owner, and turns all that contradict it facedown."""
    new, game.enactment = game.enactment, None
    assert new is not None
    card, owner, reading = new.card, new.owner, new.reading
    law = made(Statute, card, owner, reading, True)
    laws, beaten = enacted(law, game.laws, game.table.pieces.book)
    game.passed += 1
    game.tell(
        _law_passed(card=card, owner=owner, reading=reading, decreed=new.decreed, count=game.passed)
    )
    for other in beaten:
        game.tell(LawContradicted(card=other.card, by=card))
    amend(game, laws, (law, *beaten))


def turn_over(game: Position, card: str | None) -> None:
    """Flip a law."""
    place = place_of(card, game.laws)
    law = game.laws[place].flipped()
    game.events += _law_flipped(game.president, law.card, law.faceup)
    amend(game, replaced(game.laws, place, law), (law,))
    check_end(game)


def amend(game: Position, laws: Statutes, moved: Statutes) -> None:
    """Some laws have `moved`, so these are now in play. What they say is in force at once."""
    old, book = game.constitution, game.table.pieces.book
    new, game.flippable = in_force(laws, book)
    game.laws, game.constitution = laws, new
    if clauses := changes(old, new, moved, book):
        game.events += (_constitution_changed(clauses=clauses, constitution=new),)
    if new.open_hands and not old.open_hands:
        hands.lay_open(game)
