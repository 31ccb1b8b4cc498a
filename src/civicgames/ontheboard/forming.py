"""The rulebook's "Forming the institutions", once everyone has chosen."""

from civicgames.core.scoring import leaders
from civicgames.ontheboard.cards import PORTFOLIOS
from civicgames.ontheboard.events import FirstPlayerChosen, ParliamentFormed, commissioner_appointed
from civicgames.ontheboard.legislating import give_turn
from civicgames.ontheboard.state import Draft


def form_institutions(draft: Draft) -> None:
    """The MEPs join their parties, the Commission is chosen, and the dice say who starts."""
    draft.parliament = tuple([sum(party) for party in zip(*draft.meps, strict=True)])
    draft.announce(ParliamentFormed(meps=draft.meps))

    for portfolio in draft.index.portfolios:
        _appoint_commissioner(draft, portfolio)
    draft.commissioners = draft.index.commissioners(draft.commission)

    first = draft.setup.deal["first"][0]
    draft.announce(FirstPlayerChosen(seat=first))
    give_turn(draft, first)


def commissioner_cap(players: int) -> int:
    """The most portfolios that one player may hold."""
    return 3 if players <= 4 else 2


def _appoint_commissioner(draft: Draft, portfolio: str) -> None:
    """The highest bid on the Priority Lists takes the portfolio. In a tie, the dice decide."""
    values = draft.setup.pack.priority_values
    bids = tuple([values[ranked.index(portfolio)] for ranked in draft.priorities])
    eligible = _eligible(draft.commission, draft.setup.players)
    highest = leaders(bids, eligible)
    tied = highest if len(highest) > 1 else ()
    dice = draft.setup.deal[draft.index.roll_offs[portfolio]]
    winner = min(tied, key=dice.index) if tied else highest[0]
    draft.commission += (winner,)
    draft.announce(
        commissioner_appointed(
            seat=winner, portfolio=portfolio, bids=bids, eligible=eligible, roll_off=tied
        )
    )


def _eligible(commission: tuple[int, ...], players: int) -> tuple[int, ...]:
    """Those under the cap; but the last portfolios are kept for players who have none."""
    with_none = players - len(set(commission))
    portfolios_left = PORTFOLIOS - len(commission)
    cap = 1 if portfolios_left == with_none else commissioner_cap(players)
    return tuple([seat for seat in range(players) if commission.count(seat) < cap])
