"""The rulebook's "Preparing for the game"."""

from civicgames.core.base.errors import SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.text import counted
from civicgames.core.deal import Deal
from civicgames.core.decks import draw
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.ontheboard.cards import Pack, default_pack
from civicgames.ontheboard.options import AGENDA_SIZE, PLAYERS, Rules
from civicgames.ontheboard.state import Phase, State, make_state

_DEFAULT_RULES = Rules()


def new_game(
    players: int,
    *,
    seed: int | None = None,
    deal: Deal | None = None,
    rules: Rules | None = None,
    pack: Pack | None = None,
) -> State:
    """Deal a game. The deal's orders are `laws`, `charters`, `first` and `roll-off-<portfolio>`."""
    defaults = _DEFAULT_RULES, default_pack()
    return lay_out(
        set_up(players, seed, deal, rules, pack, allowed=PLAYERS, defaults=defaults, orders=_orders)
    )


def lay_out(setup: Setup[Rules, Pack]) -> State:
    """The first state: five laws face up, and a charter and a blank card for each player."""
    agenda, stack = draw(setup.deal["laws"], AGENDA_SIZE)
    charters, _ = draw(setup.deal["charters"], setup.players)
    return make_state(
        setup=setup,
        phase=Phase.SETUP,
        waiting=tuple(range(setup.players)),
        charters=charters,
        meps=((),) * setup.players,
        powers=(None,) * setup.players,
        priorities=((),) * setup.players,
        scores=(0,) * setup.players,
        stack=stack,
        agenda=agenda,
        history=Log(),
    )


def roll_off(portfolio: str) -> str:
    """The name of the deal's order of seats that stands for the dice in a tie for a portfolio."""
    return f"roll-off-{portfolio}"


def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    """The laws and charters are shuffled, and every roll of the dice is an order of the seats."""
    if len(pack.charters) < players:
        has = counted(len(pack.charters), "charter")
        raise SetupError(f"Each of {players} players needs a charter, and the pack has {has}.")
    dice = ("first", *map(roll_off, pack.ids("portfolios")))
    return {
        "laws": pack.ids("laws"),
        "charters": pack.ids("charters"),
        **dict.fromkeys(dice, range(players)),
    }
