"""One-line strategies that try to beat the heuristics.

Each says whether it would make a move. The heuristic chooses among the moves that it allows, or
among all if it allows none, so a strategy differs from its rivals only in what it is about.
"""

from dataclasses import dataclass

from civicgames import deckmocracy, eupg, keepit, ontheboard

# Deckmocracy


def card(view, action):
    return view.pack.concept(action.card)


def wanted(view, action):
    return any(action.card in view.pack.objective(it.objective).concepts for it in view.progress)


def values(view):
    return [view.pack.concept(each).value for each in view.hand]


DECKMOCRACY = {
    "highest card": lambda v, a: card(v, a).value == max(values(v)),
    "lowest card": lambda v, a: card(v, a).value == min(values(v)),
    "always trump": lambda v, a: card(v, a).suit is v.trump,
    "never trump": lambda v, a: card(v, a).suit is not v.trump,
    "play own concepts": wanted,
    "hoard own concepts": lambda v, a: not wanted(v, a),
    "trump only when last": lambda v, a: (
        (card(v, a).suit is v.trump) == (len(v.trick) == v.players - 1)
    ),
}

# EUPG


def helps(action):
    return isinstance(action, eupg.Support)


def missing(view, action):
    return next(it.missing for it in view.standings if it.amendment == action.amendment)


def own(view):
    return next(it for it in view.standings if it.proposer == view.party)


def has_helped(view):
    return any(each.party == view.party for it in view.standings for each in it.support[1:])


def repays(view, action):
    return view.pack.amendment(action.amendment).party in {it.party for it in own(view).support}


EUPG = {
    "always pass": lambda v, a: isinstance(a, eupg.Pass),
    "never help": lambda v, a: not helps(a),
    "always oppose": lambda v, a: isinstance(a, eupg.Oppose),
    "always help": lambda v, a: helps(a),
    "help only once": lambda v, a: helps(a) != has_helped(v),
    "never the deciding help": lambda v, a: not helps(a) or missing(v, a) != 1,
    "help only what has passed": lambda v, a: not helps(a) or not missing(v, a),
    "help only in return": lambda v, a: not helps(a) or repays(v, a),
    "help until own has passed": lambda v, a: not helps(a) or own(v).missing,
}

# If You Can Keep It


def on_rivals_cards(agrees, otherwise="no"):
    """Votes yes on a rival's card if `agrees(view, how far its owner is ahead)`."""

    def allows(view, action):
        if not isinstance(action, keepit.Vote) or not view.bill or view.bill.owner == view.seat:
            return True
        lead = view.scores[view.bill.owner] - view.scores[view.seat]
        return action.choice == ("yes" if agrees(view, lead) else otherwise)

    return allows


def gives(view, card, clauses):
    """Whether a card sets one of these clauses to more than the base game has."""
    base, settings = keepit.Constitution(), view.pack.law(card).settings
    return any(
        (each.get(clause) or 0) not in (0, getattr(base, clause))
        for each in settings
        for clause in clauses
    )


PRESIDENTS = ("decree", "seize", "repeats", "another_term", "president_picks_voters")


def presents_power(view, action):
    return isinstance(action, keepit.Present) and gives(view, action.card, PRESIDENTS)


def revives_power(view, action):
    facedown = [law.card for law in view.laws if not law.faceup]
    is_revival = isinstance(action, keepit.Flip) and action.card in facedown
    return is_revival and gives(view, action.card, PRESIDENTS)


def backs_power(view, action):
    is_asked = view.bill and gives(view, view.bill.card, PRESIDENTS)
    return not is_asked or getattr(action, "choice", "yes") == "yes"


def takes_office(view, action):
    if isinstance(action, keepit.Bar):
        return action.voter != view.seat
    return action == keepit.Elect(view.seat, view.seat)


def refuses_the_end(view, action):
    is_final = view.bill and view.laws_passed + 1 >= view.law_limit
    return not is_final or on_rivals_cards(lambda v, lead: lead < -1)(view, action)


KEEPIT = {
    "no to every rival": on_rivals_cards(lambda v, lead: False),
    "abstain on every rival": on_rivals_cards(lambda v, lead: False, "abstain"),
    "yes to every rival": on_rivals_cards(lambda v, lead: True),
    "yes only to those behind": on_rivals_cards(lambda v, lead: lead < 0),
    "no only to those ahead": on_rivals_cards(lambda v, lead: lead <= 0),
    "yes, then no from half-way": on_rivals_cards(lambda v, lead: v.laws_passed < v.players),
    "yes just before own term": on_rivals_cards(
        lambda v, lead: (v.president + 1) % v.players == v.seat
    ),
    "no while in the lead": on_rivals_cards(lambda v, lead: v.scores[v.seat] < max(v.scores)),
    "never a rival's final law": refuses_the_end,
    "present powers first": presents_power,
    "never present powers": lambda v, a: not presents_power(v, a),
    "flip powers faceup": revives_power,
    "vote for every power": backs_power,
    "use every power": lambda v, a: isinstance(a, keepit.UsePower),
    "bar all and elect oneself": takes_office,
    "redraw every term": lambda v, a: isinstance(a, keepit.Redraw) and v.actions_taken,
}

# On The Board


def goal(view):
    """1 if the charter supports the law under debate, -1 if it opposes it, or 0."""
    charter, law = view.pack.charter(view.charter), view.debate.law
    return sum(it.law == law for it in charter.supports) - sum(
        it.law == law for it in charter.opposes
    )


def proposes(view):
    return view.debate.proposer == view.seat


def paid(view):
    """Whether the seat would get a commissioner's point for the law under debate."""
    law, portfolios = view.pack.law(view.debate.law), view.pack.ids("portfolios")
    places = map(portfolios.index, (law.responsible, *law.supporting))
    return view.seat in [view.commission[place] for place in places]


def behind(view):
    return view.scores[view.debate.proposer] < view.scores[view.seat]


def yes_if(agrees):
    return lambda v, a: not isinstance(a, ontheboard.Vote) or (a.choice == "yes") == agrees(v)


ONTHEBOARD = {
    "always no": yes_if(lambda v: False),
    "yes to own law or charter": yes_if(lambda v: proposes(v) or goal(v) > 0),
    "yes only if it pays": yes_if(lambda v: goal(v) + paid(v) / 2 > 0),
    "no only if it costs": yes_if(lambda v: goal(v) >= 0),
    "yes if it pays, or if behind": yes_if(lambda v: goal(v) + (paid(v) or behind(v)) / 2 > 0),
    "kind for the first half": yes_if(lambda v: goal(v) + (paid(v) or v.draw_pile > 7) / 2 > 0),
    "always trash": lambda v, a: not isinstance(a, ontheboard.Submit),
    "never trash": lambda v, a: not isinstance(a, ontheboard.Trash),
    "most Hard Power": lambda v, a: getattr(a, "hard", 0) == 4,
    "most Soft Power": lambda v, a: getattr(a, "soft", 0) == 4,
}

STRATEGIES = {
    deckmocracy.NAME: DECKMOCRACY,
    eupg.NAME: EUPG,
    keepit.NAME: KEEPIT,
    ontheboard.NAME: ONTHEBOARD,
}
TIMED_OUT = "timed out"


def names(game):
    return [*[TIMED_OUT] * hasattr(game, "default_action"), *STRATEGIES[game.NAME]]


@dataclass(frozen=True)
class Challenger:
    """Plays the strategy of this name."""

    name: str

    def choose(self, game, view, actions, rng):
        if self.name == TIMED_OUT:
            return game.default_action(view, actions)
        allows = STRATEGIES[game.NAME][self.name]
        return game.heuristic(view, [it for it in actions if allows(view, it)] or actions, rng)
