"""Moves and events in words."""

from collections.abc import Sequence
from typing import assert_never

from civicgames.core.text import counted, listing
from civicgames.core.votes import Choice
from civicgames.keepit import actions, events
from civicgames.keepit.business import FOR_ACCUSING, Ending, Influence, Motion, Question
from civicgames.keepit.cards import Pack
from civicgames.keepit.events import Fate
from civicgames.keepit.laws.constitution import Ballot, Power
from civicgames.keepit.options import Punishment

POWERS = {
    Power.DECREE: "decree {}",
    Power.REPEAL: "repeal {}",
    Power.SEIZE: "seize {}",
    Power.IMPEACH: "move to impeach the President",
    Power.BLOCK: "block the vote",
    Power.VOTE_TWICE: "vote twice",
    Power.VETO: "veto the card",
}
PUNISHMENTS = {
    Punishment.NO_VOTE: "may not vote on cards",
    Punishment.NO_ACTIONS: "may take no actions",
    Punishment.NO_PRESIDENCY: "may not be President",
}
_VOTES = {Choice.YES: "votes yes", Choice.NO: "votes no", Choice.ABSTAIN: "abstains"}
_BALLOTS = {Ballot.SEALED: "vote", Ballot.SECRET: "secret ballot", Ballot.ROLL_CALL: "roll call"}
_FATES = {
    Fate.REJECTED: "is rejected",
    Fate.BLOCKED: "is blocked",
    Fate.VETOED: "is vetoed",
    Fate.REPEALED: "is repealed",
    Fate.LAPSED: "never comes to its vote",
}
_ENDINGS = {
    Ending.FINAL_LAW: "The final law has passed",
    Ending.THREE_POINTS: "A player has three points",
    Ending.DECK_EMPTY: "The last card has been drawn",
    Ending.STALEMATE: "Three rounds have gone by with no card presented or drawn",
}


def label(action: actions.Action, pack: Pack, names: Sequence[str]) -> str:
    """A few words for a button."""
    match action:
        case actions.Present(card=card):
            return f"Present {title(card, pack)}"
        case actions.Flip(card=card):
            return f"Flip {title(card, pack)}"
        case actions.Redraw():
            return "Discard your hand and redraw"
        case actions.EndTerm():
            return "End your term"
        case actions.Vote(choice=choice):
            return "Abstain" if choice == Choice.ABSTAIN else f"Vote {choice}"
        case actions.Offer(reading=reading):
            return f"Offer reading {reading + 1}"
        case actions.Accuse(accused=accused, card=card):
            return f"Accuse {names[accused]} of breaking {title(card, pack)}"
        case actions.Pass():
            return "Pass"
        case actions.HandIn(card=card):
            return f"Hand in {title(card, pack)}"
        case actions.PlayPoint(card=card):
            return f"Play {title(card, pack)} facedown as a point"
        case actions.UsePower(power=power):
            words = POWERS[power].format(title(action.card, pack))
            return words[0].upper() + words[1:]
        case actions.Discard(card=card):
            return f"Pay with {title(card, pack)}"
        case actions.Bar(voter=voter):
            return f"Bar {names[voter]} from voting"
        case actions.CallVote():
            return "Let the rest vote"
        case actions.NameSuccessor(successor=successor):
            return f"Name {names[successor]} as your successor"
        case actions.Elect(candidate=candidate):
            return "Abstain" if candidate is None else f"Vote for {names[candidate]}"
        case _:
            assert_never(action)


def sentence(event: events.Event, pack: Pack, names: Sequence[str]) -> str:
    """A sentence on what happened, which names any law that made it so."""

    def law(card: str | None) -> str:
        return title(card, pack)

    def under(card: str | None) -> str:
        return f", under {law(card)}" if card else ""

    who = names[event.seat] if hasattr(event, "seat") else ""
    match event:
        case events.TermBegan():
            return f"Term {event.term}: {who} is President{under(event.law)}."
        case events.TermSkipped():
            return f"{who} may take no actions, for breaking {law(event.law)}."
        case events.TermEnded():
            return f"{who}'s term ends{under(event.law)}."
        case events.ActionAllowed():
            return f"{law(event.law)} allows {who} this action."
        case events.HandDiscarded():
            return f"{who} discards a hand of {counted(event.count, 'card')}."
        case events.CardsDrawn():
            return f"{who} draws {counted(event.count, 'card')}{under(event.law)}."
        case events.CardHandedIn():
            return f"{who} chooses a card for the President."
        case events.HandInsDiscarded():
            return f"The President discards {counted(event.count, 'handed-in card')}."
        case events.PointPlayed():
            return f"{who} plays a card facedown as a point."
        case events.CardPresented(card=card):
            whose = "" if event.owner == event.seat else f"{names[event.owner]}'s card "
            return f"{who} presents {whose}{law(card)}. {pack.law(card).text}".rstrip()
        case events.VoterBarred():
            return f"{who} bars {names[event.voter]} from voting{under(event.law)}."
        case events.VotersPicked():
            return f"{who} lets the rest vote."
        case events.VoteCalled():
            return _called(event.motion, pack, names)
        case events.VoteCast():
            return f"{who} {_VOTES[event.choice] if event.choice else 'has voted'}."
        case events.VoteCounted():
            return _counted(event, names)
        case events.CardDiscarded():
            return f"{law(event.card)} {_FATES[event.fate]} and is discarded."
        case events.LawPassed(card=card):
            how = " by decree" * event.decreed
            passed = f"{law(card)} becomes law {event.count}{how}, for {names[event.owner]}."
            readings = pack.law(card).readings
            return f"{passed} It is read as: {readings[event.reading].text}" if readings else passed
        case events.LawContradicted():
            return f"{law(event.by)} contradicts {law(event.card)}, which is turned facedown."
        case events.LawFlipped():
            return f"{who} flips {law(event.card)} {'faceup' if event.faceup else 'facedown'}."
        case events.LawSeized():
            return f"{who} takes {law(event.card)} from {names[event.owner]}."
        case events.ConstitutionChanged(constitution=constitution):
            now = " ".join(constitution.describe(clause, pack) for clause in event.clauses)
            return f"The constitution changes. {now}"
        case events.PowerUsed():
            return f"{who} uses {law(event.law)} to {POWERS[event.power].format(law(event.card))}."
        case events.CostPaid():
            return f"{who} discards a card in payment."
        case events.Declined():
            return f"{who} {'accuses nobody' if event.window in FOR_ACCUSING else 'passes'}."
        case events.Impeached():
            return f"{who} is impeached."
        case events.Punished(punishment=Punishment.FORFEIT):
            return f"{who} broke {law(event.law)}, and pays a forfeit: {event.forfeit}"
        case events.Punished():
            what = f"{PUNISHMENTS[event.punishment]} for {counted(event.terms, 'term')}"
            return f"{who} broke {law(event.law)}, and {what}."
        case events.Disqualified():
            return f"{who} broke {law(event.law)}, and may not vote on {law(event.card)}."
        case events.PunishmentEnded():
            return f"{who} has served the punishment of {event.punishment.replace('-', ' ')}."
        case events.SuccessorNamed():
            return f"{who} names {names[event.successor]} as successor{under(event.law)}."
        case events.ElectionCalled():
            return f"An election is held{under(event.law)}."
        case events.ElectionCounted():
            return _elected(event, names)
        case events.PassedOver():
            cause = "for breaking" if event.punished else "under"
            return f"{who} cannot be the next President, {cause} {law(event.law)}."
        case events.GameEnded():
            return f"{_ENDINGS[event.reason]}{under(event.law)}."
        case _:
            assert_never(event)


def title(card: str | None, pack: Pack) -> str:
    """A card's name in quotes, with its id if another card has the same name."""
    if card is None:
        return ""
    return f'"{pack.title("laws", card)}"'


def question(motion: Motion, pack: Pack, names: Sequence[str]) -> str:
    """What a vote is on."""
    card, accused = title(motion.card, pack), names[motion.accused or 0]
    match motion.question:
        case Question.CARD:
            return card
        case Question.OVERRIDE:
            return f"overriding the veto of {card}"
        case Question.READING:
            return f"reading {(motion.reading or 0) + 1} of {card}"
        case Question.FLIP:
            return f"flipping {card}"
        case Question.IMPEACHMENT:
            return f"impeaching {accused}"
        case Question.ACCUSATION:
            return f"{names[motion.mover]}'s charge that {accused} broke {card}"


def influence(one: Influence, pack: Pack, names: Sequence[str]) -> str:
    """How a law changes a seat's vote."""
    cause = f"{'for breaking' if one.punished else 'under'} {title(one.law, pack)}"
    if one.times:
        return f"{names[one.seat]}'s vote counts {one.times} times, {cause}."
    return f"{names[one.seat]} has no vote, {cause}."


def _called(motion: Motion, pack: Pack, names: Sequence[str]) -> str:
    laws = listing(title(law, pack) for law in motion.laws)
    terms = f", under {laws}: it needs {motion.threshold}" if laws else ""
    terms += "" if motion.abstaining else ", and nobody may abstain"
    parts = [f"A {_BALLOTS[motion.ballot]} is called on {question(motion, pack, names)}{terms}."]
    if motion.card and motion.reading is not None:
        parts.append(pack.law(motion.card).readings[motion.reading].text)
    if motion.question is Question.ACCUSATION and motion.weights[motion.accused or 0]:
        parts.append("It stands only if the accused admits it, by voting yes.")
    return " ".join([*parts, *(influence(one, pack, names) for one in motion.influences)])


def _counted(event: events.VoteCounted, names: Sequence[str]) -> str:
    sides = []
    for choice in Choice:
        if voters := [names[s] for s, vote in enumerate(event.votes or ()) if vote is choice]:
            sides.append(f"{choice.capitalize()}: {listing(voters)}.")
    return " ".join([*sides, f"The count is {event.tally}."])


def _elected(event: events.ElectionCounted, names: Sequence[str]) -> str:
    votes = [
        f"{names[seat]} has {counted(event.ballots.count(seat), 'vote')}"
        for seat in range(len(names))
        if seat in event.ballots
    ]
    winner = "nobody" if event.winner is None else names[event.winner]
    return f"{listing(votes) or 'Everyone abstains'}, so {winner} is elected."
