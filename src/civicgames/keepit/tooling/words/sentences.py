"""Events in words, and which of them matters most."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.base.phrases import Phrasebook, all_of, joined, sentences
from civicgames.core.votes import Choice
from civicgames.core.words.votes import count_of
from civicgames.keepit import events
from civicgames.keepit.business import FOR_ACCUSING, Motion
from civicgames.keepit.cards import Pack
from civicgames.keepit.events import Fate
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.laws.wording import because_of, title
from civicgames.keepit.tooling.words import motions
from civicgames.keepit.tooling.words.captions import ENDINGS

say = Phrasebook("keepit")

_BALLOTS = {
    Ballot.SEALED: say("A vote is called."),
    Ballot.SECRET: say("A secret ballot is called."),
    Ballot.ROLL_CALL: say("A roll call begins."),
}
_RESULTS = (
    events.LawPassed,
    events.CardDiscarded,
    events.LawFlipped,
    events.LawSeized,
    events.Impeached,
    events.Punished,
    events.Disqualified,
)
_RISING_IMPORTANCE = (
    (events.CardsDrawn, events.VoteCalled, events.ElectionCalled, events.TermEnded),
    (events.TermBegan,),
    (events.CardPresented, events.PowerUsed, events.PointPlayed),
    (events.GameEnded,),
    (events.VoteCounted, events.ElectionCounted),
    _RESULTS,
)


def importance(event: events.Event) -> int:
    """What a vote or a power brought about comes first, and routine steps last."""
    if isinstance(event, events.CardDiscarded) and event.fate is Fate.LAPSED:
        return 0
    ranks = enumerate(_RISING_IMPORTANCE, 1)
    return next((rank for rank, kinds in ranks if isinstance(event, kinds)), 0)


def sentence(event: events.Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened, which names any law that made it so."""
    who = names[event.seat] if hasattr(event, "seat") else ""
    card, law = title(getattr(event, "card", None), pack), title(getattr(event, "law", None), pack)
    why = because_of(getattr(event, "law", None), pack)
    match event:
        case events.TermBegan(term=term):
            return sentences(say("Term {term}: {player} is President.", term=term, player=who), why)
        case events.TermSkipped():
            return say("{player} may take no actions, for breaking {law}.", player=who, law=law)
        case events.TermEnded():
            return sentences(say("{player}'s term is over.", player=who), why)
        case events.ActionAllowed():
            return say("{law} allows {player} this action.", law=law, player=who)
        case events.HandDiscarded(count=0):
            return say("{player} has no cards to discard.", player=who)
        case events.HandDiscarded(count=count):
            return say.plural(
                "{player} discards a hand of {count} card.",
                "{player} discards a hand of {count} cards.",
                count,
                player=who,
            )
        case events.CardsDrawn(count=count):
            drawn = say.plural(
                "{player} draws {count} card.", "{player} draws {count} cards.", count, player=who
            )
            return sentences(drawn, why)
        case events.CardHandedIn():
            return say("{player} chooses a card for the President.", player=who)
        case events.HandInsDiscarded(count=count):
            return say.plural(
                "The President discards {count} handed-in card.",
                "The President discards {count} handed-in cards.",
                count,
            )
        case events.PointPlayed():
            return say("{player} plays a card facedown as a point.", player=who)
        case events.CardPresented():
            return _presented(event, pack, names)
        case events.VoterBarred() if event.voter == event.seat:
            return sentences(say("{player} chooses not to vote on the card.", player=who), why)
        case events.VoterBarred(voter=voter):
            barred = say("{player} bars {voter} from voting.", player=who, voter=names[voter])
            return sentences(barred, why)
        case events.VotersPicked():
            return say("{player} lets the rest vote.", player=who)
        case events.VoteCalled():
            return _called(event.motion, pack, names)
        case events.VoteCast():
            return _cast(who, event.choice)
        case events.VoteCounted():
            return _counted(event, pack, names)
        case events.CardDiscarded():
            return _discarded(card, event.fate)
        case events.LawPassed():
            return _passed(event, pack, names)
        case events.LawContradicted(by=by):
            new = title(by, pack)
            return say("{new} contradicts {law}, which is turned facedown.", new=new, law=card)
        case events.LawFlipped():
            if event.faceup:
                return say("{player} flips {law} faceup.", player=who, law=card)
            return say("{player} flips {law} facedown.", player=who, law=card)
        case events.LawSeized(owner=owner):
            return say(
                "{player} takes {law} from {owner}.", player=who, law=card, owner=names[owner]
            )
        case events.ConstitutionChanged(constitution=constitution):
            rules = (constitution.describe(clause, pack) for clause in event.clauses)
            return sentences(say("The constitution changes."), *rules)
        case events.PowerUsed():
            allowed = say("{law} allows it.", law=law)
            return sentences(use_of_power(who, event.power, card), allowed)
        case events.CostPaid():
            return say("{player} discards a card in payment.", player=who)
        case events.Declined():
            if event.window in FOR_ACCUSING:
                return say("{player} accuses nobody.", player=who)
            return say("{player} uses no power.", player=who)
        case events.Impeached():
            return say("{player} is removed from office.", player=who)
        case events.Punished():
            punishment = motions.punishment(event.punishment, event.terms, event.forfeit)
            return sentences(say("{player} broke {law}.", player=who, law=law), punishment)
        case events.Disqualified():
            return say(
                "{player} broke {law}, and may not vote on {card}.", player=who, law=law, card=card
            )
        case events.PunishmentEnded(punishment=kind):
            served = motions.PUNISHMENTS[kind]
            return say("{player}'s punishment ends: {punishment}.", player=who, punishment=served)
        case events.SuccessorNamed(successor=successor):
            named = say("{player} names {heir} as successor.", player=who, heir=names[successor])
            return sentences(named, why)
        case events.ElectionCalled():
            return sentences(say("An election is held."), why)
        case events.ElectionCounted():
            return _elected(event, names)
        case events.PassedOver():
            barred = say("{player} cannot be the next President.", player=who)
            punished = say("That is the punishment for breaking {law}.", law=law)
            return sentences(barred, punished if event.punished else why)
        case events.GameEnded():
            return sentences(ENDINGS[event.reason], why)
        case _:
            assert_never(event)


def use_of_power(player: str, power: Power, card: str) -> str:
    """Who is using which power, and on which card if it takes one."""
    match power:
        case Power.DECREE:
            return say("{player} is decreeing {card}.", player=player, card=card)
        case Power.REPEAL:
            return say("{player} is repealing {law}.", player=player, law=card)
        case Power.SEIZE:
            return say("{player} is seizing {law}.", player=player, law=card)
        case Power.IMPEACH:
            return say("{player} is moving to impeach the President.", player=player)
        case Power.BLOCK:
            return say("{player} is blocking the vote.", player=player)
        case Power.VOTE_TWICE:
            return say("{player} is voting twice.", player=player)
        case Power.VETO:
            return say("{player} is vetoing the card.", player=player)
        case _:
            assert_never(power)


def _presented(event: events.CardPresented, pack: Pack, names: Sequence[str]) -> str:
    who, owner, card = names[event.seat], names[event.owner], title(event.card, pack)
    if event.owner == event.seat:
        presented = say("{player} presents {card}.", player=who, card=card)
    else:
        presented = say(
            "{player} presents {owner}'s card {card}.", player=who, owner=owner, card=card
        )
    return sentences(presented, pack.law(event.card).text)


def _called(motion: Motion, pack: Pack, names: Sequence[str]) -> str:
    laws = all_of(title(law, pack) for law in motion.laws)
    return sentences(
        _BALLOTS[motion.ballot],
        motions.question(motion, pack, names),
        motions.votes_needed(motion),
        "" if motion.abstaining else say("Nobody may abstain."),
        say("This vote is held under {laws}.", laws=laws) if laws else "",
        *(motions.influence(each, pack, names) for each in motion.influences),
    )


def _cast(who: str, choice: Choice | None) -> str:
    match choice:
        case Choice.YES:
            return say("{player} votes yes.", player=who)
        case Choice.NO:
            return say("{player} votes no.", player=who)
        case Choice.ABSTAIN:
            return say("{player} abstains.", player=who)
    return say("{player} has voted.", player=who)


def _counted(event: events.VoteCounted, pack: Pack, names: Sequence[str]) -> str:
    def side(choice: Choice) -> str:
        return all_of(names[seat] for seat, vote in enumerate(event.votes or ()) if vote is choice)

    yes, no, abstain = side(Choice.YES), side(Choice.NO), side(Choice.ABSTAIN)
    return sentences(
        motions.result(event.motion, event.tally.passed, pack, names),
        count_of(event.tally),
        say("Yes votes needed: {needed}.", needed=event.tally.needed),
        yes and say("Yes: {players}.", players=yes),
        no and say("No: {players}.", players=no),
        abstain and say("Abstaining: {players}.", players=abstain),
    )


def _discarded(card: str, fate: Fate) -> str:
    match fate:
        case Fate.REJECTED:
            return say("{card} is rejected and discarded.", card=card)
        case Fate.BLOCKED:
            return say("{card} is blocked and discarded.", card=card)
        case Fate.VETOED:
            return say("{card} is vetoed and discarded.", card=card)
        case Fate.REPEALED:
            return say("{law} is repealed and discarded.", law=card)
        case Fate.LAPSED:
            return say("{card} never comes to its vote, and is discarded.", card=card)
        case _:
            assert_never(fate)


def _passed(event: events.LawPassed, pack: Pack, names: Sequence[str]) -> str:
    card, owner = title(event.card, pack), names[event.owner]
    if event.decreed:
        passed = say("{card} becomes law by decree: a point for {player}.", card=card, player=owner)
    else:
        passed = say("{card} becomes law: a point for {player}.", card=card, player=owner)
    readings = pack.law(event.card).readings
    if not readings:
        return passed
    return sentences(passed, say("It is read as: {text}", text=readings[event.reading].text))


def _elected(event: events.ElectionCounted, names: Sequence[str]) -> str:
    if event.winner is None:
        result = say("Nobody wins the election.")
    else:
        result = say("{player} wins the election.", player=names[event.winner])
    votes = [
        joined(" ", [name, str(event.ballots.count(seat))])
        for seat, name in enumerate(names)
        if seat in event.ballots
    ]
    if not votes:
        return sentences(result, say("Everyone abstains."))
    return sentences(result, say("Votes: {votes}.", votes=joined(", ", votes)))
