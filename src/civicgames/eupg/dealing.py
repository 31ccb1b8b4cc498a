"""The rulebook's "Before playing the game", and the drawing of the Party Policy Cards."""

from functools import lru_cache

from civicgames.core.deal import Deal
from civicgames.core.decks import Cards, unseen
from civicgames.core.errors import SetupError
from civicgames.core.log import Log
from civicgames.core.quick import maker
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.core.text import did_you_mean, quoted
from civicgames.core.turns import clockwise
from civicgames.core.values import FrozenMap
from civicgames.eupg.cards import PARTIES, Pack, default_pack
from civicgames.eupg.events import OpinionPlaced, PartiesDrawn, PartyPassed, SelectionSealed
from civicgames.eupg.moves import moves_of
from civicgames.eupg.options import PLAYERS, Rules, supporters_needed
from civicgames.eupg.state import Seating, State, Team

_state = maker(State)
_DEFAULT_RULES = Rules()
_NO_DEBATE: Log[OpinionPlaced | PartyPassed] = Log()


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
    if "teams" in tuple(deal):
        parties = _check_teams(deal["teams"], players, setup.pack)
    else:
        parties = draw_parties(deal["parties"], first, players)
    seating = _seating(setup.pack, setup.rules, parties, first)
    return _state(
        setup=setup,
        seating=seating,
        sealed=seating.unselected,
        open=seating.selections,
        able=seating.unselected.waiting,
        active=seating.unselected.waiting,
        waiting=clockwise(first, players),
        support=(),
        opposition=(),
        debate=_NO_DEBATE,
        events=(seating.drawn,),
    )


@lru_cache(maxsize=512)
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


@lru_cache(maxsize=512)
def _seating(pack: Pack, rules: Rules, parties: Cards, first: int) -> Seating:
    players = len(parties)
    leaders: dict[str, int] = {}
    for seat in clockwise(first, players):
        leaders.setdefault(parties[seat], seat)
    order = list(leaders)
    teams = []
    for party, after in zip(order, order[1:] + order[:1], strict=True):
        seats = tuple(seat for seat in range(players) if parties[seat] == party)
        onwards = clockwise(leaders[party], players)
        following = next(seat for seat in onwards if parties[seat] == after)
        teams.append(_team(pack, party, seats, following))
    absent = next(iter(unseen(pack.ids("parties"), order)), None)
    drawn = PartiesDrawn(first=first, parties=parties, absent=absent)
    return Seating(
        drawn=drawn,
        teams=tuple(teams),
        parties=tuple(order),
        numbers=tuple(map(order.index, parties)),
        by_seat=tuple(teams[order.index(party)] for party in parties),
        needed=supporters_needed(rules, len(teams)),
        moves=moves_of(pack),
        selections=sum(move.bit for team in teams for move in team.selections),
        unselected=Sealed.among(range(len(teams)), len(teams)),
    )


@lru_cache(maxsize=512)
def _team(pack: Pack, party: str, seats: tuple[int, ...], following: int) -> Team:
    moves = [move for move in moves_of(pack) if move.placement.party == party]
    return Team(
        party=party,
        seats=seats,
        following=following,
        amendments=tuple(card.id for card in pack.amendments if card.party == party),
        opinions=tuple(card.id for card in pack.opinions if card.party == party),
        selections=tuple(move for move in moves if move.proposer == party),
        moves=FrozenMap(
            ((move.kind, move.placement.amendment, move.placement.opinion), move) for move in moves
        ),
        bits=sum(move.bit for move in moves),
        sealed=SelectionSealed(party=party, seats=seats),
        passed=PartyPassed(party=party, seats=seats),
    )
