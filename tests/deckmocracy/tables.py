"""Scripted positions, all reached by legal play."""

from attrs import evolve
from hypothesis import strategies as st

from civicgames import Deal, Match, testing
from civicgames import deckmocracy as game

PACK = game.default_pack()
TABLES = {"rules": testing.rules(game), "pack": st.just(PACK) | testing.packs(game)}
"""Any rules and any pack, as arguments for the testing kit's strategies."""


def card(suit, value):
    return next(c.id for c in PACK.concepts if (c.suit, c.value) == (suit, value))


def one_trick(cards, trump, rules=None):
    """Seat 0 leads, and each seat plays its one of `cards`."""
    spare = [each for each in PACK.ids("concepts") if each not in (*cards, trump)]
    hands = [each for played in cards for each in (played, spare.pop(), spare.pop())]
    deal = Deal(concepts=[*hands, trump], first=[0])
    match = Match.start(game, len(cards), seed=0, deal=deal, rules=rules)
    for seat, played in enumerate(cards):
        match = match.play(game.Play(seat, played))
    return match


def play_out(state):
    while actions := game.legal_actions(state):
        state = game.apply(state, actions[0])
    return state


def with_objectives(**concepts):
    made = [game.Objective(id=name, name=name, concepts=cards) for name, cards in concepts.items()]
    return evolve(PACK, objectives=made)


def shared_out():
    """A two-player deal and the cards that each seat wins in it: 30 each."""
    for seed in range(1000):
        match = Match.start(game, 2, seed=seed)
        while actions := game.legal_actions(match.state):
            match = match.play(actions[0])
        if match.view(None).cards_won == (30, 30):
            return match.state.setup.deal, won_by_seat(match)
    raise AssertionError("no even game")


def won_by_seat(match):
    won = [[] for _ in range(match.state.setup.players)]
    for event in match.events:
        if isinstance(event, game.TrickWon):
            won[event.seat] += event.cards
    return won
