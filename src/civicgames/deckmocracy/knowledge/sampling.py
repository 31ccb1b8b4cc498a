"""A whole game that fits one seat's memory: a deal that agrees with it, replayed."""

from random import Random

from attrs import evolve

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.bases import recall_of
from civicgames.core.deal import Deal
from civicgames.core.decks import unseen
from civicgames.core.setup import Setup
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Play
from civicgames.deckmocracy.dealing import deal_objectives, lay_out
from civicgames.deckmocracy.lookups import Lookups
from civicgames.deckmocracy.recall import Recall, places_received
from civicgames.deckmocracy.rules import apply
from civicgames.deckmocracy.state import HAND_SIZE, State
from civicgames.deckmocracy.view import View


def sample_state(view: View, rng: Random) -> State:
    """A random state that the owner of a recall view cannot tell from the real one."""
    recall: Recall = recall_of(view, View)
    rounds = [(trick.leader, trick.cards) for trick in recall.tricks] + [(view.leader, view.trick)]
    plays = [
        Play(seat, card)
        for leader, cards in rounds
        for seat, card in zip(clockwise(leader, view.players), cards, strict=False)
    ]
    first = rounds[0][0]
    deal = Deal(
        concepts=_concepts(view, recall, plays, rng),
        objectives=_objectives(view, rng),
        first=[first, *shuffled(clockwise(first, view.players)[1:], rng)],
    )
    state = lay_out(Setup(view.players, view.rules, view.pack, deal))
    for play in plays:
        state = apply(state, play)
    return state


def _concepts(view: View, recall: Recall, plays: list[Play], rng: Random) -> list[str]:
    """Follow each place in the deck to the hand that it went to, and name it when it is played."""
    players, cards = view.players, view.pack.ids("concepts")
    deck = {players * HAND_SIZE: view.trump_card}
    received = [
        places_received(seat, players, recall.tricks, len(cards)) for seat in range(players)
    ]
    for number, play in enumerate(plays):
        if play.seat != view.seat and play.card != view.trump_card:
            so_far = received[play.seat][: HAND_SIZE + number // players]
            held = [place for place in so_far if place not in deck]
            deck[pick(held, rng)] = play.card
    if view.seat is not None:
        deck.update(zip(received[view.seat], recall.received, strict=True))
    rest = iter(shuffled(unseen(cards, deck.values()), rng))
    return [deck.get(place) or next(rest) for place in range(len(cards))]


def _objectives(view: View, rng: Random) -> list[str]:
    """The secret ones a row at a time, as they are dealt; then the open ones and the rest."""
    pack, sides = view.pack, len(view.cards_won)
    rest = shuffled(unseen(pack.ids("objectives"), view.open_objectives), rng)
    if view.revealed_objectives is not None:
        secret = view.revealed_objectives
    elif view.seat is None:
        rules = evolve(view.rules, open_objectives=0, chosen_objectives=())
        secret, _ = deal_objectives(tuple(rest), sides, rules, pack)
    else:
        alike = Lookups.of(pack).by_size(unseen(rest, view.secret_objectives))
        sizes = [len(pack.objective(card).concepts) for card in view.secret_objectives]
        secret = tuple(
            view.secret_objectives
            if side == view.sides[view.seat]
            else tuple(alike[size].pop() for size in sizes)
            for side in range(sides)
        )
    rows = [card for row in zip(*secret, strict=True) for card in row]
    return [*rows, *view.open_objectives, *unseen(rest, rows)]
