"""The rulebook's "Game setup"."""

from collections.abc import Mapping

from civicgames.core.deal import Deal
from civicgames.core.decks import Cards, deal_hands, draw, unseen
from civicgames.core.errors import SetupError
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.core.text import did_you_mean
from civicgames.deckmocracy.cards import Pack, default_pack
from civicgames.deckmocracy.options import PLAYERS, Rules, count_sides
from civicgames.deckmocracy.pieces import Pieces
from civicgames.deckmocracy.state import HAND_SIZE, State, make_state, make_table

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
    players, rules, deal, pieces = setup.players, setup.rules, setup.deal, Pieces.of(setup.pack)
    sides = count_sides(players, rules.teams)
    secret, face_up = deal_objectives(deal["objectives"], sides, rules, pieces.sizes)
    hands, rest = deal_hands(deal["concepts"], players, HAND_SIZE)
    trump, pile = pieces.concepts[rest[0]].suit, rest[1:] + rest[:1]
    table = make_table(setup, players, sides, trump, pile, secret, face_up, pieces)
    held = [(own[a], own[b], own[c]) for own, (a, b, c) in zip(pieces.plays, hands, strict=False)]
    return make_state(table, tuple(held), (), deal["first"][0], (), ((),) * sides)


def deal_objectives(
    order: Cards, sides: int, rules: Rules, size: Mapping[str, int]
) -> tuple[tuple[Cards, ...], Cards]:
    """Each side's secret objectives, and the open ones.

    Secret ones go round the table a row at a time. A row starts with the top card whose size
    there is enough of, and goes on with the next cards of that size, so all sides can score alike.
    """
    chosen = rules.chosen_objectives
    for card in chosen:
        if card not in order:
            raise SetupError(f"The pack has no objective {card!r}.{did_you_mean(card, order)}")
    needed = sides * rules.secret_objectives + rules.open_objectives
    if len(order) < needed:
        raise SetupError(f"This table needs {needed} objectives, and the pack has {len(order)}.")

    left = tuple(unseen(order, chosen)) if chosen else order
    dealt, rest = draw(left, sides * rules.secret_objectives)
    if len({size[card] for card in dealt}) > 1:
        dealt, rest = _in_rows(list(left), sides, rules.secret_objectives, size)
    secret = tuple([dealt[side::sides] for side in range(sides)])
    return secret, chosen + rest[: rules.open_objectives - len(chosen)]


def _in_rows(
    left: list[str], sides: int, rows: int, size: Mapping[str, int]
) -> tuple[Cards, Cards]:
    """So many rows of objectives of mixed sizes, and those that are left."""
    alike: dict[int, list[str]] = {}
    for card in left:
        alike.setdefault(size[card], []).append(card)
    dealt = []
    for _ in range(rows):
        row = next((alike[size[card]] for card in left if len(alike[size[card]]) >= sides), [])
        if not row:
            raise SetupError(
                f"The pack cannot give each of {sides} sides {rows} secret objectives of the "
                "same sizes: too few have the same number of concepts."
            )
        for card in row[:sides]:
            row.remove(card)
            left.remove(card)
            dealt.append(card)
    return tuple(dealt), tuple(left)


def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    return {
        "concepts": pack.ids("concepts"),
        "objectives": pack.ids("objectives"),
        "first": range(players),
    }
