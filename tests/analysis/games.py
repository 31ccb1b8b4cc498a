"""Whole matches with promises in them."""

from functools import cache
from random import Random

from civicgames import Deal, Match, talk
from tests.support import play_on


def with_promises(match, seed, whispering=0.3, eagerness=0.7, moves=10**6):
    """The match played out. Any seat may promise a vote, on a card or on a proposer's next."""
    rng, seats = Random(seed), range(match.view(None).players)
    while match.to_act and match.step < moves:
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


def interrupted(match, seed, stop=10**6):
    """The match played on with stand-ins and hand-overs, and stopped at a step if it gets there.

    It comes with the names of its last players. A stand-in may make any move, as a model's may.
    """
    rng, names = Random(seed), [f"Pupil {seat}a" for seat in range(match.view(None).players)]
    absence, leaving = rng.choice([0.1, 0.5]), rng.choice([0, 0.03, 0.2])
    while match.to_act and match.step < stop:
        if rng.random() < leaving and len(match.handovers) < 5:
            seat = rng.randrange(len(names))
            match = match.hand_over(seat, former=names[seat])
            names[seat] = names[seat][:-1] + chr(ord(names[seat][-1]) + 1)
        seat = rng.choice(match.to_act)
        if rng.random() >= absence:
            match = with_promises(match, rng.random(), eagerness=0.4, moves=match.step + 1)
        elif rng.random() < 0.5:
            match = match.time_out(seat)
        else:
            match = match._after_move(rng.choice(match.legal_actions(seat)), stand_in=True)
    return match.stop(), names
