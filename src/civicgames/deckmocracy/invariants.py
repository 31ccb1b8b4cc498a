"""What holds in every state that play can reach."""

from civicgames.core.decks import check_conserved
from civicgames.core.errors import require
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.rules import winning_play
from civicgames.deckmocracy.state import HAND_SIZE, Plays, State, cards_of, draw_pile, hand, leader


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the hands and the tricks add up."""
    table, pack, players = state.table, state.setup.pack, state.setup.players
    hands = [hand(state, seat) for seat in range(players)]
    gone = map(cards_of, (*state.won, state.trick))
    check_conserved(pack.ids("concepts"), *hands, *gone, draw_pile(state))

    size = min(HAND_SIZE, len(pack.concepts) // players - len(state.tricks))
    for place, seat in enumerate(clockwise(leader(state), players)):
        played = place < len(state.trick)
        require(len(hands[seat]) == size - played, "all hold as many cards between tricks")
        require(all(play.seat == seat for play in state.hands[seat]), "each holds its own cards")

    trump = pack.concept(table.pile[-1]).suit
    starts = state.setup.deal["first"][0]
    won: list[Plays] = [()] * table.sides
    for trick in state.tricks:
        seats = tuple([play.seat for play in trick])
        require(seats == clockwise(starts, players), "a trick is led by the winner of the last")
        starts = winning_play(trick, trump, table.pieces.concepts).seat
        won[starts % table.sides] += trick
    require(leader(state) == starts, "a trick is led by the winner of the last")
    require(tuple(won) == state.won, "each side has the cards of the tricks that it won")

    dealt = [card for cards in (*table.secret_objectives, table.open_objectives) for card in cards]
    require(len(dealt) == len(set(dealt)), "no objective is dealt twice")
    sizes = {
        tuple(len(pack.objective(card).concepts) for card in cards)
        for cards in table.secret_objectives
    }
    require(len(sizes) == 1, "every side's secret objectives have the same sizes")
