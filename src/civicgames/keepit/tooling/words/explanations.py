"""What each move would do, from the view alone."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.core.votes import Basis, Choice
from civicgames.keepit import actions
from civicgames.keepit.business import FOR_ACCUSING, Motion, Question, Window
from civicgames.keepit.cards import Law
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.laws.constitution import grant_of
from civicgames.keepit.laws.statutes import find
from civicgames.keepit.laws.wording import removal_needs, title
from civicgames.keepit.options import penalty_for
from civicgames.keepit.scoring import QUIET_ROUNDS
from civicgames.keepit.tooling.words import forecasts, motions
from civicgames.keepit.tooling.words.labels import bill_title
from civicgames.keepit.view import View

say = Phrasebook("keepit")


def explain(view: View, action: actions.Action, names: Sequence[str]) -> str:
    """What one of the seat's legal moves would do, as things stand."""
    pack, seat = view.pack, action.seat
    card = title(getattr(action, "card", None), pack)
    bill = bill_title(view)
    match action:
        case actions.Present():
            owner = view.handed_in.index(action.card) if view.rules.variant else seat
            return sentences(
                say("You put {card} to the vote.", card=card),
                _if_it_passes(view, names, action.card, owner),
            )
        case actions.HandIn():
            handed = say("The President may present {card}, or else discards it.", card=card)
            return sentences(handed, _if_it_passes(view, names, action.card, seat))
        case actions.Flip():
            return _flip(view, names, action.card)
        case actions.Redraw():
            return _redraw(view)
        case actions.EndTerm():
            return _end_of_term(view)
        case actions.Vote(choice=choice):
            assert view.motion is not None
            return _vote(view, names, view.motion, seat, choice)
        case actions.Offer(reading=reading):
            return sentences(say("The table votes on it."), _if_it_is_read(view, names, reading))
        case actions.Accuse(accused=accused):
            law = find(action.card, view.laws)
            broken = pack.law(law.card)
            text = broken.readings[law.reading].text if broken.readings else broken.text
            return sentences(
                text and say("The law says: {text}", text=text),
                say("The players who are not involved decide.")
                if view.players > 2
                else say("It stands only if the accused admits it, by voting yes."),
                _if_guilty(view, names[accused], law.card),
            )
        case actions.Pass():
            if view.window in FOR_ACCUSING:
                return say("You accuse nobody this time.")
            return say("You use no power this time, and keep your cards.")
        case actions.PlayPoint():
            played = say("{card} counts only as a point, and never becomes law.", card=card)
            return sentences(played, forecasts.of_a_point_card(view, names))
        case actions.UsePower():
            cost = grant_of(view.constitution, Power(action.power)).cost
            paid = say.plural("You pay {count} card.", "You pay {count} cards.", cost)
            return sentences(paid if cost else "", _power(view, names, action))
        case actions.Discard():
            assert view.claim is not None
            return sentences(say("You discard {card}.", card=card), _owed(view.claim.owed - 1))
        case actions.Bar(voter=voter):
            return say("{player} gets no vote on {card}.", player=names[voter], card=bill)
        case actions.CallVote():
            return say("You bar nobody else from the vote on {card}.", card=bill)
        case actions.NameSuccessor(successor=successor):
            serves = say("{player} serves the next term.", player=names[successor])
            return _if_barred(view, names, successor) or serves
        case actions.Elect(candidate=candidate):
            if candidate is None:
                return sentences(say("You vote for nobody."), _rule(view, "election"))
            backed = say("Your vote goes to {player}.", player=names[candidate])
            return sentences(backed, _rule(view, "election"), _if_barred(view, names, candidate))
        case _:
            assert_never(action)


def readings(law: Law) -> list[str]:
    """A card's readings, numbered."""
    return [
        say("Reading {number}: {text}", number=number, text=reading.text)
        for number, reading in enumerate(law.readings, 1)
    ]


def _rule(view: View, clause: str) -> str:
    return view.constitution.describe(clause, view.pack)


def _if_it_passes(view: View, names: Sequence[str], card: str, owner: int) -> str:
    law = view.pack.law(card)
    if law.readings:
        return sentences(say("If it passes, the table chooses a reading."), *readings(law))
    changes = forecasts.of_passing(view, names, card, owner, 0)
    return say("If it becomes law now: {changes}", changes=changes)


def _if_it_is_read(view: View, names: Sequence[str], reading: int) -> str:
    new = view.enactment
    assert new is not None
    changes = forecasts.of_passing(view, names, new.card, new.owner, reading, decreed=new.decreed)
    text = readings(view.pack.law(new.card))[reading]
    return sentences(text, _if_carried(changes))


def _then(deed: str, changes: str) -> str:
    return sentences(deed, say("The result: {changes}", changes=changes))


def _if_carried(changes: str) -> str:
    return say("If the vote is won: {changes}", changes=changes)


def _if_guilty(view: View, accused: str, law: str) -> str:
    if view.window is Window.DEBATE:
        bill = bill_title(view)
        return _if_carried(say("{player} gets no vote on {card}.", player=accused, card=bill))
    penalty = penalty_for(law, view.rules)
    punishment = motions.punishment(penalty.punishment, view.players, penalty.forfeit)
    return sentences(
        say("If the accusation stands, {player} is punished.", player=accused), punishment
    )


def _if_barred(view: View, names: Sequence[str], seat: int) -> str:
    if seat not in view.ineligible:
        return ""
    return say(
        "{player} is barred from office, so the presidency would pass clockwise instead.",
        player=names[seat],
    )


def _flip(view: View, names: Sequence[str], card: str) -> str:
    changes, law = forecasts.of_flipping(view, names, card), title(card, view.pack)
    if view.constitution.flip_vote:
        asked = say("The table votes on flipping {law}.", law=law)
        return sentences(asked, _rule(view, "flip_vote"), _if_carried(changes))
    if find(card, view.laws).faceup:
        return _then(say("{law} goes out of force.", law=law), changes)
    return _then(say("{law} comes back into force.", law=law), changes)


def _redraw(view: View) -> str:
    count = min(view.constitution.redraw, view.draw_pile)
    drawn = say.plural(
        "You discard your hand and draw {count} card.",
        "You discard your hand and draw {count} cards.",
        count,
    )
    if count < view.draw_pile:
        return drawn
    return sentences(drawn, say("No card is left after that."), say("That ends the game."))


def _end_of_term(view: View) -> str:
    if view.quiet_terms >= QUIET_ROUNDS * view.players:
        quiet = say("Three rounds have gone by with no card presented or drawn.")
        return sentences(quiet, say("That ends the game."))
    earned = view.constitution.another_term and view.passed_this_term
    return sentences(
        say("You do nothing more this term."),
        say("The cards that were handed in are discarded.") if view.givers else "",
        _rule(
            view, "another_term" if earned and view.seat not in view.ineligible else "succession"
        ),
    )


def _owed(cards: int) -> str:
    if not cards:
        return say("Then your power takes effect.")
    return say.plural("Then you owe {count} more card.", "Then you owe {count} more cards.", cards)


def _vote(view: View, names: Sequence[str], motion: Motion, seat: int, choice: Choice) -> str:
    weight = motion.weights[seat]
    if choice == Choice.YES:
        cast = say.plural("You add {count} yes vote.", "You add {count} yes votes.", weight)
        stakes = _if_yes(view, names, motion)
    elif choice == Choice.NO:
        cast = say.plural("You add {count} no vote.", "You add {count} no votes.", weight)
        lost = motions.result(motion, False, view.pack, names)
        if motion.question in (Question.CARD, Question.OVERRIDE):
            lost = say("{card} is discarded.", card=title(motion.card, view.pack))
        stakes = say("If the vote is lost: {changes}", changes=lost)
    elif motion.threshold.of is Basis.CAST:
        cast, stakes = say("Your vote is left out of the count."), ""
    else:
        cast, stakes = say("Abstaining has the same effect as voting no."), ""
    secret = say("Only the totals are shown.") if motion.ballot is Ballot.SECRET else ""
    return sentences(cast, motions.votes_needed(motion), secret, stakes)


def _if_yes(view: View, names: Sequence[str], motion: Motion) -> str:
    match motion.question:
        case Question.CARD | Question.OVERRIDE:
            assert view.bill is not None
            return _if_it_passes(view, names, view.bill.card, view.bill.owner)
        case Question.READING:
            return _if_it_is_read(view, names, motion.reading or 0)
        case Question.FLIP:
            return _if_carried(forecasts.of_flipping(view, names, motion.card))
        case Question.IMPEACHMENT:
            return _if_impeached(view, names)
        case Question.ACCUSATION:
            return _if_guilty(view, names[motion.accused or 0], motion.card or "")
        case _:
            assert_never(motion.question)


def _if_impeached(view: View, names: Sequence[str]) -> str:
    ends = say("{player}'s term ends at once.", player=names[view.president])
    bill = view.bill and say("{card} is discarded.", card=title(view.bill.card, view.pack))
    return _if_carried(sentences(ends, bill or ""))


def _power(view: View, names: Sequence[str], action: actions.UsePower) -> str:
    seat, power, target = action.seat, Power(action.power), action.card or ""
    card = title(action.card, view.pack) or bill_title(view)
    match power:
        case Power.DECREE:
            deed, law = say("{card} becomes law with no vote.", card=card), view.pack.law(target)
            if law.readings:
                return sentences(deed, say("The table still chooses a reading."), *readings(law))
            return _then(deed, forecasts.of_passing(view, names, target, seat, 0, decreed=True))
        case Power.REPEAL:
            deed = say("{law} is repealed and discarded.", law=card)
            return _then(deed, forecasts.of_repealing(view, names, target))
        case Power.SEIZE:
            owner = names[find(target, view.laws).owner]
            deed = say("You take {law} from {owner}.", law=card, owner=owner)
            return sentences(deed, forecasts.of_seizing(view, names, target, seat))
        case Power.IMPEACH:
            needs = grant_of(view.constitution, power).needs
            assert needs is not None
            return sentences(removal_needs(needs), _if_impeached(view, names))
        case Power.BLOCK:
            return say("{card} is discarded with no vote.", card=card)
        case Power.VOTE_TWICE:
            return say("Your vote on {card} counts double.", card=card)
        case Power.VETO if view.constitution.override:
            again = say("The table votes on {card} again.", card=card)
            return sentences(again, _rule(view, "override"))
        case Power.VETO:
            return say("{card} is vetoed and discarded.", card=card)
        case _:
            assert_never(power)
