"""How to play, for someone who has not read the rulebook."""

from civicgames.core.base.phrases import Phrasebook, paragraphs, sentences
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.options import Rules
from civicgames.keepit.scoring import law_limit
from civicgames.keepit.tooling.words.captions import CAPTIONS
from civicgames.keepit.tooling.words.motions import punishment
from civicgames.keepit.view import View

say = Phrasebook("keepit")


def how_to_play(view: View) -> str:
    """The rules that the game starts with, under this table's options and pack."""
    rules, pack = view.rules, view.pack
    return paragraphs(
        say(
            "You are lawmakers, and every card is a law that could change the rules of this "
            "game. Each law in front of you is a point, and the most points win. So you need "
            "the others' votes: argue, bargain and make promises."
        ),
        _a_term(rules),
        _a_vote(rules, pack),
        _powers(rules, pack),
        _table_laws(view),
        _the_end(view),
    )


def _a_term(rules: Rules) -> str:
    parts = [
        say(
            "You take turns as President, clockwise. A turn is called a term. In your term you "
            "take up to two different actions: present a card for a vote, flip any law facedown "
            "or faceup, or redraw, which swaps your hand for three new cards."
        )
    ]
    if rules.must_act:
        parts.append(CAPTIONS["option.must_act.help"])
    if rules.variant:
        parts.append(
            say(
                "As a term begins, everyone else hands the President a card. "
                "Only those cards can be presented."
            )
        )
    if rules.refill:
        parts.append(CAPTIONS["option.refill.help"])
    return sentences(*parts)


def _a_vote(rules: Rules, pack: Pack) -> str:
    parts = [
        say(
            "Debate a presented card, then vote. If more than half of all players say yes, it "
            "becomes law at once. If not, it is discarded."
        ),
        say(
            "The law goes to the player who handed it in, and the President plays a card from "
            "their own hand facedown as a point."
        )
        if rules.variant
        else say("The law goes in front of the President."),
        say(
            "A faceup law beats the rules given here, so keep an eye on the constitution: the "
            "list of rules in force. A facedown law does nothing, but still scores. A new law "
            "turns facedown any that contradict it."
        ),
    ]
    if any(law.readings for law in pack.laws):
        parts.append(say("If a law can be read in several ways, you vote on its reading too."))
    return sentences(*parts)


def _powers(rules: Rules, pack: Pack) -> str:
    meanings = [settings for law in pack.laws for settings in law.settings]
    if not any(settings.get(power.clause) for settings in meanings for power in Power):
        return ""
    return sentences(
        say(
            "Some laws give players a power. It is not an action, but it may cost cards from "
            "your hand. You are asked whenever you can use one."
        ),
        CAPTIONS["option.powers_any_time.help"] if rules.powers_any_time else "",
    )


def _table_laws(view: View) -> str:
    rules = view.rules
    if not any(law.is_table_law for law in view.pack.laws):
        return ""
    return sentences(
        say(
            "Table laws say how to behave. After each term you may accuse a player of breaking "
            "one that is faceup."
        ),
        say("The players who are not involved decide.")
        if view.players > 2
        else say("It stands only if the accused admits it, by voting yes."),
        punishment(rules.punishment, view.players, rules.forfeit),
        say("Some laws have a punishment of their own.") if rules.penalties else "",
        CAPTIONS["option.accuse_in_debate.help"] if rules.accuse_in_debate else "",
    )


def _the_end(view: View) -> str:
    return sentences(
        say("The game ends when someone has three points.")
        if view.rules.variant
        else say.plural(
            "The game ends when {count} law has passed.",
            "The game ends when {count} laws have passed.",
            law_limit(view.players, 0),
        ),
        say(
            "It also ends when the last card is drawn, or after three rounds in which nobody "
            "presents or draws a card. Players who tie share the win. Then ask yourselves: is "
            "this still a fair republic?"
        ),
    )
