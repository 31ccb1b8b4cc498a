"""How to play, and the captions for a lobby and a result."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook, paragraphs, sentences
from civicgames.core.base.values import FrozenMap
from civicgames.ontheboard.forming import commissioner_cap
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")

TITLE: Final = say("On The Board")
NEVER_A_TIE: Final = say(
    "With an odd number of players the Council never ties, so Hard Power is not used."
)
CAPTIONS: Final = FrozenMap(
    {
        "summary": say(
            "You are member states of the EU. Form its Parliament and Commission, then bargain "
            "over laws to meet your secret goals."
        ),
        "reason.all-laws-decided": say("Every law has been decided."),
        "points.supported": say("Laws enacted"),
        "points.opposed": say("Laws defeated"),
        "points.commissioner": say("Portfolios"),
        "option.may_pass": say("Players may pass their turn"),
        "option.may_pass.help": say(
            "As in the printed rules, nobody has to pick a law at once. If everyone passes, the "
            "first who passed must pick one. Games take a little longer."
        ),
    }
)


def how_to_play(view: View) -> str:
    """The aim, set-up, a turn, the two votes, scoring and the end."""
    return paragraphs(
        say(
            "You are a member state of the European Union. Your secret charter lists laws that "
            "you want enacted and laws that you want defeated. Each pays points if it goes your "
            "way."
        ),
        say(
            "First, everyone makes three secret choices. Share your 10 Members of the European "
            "Parliament (MEPs) among the parties. Split 5 markers between Soft Power and Hard "
            "Power. Rank the Commission's nine portfolios, its fields of work: each goes to "
            "whoever ranks it highest. Everyone gets at least one, and at most {most}.",
            most=commissioner_cap(view.players),
        ),
        sentences(
            say(
                "The Agenda shows the laws on offer. On your turn, pick one whose responsible "
                "portfolio you hold. Submit it to the Parliament, or trash it, which defeats it. "
                "If there is no such law, you are skipped."
            ),
            _passing(view),
        ),
        say(
            "In the Parliament, MEPs vote with their party. The law needs more votes for it than "
            "against. If it has too few, you may multiply your own MEPs who back it by your Soft "
            "Power. That never runs out, but it shows everyone your split."
        ),
        sentences(
            say(
                "Then comes the Council. Argue, bargain and make promises, though none is binding. "
                "Everyone votes yes or no in secret, and the majority decides."
            ),
            _ties(view),
        ),
        _red_boxes(view),
        say(
            "Your charter pays however you voted. An enacted law also gives you 1 point if you "
            "hold any portfolio named on its card."
        ),
        say.plural(
            "The game ends when its {count} law is decided. The most points win, and a tie is "
            "shared.",
            "The game ends when all {count} laws are decided. The most points win, and a tie is "
            "shared.",
            len(view.pack.laws),
        ),
    )


def _passing(view: View) -> str:
    if not view.rules.may_pass:
        return ""
    return say("You may also pass, but if everyone passes, the first who passed must pick a law.")


def _ties(view: View) -> str:
    if view.players % 2:
        return NEVER_A_TIE
    return say(
        "In a tie, everyone adds their Hard Power to their vote. If it is still level, the law "
        "is defeated."
    )


def _red_boxes(view: View) -> str:
    if not any(law.conditions for law in view.pack.laws):
        return ""
    return say("Some laws have a red box (⚑): a special rule that depends on another law's fate.")
