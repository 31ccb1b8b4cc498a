"""What a vote is on, whose vote counts for what, how it came out, and any punishment."""

from collections.abc import Sequence
from typing import Final, assert_never

from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.core.votes import Basis
from civicgames.keepit.business import Influence, Motion, Question
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.wording import share_of_votes, title
from civicgames.keepit.options import Punishment

say = Phrasebook("keepit")

PUNISHMENTS: Final = {
    Punishment.NO_VOTE: say("no vote on cards"),
    Punishment.NO_ACTIONS: say("no actions or powers"),
    Punishment.NO_PRESIDENCY: say("no term as President"),
}
"""Those that last for a while, as they are put after a colon."""


def subjects(motion: Motion, pack: Pack, names: Sequence[str]) -> tuple[str, int, str]:
    """The card, the number of the reading and the accused player, as far as a motion has them."""
    return title(motion.card, pack), (motion.reading or 0) + 1, names[motion.accused or 0]


def question(motion: Motion, pack: Pack, names: Sequence[str]) -> str:
    """What the voters say yes or no to."""
    card, number, accused = subjects(motion, pack, names)
    match motion.question:
        case Question.CARD:
            return say("Should {card} become law?", card=card)
        case Question.OVERRIDE:
            return say("Should {card} become law in spite of the veto?", card=card)
        case Question.READING:
            asked = say("Should reading {number} of {card} hold?", number=number, card=card)
            return sentences(asked, pack.law(motion.card or "").readings[number - 1].text)
        case Question.FLIP:
            return say("Should {law} be flipped?", law=card)
        case Question.IMPEACHMENT:
            return say("Should {player} be removed from office?", player=accused)
        case Question.ACCUSATION:
            return say(
                "{player} says that {accused} broke {law}. Is that true?",
                player=names[motion.mover],
                accused=accused,
                law=card,
            )
        case _:
            assert_never(motion.question)


def result(motion: Motion, carried: bool, pack: Pack, names: Sequence[str]) -> str:
    """How the question was answered."""
    card, number, accused = subjects(motion, pack, names)
    match motion.question:
        case Question.CARD if carried:
            return say("{card} wins its vote.", card=card)
        case Question.CARD:
            return say("{card} loses its vote.", card=card)
        case Question.OVERRIDE if carried:
            return say("The veto of {card} is overridden.", card=card)
        case Question.OVERRIDE:
            return say("The veto of {card} stands.", card=card)
        case Question.READING if carried:
            return say("Reading {number} of {card} is accepted.", number=number, card=card)
        case Question.READING:
            return say("Reading {number} of {card} is turned down.", number=number, card=card)
        case Question.FLIP if carried:
            return say("The table agrees to flip {law}.", law=card)
        case Question.FLIP:
            return say("{law} is not flipped.", law=card)
        case Question.IMPEACHMENT if carried:
            return say("The impeachment succeeds.")
        case Question.IMPEACHMENT:
            return say("{player} stays in office.", player=accused)
        case Question.ACCUSATION if carried:
            return say("The accusation stands.")
        case Question.ACCUSATION:
            return say("{player} is cleared of breaking {law}.", player=accused, law=card)
        case _:
            assert_never(motion.question)


def votes_needed(motion: Motion) -> str:
    """What it takes to carry a motion: in votes, if that does not depend on who abstains."""
    total = sum(motion.weights)
    if not total:
        return say("Nobody may vote.")
    if motion.question is Question.ACCUSATION and motion.weights[motion.accused or 0]:
        return say("It stands only if the accused admits it, by voting yes.")
    if motion.threshold.of is Basis.CAST:
        return say("The vote needs {votes}.", votes=share_of_votes(motion.threshold))
    return say.plural(
        "It takes {count} yes vote out of {total}.",
        "It takes {count} yes votes out of {total}.",
        motion.threshold.needed(total),
        total=total,
    )


def influence(one: Influence, pack: Pack, names: Sequence[str]) -> str:
    """How a law changes a seat's vote."""
    player, law = names[one.seat], title(one.law, pack)
    if one.punished:
        return say("{player} has no vote, for breaking {law}.", player=player, law=law)
    if not one.times:
        return say("{player} has no vote, under {law}.", player=player, law=law)
    return say(
        "{player}'s vote counts {times} times, under {law}.",
        player=player,
        times=one.times,
        law=law,
    )


def punishment(kind: Punishment, terms: int, forfeit: str) -> str:
    """What an accusation leads to, if it stands."""
    if kind is Punishment.FORFEIT:
        return say('The punishment is a forfeit: "{forfeit}".', forfeit=forfeit.rstrip(". "))
    return say.plural(
        "The punishment lasts {count} term: {punishment}.",
        "The punishment lasts {count} terms: {punishment}.",
        terms,
        punishment=PUNISHMENTS[kind],
    )
