"""What a move would do, from the view alone."""

from collections.abc import Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, one_of, sentences
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.scoring import FOR_EACH_OPPONENT, awards
from civicgames.eupg.tooling.words.moves import prospect, title, titles
from civicgames.eupg.tooling.words.prompts import open_to
from civicgames.eupg.view import View

say = Phrasebook("eupg")


def explain(view: View, action: Action, names: Sequence[str]) -> str:
    """What the move would do to an amendment and to the points."""
    if isinstance(action, Pass):
        return _passing(view)
    if isinstance(action, Propose):
        return _proposing(view, action)
    return _placing(view, action)


def _proposing(view: View, action: Propose) -> str:
    return sentences(
        say(
            "Your party would propose {amendment} and use up {opinion}. The choice is final, and "
            "secret until all have chosen.",
            **titles(view.pack, action.amendment, action.opinion),
        ),
        prospect(view.needed - 1),
        say("If it passes, you get 3 points, less 1 for each party that opposes it."),
    )


def _placing(view: View, action: Support | Oppose) -> str:
    standing = next((it for it in view.standings if it.amendment == action.amendment), None)
    amendment = title(view.pack, action.amendment)
    if standing is None:
        return say("No amendment {amendment} is on the table.", amendment=amendment)
    proposer = view.pack.party(standing.proposer).name
    points = sum(line.points for party, line in awards(standing) if party == standing.proposer)
    if isinstance(action, Support):
        effect = sentences(
            _supported(amendment, standing.missing),
            say(
                "If it passes, your party gets 1 point, and {party} up to {points}.",
                party=proposer,
                points=points,
            ),
        )
    else:
        effect = sentences(
            say(
                "If {amendment} passes, the points for {party} would drop "
                "from {before} to {after}.",
                amendment=amendment,
                party=proposer,
                before=points,
                after=points + FOR_EACH_OPPONENT,
            ),
            say("Opposing removes no support."),
            prospect(standing.missing),
        )
    others = [it for it in open_to(view, [action.opinion]) if it != action.amendment]
    if not others:
        return effect
    cost = say(
        "You could then not use this opinion on {amendments}.",
        amendments=one_of(title(view.pack, each) for each in others),
    )
    return sentences(effect, cost)


def _supported(amendment: str, missing: int) -> str:
    if missing == 0:
        return say("{amendment} has enough support to pass already.", amendment=amendment)
    if missing == 1:
        return say("{amendment} would have enough support to pass.", amendment=amendment)
    return say.plural(
        "{amendment} would still need {count} more supporter.",
        "{amendment} would still need {count} more supporters.",
        missing - 1,
        amendment=amendment,
    )


def _passing(view: View) -> str:
    if any(view.parties[seat] != view.party for seat in view.to_act):
        return say(
            "Your party would place nothing for now. It may act again only if another party "
            "places an opinion."
        )
    passing = [title(view.pack, each.amendment) for each in view.standings if not each.missing]
    return sentences(
        say("No other party is left to act, so the game would end."),
        say("What would pass: {amendments}.", amendments=all_of(passing))
        if passing
        else say("No amendment would pass."),
    )
