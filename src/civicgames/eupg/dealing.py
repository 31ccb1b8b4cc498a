"""The rulebook's "Before playing the game", and the drawing of the Party Policy Cards."""

from civicgames.core.base.errors import SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.deal import Deal
from civicgames.core.decks import Cards
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.core.turns import clockwise
from civicgames.eupg import derived
from civicgames.eupg.cards import PARTIES, Pack, default_pack
from civicgames.eupg.options import PLAYERS, Rules
from civicgames.eupg.state import State, make_state

_DEFAULT_RULES = Rules()


def new_game(
    players: int,
    *,
    seed: int | None = None,
    deal: Deal | None = None,
    rules: Rules | None = None,
    pack: Pack | None = None,
) -> State:
    """Deal a game. The deal's orders are `parties` and `first`.

    It may also give `teams`, a party for each seat, in place of the draw.
    """
    setup = set_up(
        players,
        seed,
        deal,
        rules,
        pack,
        allowed=PLAYERS,
        defaults=(_DEFAULT_RULES, default_pack()),
        orders=_orders,
        optional=("teams",),
    )
    return lay_out(setup)


def lay_out(setup: Setup[Rules, Pack]) -> State:
    """The first state: every party holds its own cards, and none has selected."""
    deal, players = setup.deal, setup.players
    first = deal["first"][0]
    if "teams" in deal:
        parties = _check_teams(deal["teams"], players, setup.pack)
    else:
        parties = draw_parties(deal["parties"], first, players)
    seating = derived.seating(setup.pack, parties, first)
    teams = seating.teams
    return make_state(
        setup=setup,
        seating=seating,
        selections=derived.no_selections(len(teams)),
        hands=tuple([team.opinions for team in teams]),
        waiting=clockwise(first, players),
        debate=Log(),
        events=(seating.drawn,),
    )


def draw_parties(order: Cards, first: int, players: int) -> Cards:
    """Each seat's party: drawn clockwise from `first`, and round again from the fifth player."""
    return tuple([order[(seat - first) % players % PARTIES] for seat in range(players)])


def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    return {"parties": pack.ids("parties"), "first": range(players)}


def _check_teams(parties: Cards, players: int, pack: Pack) -> Cards:
    known, wanted = pack.ids("parties"), min(players, PARTIES)
    for party in parties:
        if party not in known:
            raise SetupError(
                f"The order 'teams' holds parties, not {quoted(party)}.{did_you_mean(party, known)}"
            )
    if len(parties) != players:
        raise SetupError(
            f"The order 'teams' needs a party for each of {players} seats, and has {len(parties)}."
        )
    if len(set(parties)) != wanted:
        raise SetupError(
            f"{players} players make {wanted} parties, and the order 'teams' has "
            f"{len(set(parties))}."
        )
    return parties
