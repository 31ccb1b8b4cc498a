"""The rulebook's "Game setup"."""

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import did_you_mean
from civicgames.core.deal import Deal
from civicgames.core.decks import Cards, draw, unseen
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.deckmocracy.cards import Pack, default_pack
from civicgames.deckmocracy.derived import by_size
from civicgames.deckmocracy.options import PLAYERS, Rules, count_sides
from civicgames.deckmocracy.pile import deal_cards
from civicgames.deckmocracy.state import State, make_layout, make_state, trump_turned

_DEFAULT_RULES = Rules()


def new_game(
    players: int,
    *,
    seed: int | None = None,
    deal: Deal | None = None,
    rules: Rules | None = None,
    pack: Pack | None = None,
) -> State:
    """Deal a game. The deal's orders are `concepts`, `objectives` and `first`."""
    defaults = _DEFAULT_RULES, default_pack()
    return lay_out(
        set_up(players, seed, deal, rules, pack, allowed=PLAYERS, defaults=defaults, orders=_orders)
    )


def lay_out(setup: Setup[Rules, Pack]) -> State:
    """The first state: objectives, three cards each, and the next card face up under the pile."""
    players, deal, pack = setup.players, setup.deal, setup.pack
    sides = count_sides(players, setup.rules.teams)
    secret, face_up = deal_objectives(deal["objectives"], sides, setup.rules, pack)
    hands, draw_pile = deal_cards(deal["concepts"], players)
    trump_card, leader = draw_pile[-1], deal["first"][0]
    layout = make_layout(
        sides=tuple([seat % sides for seat in range(players)]),
        trump=pack.concept(trump_card).suit,
        trump_card=trump_card,
        secret_objectives=secret,
        open_objectives=face_up,
    )
    return make_state(
        setup=setup,
        layout=layout,
        hands=hands,
        draw_pile=draw_pile,
        leader=leader,
        trick=(),
        tricks=(),
        won=((),) * sides,
        waiting=(leader,),
        events=(trump_turned(card=trump_card, leader=leader),),
    )


def deal_objectives(
    order: Cards, sides: int, rules: Rules, pack: Pack
) -> tuple[tuple[Cards, ...], Cards]:
    """Each side's secret objectives, and the open ones: the chosen first, then the next dealt."""
    chosen = rules.chosen_objectives
    for card in chosen:
        if card not in order:
            raise SetupError(f"The pack has no objective {card!r}.{did_you_mean(card, order)}")
    needed = sides * rules.secret_objectives + rules.open_objectives
    if len(order) < needed:
        raise SetupError(f"This table needs {needed} objectives, and the pack has {len(order)}.")

    left = unseen(order, chosen)
    dealt = _deal_rows(left, sides, rules.secret_objectives, pack)
    secret = tuple([dealt[side::sides] for side in range(sides)])
    face_up, _ = draw(tuple(unseen(left, dealt)), rules.open_objectives - len(chosen))
    return secret, chosen + face_up


def _deal_rows(deck: list[str], sides: int, rows: int, pack: Pack) -> Cards:
    """Secret objectives go round the table a row at a time, and a row's are all of one size.

    A row starts with the top card whose size there is enough of, so all sides can score alike.
    """
    piles = by_size(pack, deck).values()
    dealt: list[str] = []
    for _ in range(rows):
        enough = [pile for pile in piles if len(pile) >= sides]
        if not enough:
            raise SetupError(
                f"The pack cannot give each of {sides} sides {rows} secret objectives of the "
                "same sizes: too few have the same number of concepts."
            )
        top = min(enough, key=lambda pile: deck.index(pile[0]))
        dealt += top[:sides]
        del top[:sides]
    return tuple(dealt)


def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    return {
        "concepts": pack.ids("concepts"),
        "objectives": pack.ids("objectives"),
        "first": range(players),
    }
