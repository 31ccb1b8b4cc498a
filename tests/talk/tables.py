"""Tables to talk at, and players who say anything that comes to mind."""

from functools import cache
from random import Random

import pytest

from civicgames import GAMES, Match, keepit
from civicgames.keepit import effects
from civicgames.talk import Accept, Decline, Message, Pact, Pledge
from tests.talk.referee import JUDGES

every_voting_game = pytest.mark.parametrize("game", list(JUDGES), indirect=True)

_DRAMA = [
    (effects.Veto(holder=keepit.Holder.ANYONE),),
    (effects.Veto(holder=keepit.Holder.OPPOSITION, cost=1), effects.Override()),
    (effects.Veto(), effects.Override(), effects.SecretBallot()),
    (effects.Block(),),
    (effects.Block(cost=0), effects.VoteTwice()),
    (effects.Decree(holder=keepit.Holder.ANYONE, cost=1),),
    (effects.Impeach(cost=0),),
    (effects.SecretBallot(),),
    (effects.RollCall(),),
    (effects.PresidentPicksVoters(),),
    (effects.LeaderLosesVote(), effects.Repeal()),
    (effects.DrawEachTerm(), effects.LongerGame()),
    (),
    (),
]
_READINGS = (keepit.Reading(text="This way."), keepit.Reading(text="That way."))
DRAMATIC = keepit.Pack(
    laws=[
        keepit.Law(id=f"law-{n}", name=f"Law {n}", effects=each, readings=_READINGS * (n % 5 == 0))
        for n, each in enumerate(_DRAMA * 4)
    ]
)
"""Keep It with only the laws that bear on a pledge."""


def generated(game, rng):
    """A match at its start, with any players, rules and pack."""
    players = rng.choice(game.PLAYERS[: rng.choice([3, 99])])
    packs = [game.default_pack(), game.random_pack(rng), *[DRAMATIC] * 4 * (game is keepit)]
    pack = rng.choice(packs)
    rules = game.random_rules(players, pack, rng)
    return Match.start(game, players, seed=rng.randrange(10**9), rules=rules, pack=pack)


def any_move(match, rng):
    """Most votes are for, so that laws pass and their powers are used."""
    actions = match.legal_actions(rng.choice(match.to_act))
    ayes = [action for action in actions if getattr(action, "choice", None) == "yes"]
    return rng.choice(ayes if ayes and rng.random() < 0.7 else actions)


def any_remark(match, rng, ids=()):
    """A remark that may well be refused. `ids` are of pacts to answer, besides the open ones."""
    seats = range(match.state.setup.players)
    seat, roll = rng.choice(seats), rng.random()
    to = rng.choice([None, rng.sample(seats, rng.randint(1, len(seats)))])
    if roll < 0.1 or match.game.NAME not in JUDGES:
        return Message(seat, f"Remark {rng.randrange(100)}", to)
    pacts = match.conversation(seat).open_pacts
    if roll < 0.5 and pacts:
        pact = rng.choice(pacts[-3:])
        return rng.choice([Accept] * 5 + [Decline])(rng.choice(pact.waiting * 3 + (seat,)), pact.id)
    if roll < 0.55 and ids:
        return rng.choice([Accept, Decline])(seat, rng.choice(ids[-8:]))
    voters = [rng.choice([seat, *(to or seats), rng.choice(seats)]) for _ in range(3)]
    voters = rng.choice([[seat], voters[:1], voters[:2], voters])
    return Pact(seat, tuple(dict.fromkeys(_any_pledge(match, each, rng) for each in voters)), to)


def _any_pledge(match, voter, rng):
    """Cards in somebody's hand or in the news are the likeliest to come to a vote."""
    setup, choice = match.state.setup, rng.choice(["yes", "yes", "no"])
    if rng.random() < 0.4:
        return Pledge(voter, choice, proposer=rng.choice([*match.to_act, *range(setup.players)]))
    cards = JUDGES[match.game.NAME].cards(setup.pack)
    view = match.view(rng.choice(match.to_act or [0]))
    near = [card for card in getattr(view, "hand", ()) if card in cards]
    near += [each.law for each in getattr(view, "agenda", ())]
    near += [each.amendment for each in getattr(view, "standings", ())]
    near += [view.bill.card] * 4 if getattr(view, "bill", None) else []
    far = [*rng.sample(cards, min(2, len(cards))), "no-such"]
    return Pledge(voter, choice, card=rng.choice(near * 3 + far))


@cache
def talkative(name, seed=0, players=4):
    """A whole match of a shipped game, with talk of every kind."""
    match, rng = Match.start(GAMES[name], players, seed=seed), Random(seed)
    while True:
        for _ in range(rng.choice([0, 1, 3]) * (4 if name == "eupg" else 1)):
            remark = any_remark(match, rng)
            match = match if match.why_not_say(remark) else match.say(remark)
        if not match.to_act:
            return match.say(Message(0, "Good game."))
        match = match.play(any_move(match, rng))
