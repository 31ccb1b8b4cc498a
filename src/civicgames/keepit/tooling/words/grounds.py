"""A sentence for each ground on which a bot votes."""

from collections.abc import Callable, Mapping
from typing import Final

from civicgames.core.base.phrases import Phrasebook
from civicgames.keepit.tooling.judgement.stances import Ground

say = Phrasebook("keepit")

SENTENCES: Final[Mapping[str, Callable[[str, str], str]]] = {
    Ground.OWN_MOTION: lambda name, _: say(
        "{player} voted yes, since the proposal was its own.", player=name
    ),
    Ground.ACCUSED: lambda name, _: say(
        "{player} voted no, since the motion was aimed at it.", player=name
    ),
    Ground.WINS: lambda name, _: say(
        "{player} voted yes, since this would end the game with it among the winners.", player=name
    ),
    Ground.COULD_STILL_WIN: lambda name, _: say(
        "{player} voted no, since this would end a game in which it could still do better.",
        player=name,
    ),
    Ground.CANNOT_WIN: lambda name, _: say(
        "{player} voted yes to end the game, since it saw no way to catch up.", player=name
    ),
    Ground.GAVE_WAY: lambda name, _: say(
        "{player} gave way and voted yes, since it no longer expected to pass a card itself.",
        player=name,
    ),
    Ground.LOSES_VOTE: lambda name, _: say(
        "{player} voted no, since this could cost it its vote.", player=name
    ),
    Ground.REGAINS_VOTE: lambda name, _: say(
        "{player} voted yes, since this would protect its vote.", player=name
    ),
    Ground.LOSES_POWER: lambda name, _: say(
        "{player} voted no, since this would leave it with less power.", player=name
    ),
    Ground.GAINS_POWER: lambda name, _: say(
        "{player} voted yes, since this would give it more power.", player=name
    ),
    Ground.LOSES_OFFICE: lambda name, _: say(
        "{player} voted no, since this would harm its chances of the presidency.", player=name
    ),
    Ground.GAINS_OFFICE: lambda name, _: say(
        "{player} voted yes, since this would help its chances of the presidency.", player=name
    ),
    Ground.LOSES_POINTS: lambda name, _: say(
        "{player} voted no, since this would set it back on points.", player=name
    ),
    Ground.GAINS_POINTS: lambda name, _: say(
        "{player} voted yes, since this would help it on points.", player=name
    ),
    Ground.STRENGTHENS_RIVAL: lambda name, _: say(
        "{player} voted no, since this would strengthen a rival.", player=name
    ),
    Ground.WEAKENS_RIVAL: lambda name, _: say(
        "{player} voted yes, since this would weaken a rival.", player=name
    ),
    Ground.HARDER_TO_PASS: lambda name, _: say(
        "{player} voted no, since this would make its own cards harder to pass.", player=name
    ),
    Ground.EASIER_TO_PASS: lambda name, _: say(
        "{player} voted yes, since this would make its own cards easier to pass.", player=name
    ),
    Ground.BAD_LENGTH: lambda name, _: say(
        "{player} voted no, since the new length of the game would favour a rival.", player=name
    ),
    Ground.GOOD_LENGTH: lambda name, _: say(
        "{player} voted yes, since the new length of the game would favour it.", player=name
    ),
    Ground.UNSUPPORTIVE: lambda name, rival: say(
        "{player} voted no, since {rival} had lately not backed the cards of others.",
        player=name,
        rival=rival,
    ),
    Ground.FAR_AHEAD: lambda name, rival: say(
        "{player} voted no, since {rival} was well ahead of it.", player=name, rival=rival
    ),
    f"{Ground.AHEAD}-yes": lambda name, rival: say(
        "{player} was torn, since {rival} was a point ahead, and chance made it vote yes.",
        player=name,
        rival=rival,
    ),
    f"{Ground.AHEAD}-no": lambda name, rival: say(
        "{player} was torn, since {rival} was a point ahead, and chance made it vote no.",
        player=name,
        rival=rival,
    ),
    Ground.NOT_AHEAD: lambda name, rival: say(
        "{player} voted yes, since it saw little harm in the law, and {rival} was not ahead of it.",
        player=name,
        rival=rival,
    ),
    Ground.HARMLESS: lambda name, _: say(
        "{player} voted yes, since it saw little harm in this.", player=name
    ),
    Ground.ACCUSED_AHEAD: lambda name, rival: say(
        "{player} voted yes, since {rival} was ahead of it.", player=name, rival=rival
    ),
    Ground.ACCUSED_NOT_AHEAD: lambda name, rival: say(
        "{player} voted no, since {rival} was not ahead of it.", player=name, rival=rival
    ),
}
