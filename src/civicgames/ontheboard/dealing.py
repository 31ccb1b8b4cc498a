"""The rulebook's "Preparing for the game"."""

from functools import lru_cache

from civicgames.core.deal import Deal
from civicgames.core.decks import draw
from civicgames.core.errors import SetupError
from civicgames.core.log import Log
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.core.text import counted
from civicgames.ontheboard.cards import Pack, default_pack
from civicgames.ontheboard.options import AGENDA_SIZE, PLAYERS, Rules
from civicgames.ontheboard.pieces import Pieces
from civicgames.ontheboard.state import BLANK, Phase, State, Table, make_state, roll_off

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
    players, seats = setup.players, tuple(range(setup.players))
    agenda, stack = draw(setup.deal["laws"], AGENDA_SIZE)
    table = Table(setup, seats, setup.deal["charters"][:players], stack, Pieces.of(setup.pack))
    plans, scores = (BLANK,) * players, (0,) * players
    return make_state(table, Phase.SETUP, seats, plans, agenda, scores, Log(), (), ())


@lru_cache(maxsize=32)
def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    if len(pack.charters) < players:
        has = counted(len(pack.charters), "charter")
        raise SetupError(f"Each of {players} players needs a charter, and the pack has {has}.")
    return {
        "laws": pack.ids("laws"),
        "charters": pack.ids("charters"),
        "first": range(players),
        **dict.fromkeys(map(roll_off, pack.ids("portfolios")), range(players)),
    }
