"""The rulebook's "Forming the institutions", from the secret choices to the first turn."""

from civicgames.core.base.values import replaced
from civicgames.core.decks import without
from civicgames.core.scoring import leaders
from civicgames.ontheboard import events
from civicgames.ontheboard.actions import AllocateMeps, Rank, SplitPower
from civicgames.ontheboard.cards import PORTFOLIOS
from civicgames.ontheboard.dealing import roll_off
from civicgames.ontheboard.legislating import give_turn
from civicgames.ontheboard.state import NextState, make_power_split

# Each player fills in its Member State Card, in secret


def allocate_meps(state: NextState, action: AllocateMeps) -> None:
    """A player shares out its MEPs one party at a time."""
    state.meps = replaced(state.meps, action.seat, state.meps[action.seat] + (action.count,))


def split_power(state: NextState, action: SplitPower) -> None:
    """A player lays its markers on Soft Power and Hard Power."""
    power = make_power_split(soft=action.soft, hard=action.hard)
    state.powers = replaced(state.powers, action.seat, power)


def rank(state: NextState, action: Rank) -> None:
    """A player fills its Priority List from the top. When all are full, the institutions form."""
    seat, portfolio = action.seat, state.setup.pack.portfolio(action.portfolio)
    ranked = state.priorities[seat] + (portfolio.id,)
    state.priorities = replaced(state.priorities, seat, ranked)
    if len(ranked) == PORTFOLIOS:
        state.waiting = without(state.waiting, seat)
        state.announce_sealed(events.SetupFinished(seat=seat))
        if not state.waiting:
            _form_parliament(state)
            _form_commission(state)
            _choose_first_player(state)


# The European Parliament


def _form_parliament(state: NextState) -> None:
    """Everyone's MEPs join their parties."""
    state.parliament = tuple([sum(party) for party in zip(*state.meps, strict=True)])
    state.announce(events.ParliamentFormed(meps=state.meps))


# The European Commission


def commissioner_cap(players: int) -> int:
    """The most portfolios that one player may hold."""
    return 3 if players <= 4 else 2


def _form_commission(state: NextState) -> None:
    """Each portfolio in turn goes to the highest bid on the Priority Lists. Dice break a tie."""
    setup, values = state.setup, state.setup.pack.priority_values
    for portfolio in setup.pack.ids("portfolios"):
        bids = tuple([values[ranked.index(portfolio)] for ranked in state.priorities])
        eligible = _eligible_seats(state.commission, setup.players)
        highest = leaders(bids, eligible)
        tied = highest if len(highest) > 1 else ()
        winner = min(tied, key=setup.deal[roll_off(portfolio)].index) if tied else highest[0]
        state.commission += (winner,)
        state.announce(
            events.commissioner_appointed(
                seat=winner, portfolio=portfolio, bids=bids, eligible=eligible, roll_off=tied
            )
        )


def _eligible_seats(commission: tuple[int, ...], players: int) -> tuple[int, ...]:
    """Players under the cap may bid, but the last portfolios are kept for those who have none."""
    with_none = [seat for seat in range(players) if seat not in commission]
    if len(with_none) == PORTFOLIOS - len(commission):
        return tuple(with_none)
    cap = commissioner_cap(players)
    return tuple([seat for seat in range(players) if commission.count(seat) < cap])


# The first turn


def _choose_first_player(state: NextState) -> None:
    """The dice say who starts the legislative process."""
    first = state.setup.deal["first"][0]
    state.announce(events.FirstPlayerChosen(seat=first))
    give_turn(state, first)
