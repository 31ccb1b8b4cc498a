"""How to play, and the captions of a lobby and a result."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook, paragraphs, sentences
from civicgames.core.base.values import FrozenMap
from civicgames.eupg.view import View

say = Phrasebook("eupg")

CAPTIONS: Final = FrozenMap(
    {
        "summary": say(
            "Play a party in the European Parliament, and win allies for your amendment."
        ),
        "pledges": say(
            "In a pact, a vote for an amendment is an opinion that supports it, and a vote against "
            "is one that opposes it. Promise only what your opinions fit."
        ),
        "reason.nothing-to-place": say("No party has an opinion left that fits."),
        "reason.debate-closed": say("Every party has passed or has nothing left to place."),
        "reason.series-complete": say("All rounds of the series have been played."),
        "points.proposed": say("Own amendment"),
        "points.opposition": say("Opposition"),
        "points.supported": say("Support"),
        "points.game": say("Round"),
        "option.three_to_pass": say("With three players, all must agree"),
        "option.three_to_pass.help": say(
            "An amendment then needs all three parties instead of two, so fewer pass. With four "
            "or more players this changes nothing."
        ),
    }
)


def how_to_play(view: View) -> str:
    """The aim, how cards fit, the two phases, scoring and the end."""
    aim = say(
        'You are a party in the European Parliament. The scenario, "{scenario}", sets out a '
        "problem, and the Commission's Action Plans and Budget to solve it. Each party wants to "
        "pass an amendment: a change to one of them. Your party's manifesto says "
        "what you stand for.",
        scenario=view.pack.scenario.name,
    )
    teams = say(
        "Players in the same party share its cards and points. A move by any of them binds the "
        "whole party, so agree first."
    )
    return paragraphs(
        sentences(aim, teams if len(set(view.parties)) < view.players else ""),
        say(
            "Your party holds amendments and people's opinions. Each card is for or against a plan "
            "or the Budget. An opinion fits an amendment only if both are about the same thing. If "
            "they lean the same way, it can support the amendment. If not, it can oppose it."
        ),
        say(
            "First, each party secretly chooses one of its amendments and an opinion that supports "
            "it. All choices are revealed together."
        ),
        say(
            "Then comes the debate, which has no turns. Place your other opinions on other "
            "parties' amendments, at most one on each. An opinion is used once and cannot be taken "
            "back. Talk and make deals, but no promise is binding. You may also pass, and act "
            "again if another party then places an opinion."
        ),
        sentences(
            majority(view),
            say(
                "That includes the party that proposed it, which then gets 3 points, less 1 for "
                "each opposing opinion. Every other supporter gets 1 point. Opposing removes no "
                "support, and a failed amendment scores nothing."
            ),
        ),
        say(
            "The game ends when every party has passed or has nothing left to place. Several "
            "amendments can succeed. The most points win, and a tie is a shared win."
        ),
    )


def majority(view: View) -> str:
    """What an amendment needs at this table."""
    return say(
        "An amendment passes with support from {needed} of the {parties} parties.",
        needed=view.needed,
        parties=len(set(view.parties)),
    )
