"""What holds in every state that play can reach."""

from civicgames.core.base.errors import require
from civicgames.core.decks import Cards, check_conserved
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.derived import cards_received, concepts_by_id
from civicgames.deckmocracy.pile import HAND_SIZE
from civicgames.deckmocracy.rules import winning_card
from civicgames.deckmocracy.state import State


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the hands and the tricks add up."""
    cards = state.setup.pack.ids("concepts")
    check_conserved(cards, *state.hands, *state.won, state.trick, state.draw_pile)
    _check_tricks(state)
    _check_hands(state)
    _check_objectives(state)


def _check_tricks(state: State) -> None:
    setup, layout = state.setup, state.layout
    leader = setup.deal["first"][0]
    won: list[Cards] = [()] * len(state.won)
    for trick in state.tricks:
        require(trick.leader == leader, "a trick is led by the winner of the last")
        best = winning_card(trick.cards, layout.trump, concepts_by_id(setup.pack))
        leader = clockwise(leader, setup.players)[trick.cards.index(best)]
        require((trick.seat, trick.card) == (leader, best), "the best card takes the trick")
        won[layout.sides[leader]] += trick.cards
    require(state.leader == leader, "a trick is led by the winner of the last")
    require(tuple(won) == state.won, "each side has the cards of the tricks that it won")


def _check_hands(state: State) -> None:
    players, received = state.setup.players, cards_received(state)
    size = min(HAND_SIZE, len(state.setup.pack.concepts) // players - len(state.tricks))
    seats = clockwise(state.leader, players)
    for seat, hand in enumerate(state.hands):
        has_played = seat in seats[: len(state.trick)]
        require(len(hand) + has_played == size, "all hold as many cards between tricks")
        require(set(hand) <= set(received[seat]), "each holds its own cards")
    turn = seats[len(state.trick)]
    require(state.waiting == ((turn,) if size else ()), "the turn goes clockwise")


def _check_objectives(state: State) -> None:
    secret, pack = state.layout.secret_objectives, state.setup.pack
    dealt = [card for cards in (*secret, state.layout.open_objectives) for card in cards]
    require(len(dealt) == len(set(dealt)), "no objective is dealt twice")
    sizes = {tuple(len(pack.objective(card).concepts) for card in cards) for cards in secret}
    require(len(sizes) == 1, "every side's secret objectives have the same sizes")
