"""Each clause of the constitution in words, and the name of a law in a sentence."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Final

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.cards import BasePack
from civicgames.core.votes import Basis, Threshold
from civicgames.keepit.laws.clause_values import Grant

say = Phrasebook("keepit")

_HOLDERS = {
    "president": say("The President"),
    "opposition": say("Any player but the President"),
    "anyone": say("Any player"),
    "neighbours": say("A player next to the President"),
    "leader": say("A player in the lead"),
    "last-place": say("A player in last place"),
}


def name_of(card: str, pack: BasePack) -> str:
    """A card's name, with its id if another card has the same name."""
    suffix = pack.title("laws", card).removeprefix(pack.card("laws", card).name)
    return joined("", [pack.spoken_name("laws", card), suffix])


def title(card: str | None, pack: BasePack) -> str:
    """A card's name in quotation marks, for a sentence. It is empty for no card."""
    return "" if card is None else say('"{name}"', name=name_of(card, pack))


def because_of(law: str | None, pack: BasePack) -> str:
    """A sentence that puts something down to a law. It is empty for no law."""
    return "" if law is None else say("That is because of {law}.", law=title(law, pack))


def share_of_votes(threshold: Threshold) -> str:
    """What a threshold asks for. It is a field, which a translation can put after a colon."""
    share, at_least = threshold.share, threshold.ties_pass
    if threshold.of is Basis.CAST:
        if share == 1:
            return say("all of the votes cast")
        if share == Fraction(1, 2) and at_least:
            return say("at least half of the votes cast")
        if share == Fraction(1, 2):
            return say("more than half of the votes cast")
        if at_least:
            return say("at least {share} of the votes cast", share=share)
        return say("more than {share} of the votes cast", share=share)
    if share == 1:
        return say("all of those entitled to vote")
    if share == Fraction(1, 2) and at_least:
        return say("at least half of those entitled to vote")
    if share == Fraction(1, 2):
        return say("more than half of those entitled to vote")
    if at_least:
        return say("at least {share} of those entitled to vote", share=share)
    return say("more than {share} of those entitled to vote", share=share)


def removal_needs(threshold: Threshold) -> str:
    """A sentence on the vote that an impeachment calls."""
    return say("Removing the President needs {votes}.", votes=share_of_votes(threshold))


def _either(true: str, false: str) -> Callable[[bool], str]:
    return lambda value: true if value else false


def _if_set(wording: Callable[[Any], str], otherwise: str) -> Callable[[Any], str]:
    return lambda value: wording(value) if value else otherwise


def _power(may: Callable[[str], str], nobody_may: str) -> Callable[[Any], str]:
    def wording(grant: Grant) -> str:
        parts = [may(_HOLDERS[grant.holder])]
        if cost := grant.cost:
            parts.append(say.plural("That costs {count} card.", "That costs {count} cards.", cost))
        if grant.needs:
            parts.append(removal_needs(grant.needs))
        if grant.repeatable:
            parts.append(say("It can be done again in the same term."))
        return sentences(*parts)

    return _if_set(wording, nobody_may)


def _length(extra: int) -> str:
    if extra > 0:
        return say.plural(
            "The game ends {count} law later.", "The game ends {count} laws later.", extra
        )
    if extra < 0:
        return say.plural(
            "The game ends {count} law sooner.", "The game ends {count} laws sooner.", -extra
        )
    return say("The game ends at the usual number of laws.")


CLAUSES: Final[Mapping[str, Callable[[Any], str]]] = {
    "threshold": lambda needs: say("A card needs {votes}.", votes=share_of_votes(needs)),
    "president_picks_voters": _either(
        say("The President picks the voters."), say("The President may bar no voter.")
    ),
    "president_votes": _either(
        say("The President votes on cards."), say("The President has no vote on cards.")
    ),
    "leader_votes": _either(
        say("Players in the lead vote on cards."), say("Players in the lead have no vote on cards.")
    ),
    "lawless_vote": _either(
        say("Players with no law vote on cards."), say("Players with no law have no vote on cards.")
    ),
    "president_weight": lambda weight: say(
        "The President's vote on a card counts as {weight}.", weight=weight
    ),
    "last_place_weight": lambda weight: say(
        "A vote on a card from last place counts as {weight}.", weight=weight
    ),
    "ballot": {
        "sealed": say("Votes are sealed, then shown together."),
        "secret": say("Votes on cards are secret: only the totals are shown."),
        "roll-call": say("Votes on cards are cast aloud, clockwise from the President."),
    }.__getitem__,
    "abstaining": _either(say("A voter may abstain."), say("No voter may abstain on a card.")),
    "veto": _power(
        lambda holder: say("{holder} may veto a card that wins its vote.", holder=holder),
        say("Nobody may veto a card."),
    ),
    "override": _if_set(
        lambda needs: say("Overriding a veto needs {votes}.", votes=share_of_votes(needs)),
        say("No veto can be overridden."),
    ),
    "impeach": _power(
        lambda holder: say("{holder} may move to impeach the President.", holder=holder),
        say("Nobody may move to impeach the President."),
    ),
    "decree": _power(
        lambda holder: say("{holder} may decree a law, with no vote.", holder=holder),
        say("Nobody may pass a law with no vote."),
    ),
    "actions": lambda most: say.plural(
        "A term has up to {count} action.", "A term has up to {count} actions.", most
    ),
    "repeats": _either(
        say("An action may be repeated in a term."), say("A term's actions must differ.")
    ),
    "succession": {
        "clockwise": say("The presidency passes clockwise."),
        "counter-clockwise": say("The presidency passes counter-clockwise."),
        "named": say("The President names a successor."),
        "elected": say("The next President is elected."),
    }.__getitem__,
    "election": lambda needs: say(
        "Winning an election needs {votes}.", votes=share_of_votes(needs)
    ),
    "another_term": _either(
        say("A President who passes a law serves another term."),
        say("Passing a law earns no further term."),
    ),
    "term_limit": _if_set(
        lambda most: say("The most terms that anyone serves is {most}.", most=most),
        say("Terms are not limited."),
    ),
    "terms_in_a_row": _if_set(
        lambda most: say("The most terms in a row is {most}.", most=most),
        say("Terms in a row are not limited."),
    ),
    "draw_each_term": _if_set(
        lambda cards: say.plural(
            "The President draws {count} card as a term begins.",
            "The President draws {count} cards as a term begins.",
            cards,
        ),
        say("The President draws no extra card as a term begins."),
    ),
    "redraw": lambda cards: say.plural(
        "A redraw gives {count} card.", "A redraw gives {count} cards.", cards
    ),
    "open_hands": _either(say("All hands are open."), say("Hands are secret.")),
    "flip_vote": _if_set(
        lambda needs: say("A flip needs {votes}.", votes=share_of_votes(needs)),
        say("A flip needs no vote."),
    ),
    "flip_own": _either(
        say("Presidents may flip their own laws."), say("Nobody may flip their own law.")
    ),
    "all_entrenched": _either(
        say("Every faceup law is entrenched: it cannot be flipped or repealed."),
        say("Ordinary laws are not entrenched."),
    ),
    "entrenched": _if_set(
        lambda laws: say("Safe from flip and repeal: {laws}.", laws=laws),
        say("No law entrenches itself."),
    ),
    "repeal": _power(
        lambda holder: say("{holder} may repeal a law.", holder=holder),
        say("Nobody may repeal a law."),
    ),
    "seize": _power(
        lambda holder: say("{holder} may seize another player's law.", holder=holder),
        say("Nobody may seize another player's law."),
    ),
    "block": _power(
        lambda holder: say("{holder} may block the vote on a card.", holder=holder),
        say("Nobody may block a vote."),
    ),
    "vote_twice": _power(
        lambda holder: say("{holder} may vote twice on a card.", holder=holder),
        say("Nobody may vote twice."),
    ),
    "facedown_scores": _either(say("Facedown laws score."), say("Facedown laws score nothing.")),
    "extra_laws": _length,
    "table_laws": _if_set(
        lambda laws: say("Players may be accused under {laws}.", laws=laws),
        say("Nobody may be accused."),
    ),
}
"""The wording of each clause, given its value. One that lists laws is given their names."""
