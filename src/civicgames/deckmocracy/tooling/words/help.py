"""How to play, and the captions of a lobby and a result."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook, paragraphs, sentences
from civicgames.core.base.values import FrozenMap
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.view import View

say = Phrasebook("deckmocracy")

CAPTIONS: Final = FrozenMap(
    {
        "summary": say("Win tricks to collect the concepts behind real events in democracies."),
        "reason.all-cards-played": say("All the cards have been played."),
        "reason.campaign-complete": say("All ten games of the campaign have been played."),
        "tie-break.matching-cards": say("The tie goes to more won cards that match an objective."),
        "tie-break.cards-won": say("The tie goes to more cards won."),
        "points.concepts": say("Concepts"),
        "points.completed": say("Completed"),
        "points.game": say("Game"),
        "option.teams": say("Teams"),
        "option.teams.help": say(
            "Partners sit opposite each other and score together. Four people play as two teams, "
            "and six as two or three. Without teams, everyone plays alone."
        ),
        "option.teams.2": say("Two teams"),
        "option.teams.3": say("Three teams"),
        "option.secret_objectives": say("Secret objectives"),
        "option.secret_objectives.help": say(
            "How many each player or team gets. With none, a first game is easier to follow."
        ),
        "option.open_objectives": say("Open objectives"),
        "option.open_objectives.help": say("How many lie face up and score for everyone."),
        "option.chosen_objectives": say("Chosen objectives"),
        "option.chosen_objectives.help": say(
            "Pick open objectives that suit your lesson. The rest are dealt at random."
        ),
    }
)


def how_to_play(view: View) -> str:
    """The aim, a trick, scoring, the end and table talk."""
    aim = say(
        "Each card is a concept, such as a right or an institution, with a suit (its colour) and "
        "a number from 1 to 12. An objective is an event in a democracy, and lists the concepts "
        "behind it. Win those cards to score."
    )
    return paragraphs(
        sentences(aim, *_objectives(view.rules)),
        say(
            "You hold three cards. In turn, everyone plays one card face up: together these are "
            "a trick. You may play any card, whatever its suit."
        ),
        say(
            "One suit is trump for the whole game, and the highest trump wins the trick. If "
            "nobody plays a trump, the highest card in the suit of the first card wins. The winner "
            "takes all the trick's cards and starts the next trick. Everyone draws a new card "
            "while the pile lasts."
        ),
        say(
            "Each of your objectives gives you 1 point for every concept on it that you have won, "
            "and 2 more if you have them all. A card on two objectives scores twice. Other cards "
            "score nothing, so save your strong cards for tricks that matter."
        ),
        say(
            "The game ends when all 60 cards have been played, and the most points win. A tie goes "
            "to more won cards that match an objective, then to more cards won. After that, the "
            "win is shared."
        ),
        sentences(
            say(
                "You play in teams. Partners share objectives, won cards and points, but not hands."
            )
            if view.rules.teams
            else say("At this table everyone plays alone."),
            say(
                "In a game with teams, partners may talk, but must not hint at the numbers or "
                "suits in their hands, by word or by gesture."
            ),
        ),
    )


def _objectives(rules: Rules) -> list[str]:
    secret = say.plural(
        "You have {count} secret objective, which your rivals cannot see.",
        "You have {count} secret objectives, which your rivals cannot see.",
        rules.secret_objectives,
    )
    shared = say.plural(
        "There is {count} open objective, which counts for everyone.",
        "There are {count} open objectives, which count for everyone.",
        rules.open_objectives,
    )
    counts = ((secret, rules.secret_objectives), (shared, rules.open_objectives))
    return [text for text, count in counts if count] or [
        say("This table has no objectives, so just win as many cards as you can.")
    ]
