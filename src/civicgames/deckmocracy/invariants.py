"""What holds in every state that play can reach."""

from civicgames.core.base.errors import require
from civicgames.core.decks import check_conserved
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Plays
from civicgames.deckmocracy.recall import remember
from civicgames.deckmocracy.rules import winning_play
from civicgames.deckmocracy.state import HAND_SIZE, State, cards_of, hand


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the hands and the tricks add up."""
    round, table, pack = state.round, state.round.table, state.setup.pack
    hands = [hand(state, seat) for seat in range(table.players)]
    played = map(cards_of, (*round.won, state.trick))
    check_conserved(pack.ids("concepts"), *hands, *played, round.draw_pile)

    leader = state.setup.deal["first"][0]
    won: list[Plays] = [()] * len(round.won)
    for trick in round.tricks:
        require(trick[0].seat == leader, "a trick is led by the winner of the last")
        leader = winning_play(trick, table.trump, table.lookups.concepts).seat
        won[table.sides[leader]] += trick
    require(round.seats == clockwise(leader, table.players), "a trick is led by the winner")
    require(tuple(won) == round.won, "each side has the cards of the tricks that it won")

    size = min(HAND_SIZE, len(pack.concepts) // table.players - len(round.tricks))
    for seat, held in enumerate(map(cards_of, round.hands)):
        require(len(held) == size, "all hold as many cards between tricks")
        require(set(held) <= set(remember(state, seat).received), "each holds its own cards")
    turn = round.seats[len(state.trick)]
    require(state.waiting == ((turn,) if size else ()), "the turn goes clockwise")

    dealt = [card for cards in (*table.secret_objectives, table.open_objectives) for card in cards]
    require(len(dealt) == len(set(dealt)), "no objective is dealt twice")
    sizes = {
        tuple(len(pack.objective(card).concepts) for card in cards)
        for cards in table.secret_objectives
    }
    require(len(sizes) == 1, "every side's secret objectives have the same sizes")
