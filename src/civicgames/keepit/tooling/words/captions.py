"""Short texts for a verdict, a score and a lobby."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.keepit.business import Ending
from civicgames.keepit.tooling.facts import MARKS

say = Phrasebook("keepit")

ENDINGS: Final = {
    Ending.FINAL_LAW: say("The final law has passed."),
    Ending.THREE_POINTS: say("A player has reached three points."),
    Ending.DECK_EMPTY: say("The last card has been drawn."),
    Ending.STALEMATE: say("Three rounds have gone by with no card presented or drawn."),
}
CAPTIONS: Final = FrozenMap(
    {
        "summary": say(
            "Take turns as President and pass laws that change the rules of the game itself. "
            "Can you win and still keep the republic?"
        ),
        **{f"reason.{ending}": text for ending, text in ENDINGS.items()},
        **{f"mark.{mark}": text for mark, text in MARKS.items()},
        "points.law": say("Faceup laws"),
        "points.facedown-law": say("Facedown laws"),
        "points.point-cards": say("Point cards"),
        "option.variant": say("Variant: the President presents the others' cards"),
        "option.variant.help": say(
            "Each term, everyone else hands the President a card. A law scores for the player "
            "who handed it in, and the President scores too. Three points end the game."
        ),
        "option.refill": say("Refill hands (only in the variant)"),
        "option.refill.help": say(
            "As each term begins, everyone refills their hand to three cards."
        ),
        "option.must_act": say("The President must act"),
        "option.must_act.help": say("The President must take two actions where possible."),
        "option.punishment": say("Punishment for breaking a table law"),
        "option.punishment.help": say(
            "Table laws are about behaviour, so the players uphold them by accusing each other. "
            "A punishment lasts as many terms as there are players. A forfeit is done at once."
        ),
        "option.punishment.no-vote": say("No vote on cards"),
        "option.punishment.no-actions": say("No actions or powers"),
        "option.punishment.no-presidency": say("No term as President"),
        "option.punishment.forfeit": say("A forfeit"),
        "option.forfeit": say("The forfeit"),
        "option.forfeit.help": say(
            "If the punishment is a forfeit, write what the player must do, such as sing a verse."
        ),
        "option.penalties": say("Punishments for particular laws"),
        "option.penalties.help": say("Give some table laws a punishment of their own."),
        "option.powers_any_time": say("Powers in the middle of a term"),
        "option.powers_any_time.help": say(
            "The other players may also use their powers after each flip and redraw."
        ),
        "option.accuse_in_debate": say("Accusations during the debate"),
        "option.accuse_in_debate.help": say(
            "Players may also accuse each other before the vote on a card. "
            "Whoever is found guilty then loses only their vote on that card."
        ),
    }
)
