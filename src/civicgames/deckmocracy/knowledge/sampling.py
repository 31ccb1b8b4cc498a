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
from civicgames.deckmocracy.derived import by_size
from civicgames.deckmocracy.pile import HAND_SIZE, deal_cards, draw_cards
from civicgames.deckmocracy.rules import apply
from civicgames.deckmocracy.state import State
from civicgames.deckmocracy.view import Recall, View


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
    """Deal blank cards as the game went, and write on each what it turned out to be."""
    players, cards = view.players, view.pack.ids("concepts")
    blanks = tuple(map(str, range(len(cards))))
    received, pile = deal_cards(blanks, players)
    deck = {pile[-1]: view.trump_card}
    for trick in recall.tricks:
        received, pile = draw_cards(received, pile, trick.seat)
    for number, play in enumerate(plays):
        if play.seat != view.seat and play.card != view.trump_card:
            so_far = received[play.seat][: HAND_SIZE + number // players]
            held = [blank for blank in so_far if blank not in deck]
            deck[pick(held, rng)] = play.card
    if view.seat is not None:
        deck.update(zip(received[view.seat], recall.received, strict=True))
    rest = iter(shuffled(unseen(cards, deck.values()), rng))
    return [deck.get(blank) or next(rest) for blank in blanks]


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
        alike = by_size(pack, unseen(rest, view.secret_objectives))
        sizes = [len(pack.objective(card).concepts) for card in view.secret_objectives]
        secret = tuple(
            view.secret_objectives
            if side == view.sides[view.seat]
            else tuple(alike[size].pop() for size in sizes)
            for side in range(sides)
        )
    rows = [card for row in zip(*secret, strict=True) for card in row]
    return [*rows, *view.open_objectives, *unseen(rest, rows)]
