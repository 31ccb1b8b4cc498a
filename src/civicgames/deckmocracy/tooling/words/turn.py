"""What a seat is asked, and what each of its cards would do."""

from collections.abc import Sequence

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.derived import concepts_by_id
from civicgames.deckmocracy.rules import winning_card
from civicgames.deckmocracy.scoring import points_for
from civicgames.deckmocracy.tooling.words.moves import SUITS, face
from civicgames.deckmocracy.view import View

say = Phrasebook("deckmocracy")


def prompt(view: View, names: Sequence[str]) -> str:
    """Whose card is wanted, and the card to beat."""
    seat = view.to_act[0]
    if not view.trick:
        if seat != view.seat:
            return say("Waiting for {player} to start the trick.", player=names[seat])
        return say("Start the trick with any card. Trump is {suit}.", suit=SUITS[view.trump])
    best = _best(view, view.trick)
    return sentences(
        say("Play any card.")
        if seat == view.seat
        else say("Waiting for {player} to play a card.", player=names[seat]),
        say(
            "{player} is ahead with {card}.",
            player=names[best.seat],
            card=face(best.card, view.pack),
        ),
    )


def explain(view: View, action: Action, names: Sequence[str]) -> str:
    """Who would have the trick, its worth to the seat, and which objectives want the card."""
    trick = (*view.trick, action.card)
    best, worth = _best(view, trick), _worth(view, trick)
    rival = {"player": names[best.seat], "card": face(best.card, view.pack)}
    if to_come := view.players - len(trick):
        result = (
            say.plural(
                "You would be ahead, with {count} card still to come.",
                "You would be ahead, with {count} cards still to come.",
                to_come,
            )
            if best.seat == action.seat
            else say("{player} would stay ahead with {card}.", **rival)
        )
        points = say.plural(
            "So far, the trick would be worth {count} point to you.",
            "So far, the trick would be worth {count} points to you.",
            worth,
        )
    else:
        result = (
            say("You would win the trick.")
            if best.seat == action.seat
            else say("{player} would win the trick with {card}.", **rival)
        )
        gain = worth if view.sides[best.seat] == view.sides[action.seat] else 0
        points = (
            say.plural(
                "Your team would gain {count} point.", "Your team would gain {count} points.", gain
            )
            if view.rules.teams
            else say.plural("You would gain {count} point.", "You would gain {count} points.", gain)
        )
    if wanted := objectives_with(view, action.card):
        use = say("This card counts for: {objectives}.", objectives=joined("; ", wanted))
    else:
        use = say("This card is on none of your objectives.")
    return sentences(result, points, use)


def objectives_with(view: View, card: str) -> list[str]:
    """The names of the viewer's objectives, secret or open, that list a concept."""
    objectives = (view.pack.objective(each.objective) for each in view.progress)
    return [objective.name for objective in objectives if card in objective.concepts]


def _best(view: View, trick: Sequence[str]) -> Play:
    card = winning_card(tuple(trick), view.trump, concepts_by_id(view.pack))
    return Play(clockwise(view.leader, view.players)[trick.index(card)], card)


def _worth(view: View, cards: Sequence[str]) -> int:
    """The points that these cards would add to the score of the viewer's side."""
    worth = 0
    for progress in view.progress:
        objective = view.pack.objective(progress.objective)
        worth += sum(line.points for line in points_for(objective, (*progress.won, *cards)))
        worth -= sum(line.points for line in points_for(objective, progress.won))
    return worth
