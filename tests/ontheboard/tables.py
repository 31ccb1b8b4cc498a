"""Positions for the tests, all reached by legal play."""

from random import Random

from civicgames import Deal
from civicgames import ontheboard as game

PACK = game.default_pack()
PORTFOLIOS = GD, JS, EC, AG, DE, WL, IN, IA, SE = PACK.ids("portfolios")
PARTIES = PACK.ids("parties")

CLIMATE = "climate-protection"
WATER = "penalizing-water-pollution"
LEVY = "carbon-border-levy"
EQF = "european-qualifications-framework"
PESTICIDES = "halving-pesticide-use"
DATA = "data-protection"
NUCLEAR = "nuclear-research-fund"
BORDER = "european-border-and-coast-guard-agency"
RETENTION = "retention-of-telecom-records"
DEFENCE = "european-defence-force"

SOCIALISTS, LIBERALS, CONSERVATIVES, EUROSCEPTICS = (
    (10, 0, 0, 0),
    (0, 10, 0, 0),
    (0, 0, 10, 0),
    (0, 0, 0, 10),
)
WANTS = ((GD, JS, EC), (AG, DE), (WL, IN), (IA, SE))


def form(meps=LIBERALS, soft=2, wants=()):
    """The arguments of `setup_actions`. The portfolios that are not wanted come in pack order."""
    ranked = [*wants, *(each for each in PORTFOLIOS if each not in wants)]
    shares = dict(zip(PARTIES, meps, strict=True))
    return {"meps": shares, "soft": soft, "hard": 5 - soft, "priorities": ranked}


def play(state, *actions):
    for action in actions:
        state = game.apply(state, action)
        game.check_invariants(state)
    return state


def fill_in(state, seat, **choices):
    return play(state, *game.setup_actions(game.view(state, seat), **form(**choices)))


def formed(*laws, wants=WANTS, meps=None, soft=None, first=0, charters=(), dice=None, **options):
    """A table after set-up, with these laws on top. By default every MEP is a Liberal."""
    deal = Deal.unshuffled(dice, laws=laws, first=[first], charters=charters)
    players = len(wants)
    state = game.new_game(players, deal=deal, **options)
    for seat in range(players):
        own = {"meps": meps[seat] if meps else LIBERALS, "soft": soft[seat] if soft else 2}
        state = fill_in(state, seat, wants=wants[seat], **own)
    return state


def vote(state, votes):
    """The Council's votes, as one letter a seat: `"yynn"`."""
    choices = [{"y": "yes", "n": "no"}[letter] for letter in votes]
    return play(state, *(game.Vote(seat, choice) for seat, choice in enumerate(choices)))


def told(state, kind):
    return [event for event in state.events if isinstance(event, kind)]


def proposal(state, law):
    return next(each for each in game.view(state, None).agenda if each.law == law)


def code(state, action):
    return game.why_illegal(state, action).code


def random_line(players, seed, pack=None, rules=None):
    """Each move of a random game that submits more than it trashes, and the state after it."""
    rng, state = Random(seed), game.new_game(players, seed=seed, pack=pack, rules=rules)
    yield None, state
    while actions := game.legal_actions(state):
        action = rng.choice(actions)
        if isinstance(action, game.Trash):
            action = rng.choice(actions)
        state = game.apply(state, action)
        yield action, state
