"""Whole matches with promises in them."""

from functools import cache
from random import Random

from civicgames import Deal, Match, talk
from tests.support import play_on


def with_promises(match, seed, whispering=0.3, eagerness=0.7):
    """The match played out. Any seat may promise a vote, on a card or on a proposer's next."""
    rng, seats = Random(seed), range(match.view(None).players)
    while match.to_act:
        seat, cards = rng.choice(seats), talk.debated(match.game, match.view(None))
        on_a_card = cards and rng.random() < 0.7
        about = {"card": rng.choice(cards)} if on_a_card else {"proposer": rng.choice(seats)}
        pledge = talk.Pledge(seat, rng.choice(["yes", "no"]), **about)
        hearer = 0 if seat else 1
        pact = talk.Pact(seat, [pledge], to=[hearer] if rng.random() < whispering else None)
        if rng.random() < eagerness and not match.why_not_say(pact):
            match = match.say(pact)
        match = play_on(match, 1, seed=rng.random())
    return match


@cache
def drawn(game, seed, *, varied=False, laws=()):
    """A game for a few players. A varied one has generated cards, and `laws` are dealt first."""
    rng = Random(seed)
    players = rng.choice(game.PLAYERS[:6])
    pack = game.random_pack(rng) if varied else game.default_pack()
    rules = game.random_rules(players, pack, rng) if varied or seed % 2 else None
    deal = Deal(laws=laws) if laws else None
    match = Match.start(game, players, seed=seed, rules=rules, pack=pack, deal=deal)
    return with_promises(match, seed, eagerness=rng.choice([0.05, 0.4]))
