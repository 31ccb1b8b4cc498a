"""The rulebook's "Setup"."""

from civicgames.core.base.errors import SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.speed import freeze
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.deal import Deal
from civicgames.core.decks import deal_hands
from civicgames.core.setup import Orders, Setup, set_up
from civicgames.keepit.cards import HAND_SIZE, Pack, default_pack
from civicgames.keepit.options import PLAYERS, Rules
from civicgames.keepit.play.flow import advance
from civicgames.keepit.play.succession import inaugurate
from civicgames.keepit.state import NextState, State

_DEFAULT_RULES = Rules()


def new_game(
    players: int,
    *,
    seed: int | None = None,
    deal: Deal | None = None,
    rules: Rules | None = None,
    pack: Pack | None = None,
) -> State:
    """Deal a game. The deal's orders are `laws` and `first`."""
    defaults = _DEFAULT_RULES, default_pack()
    return lay_out(
        set_up(players, seed, deal, rules, pack, allowed=PLAYERS, defaults=defaults, orders=_orders)
    )


def lay_out(setup: Setup[Rules, Pack]) -> State:
    """The first state: three cards each, and the first President's term begun."""
    players, first = setup.players, setup.deal["first"][0]
    hands, deck = deal_hands(setup.deal["laws"], players, HAND_SIZE)
    state = NextState(
        setup=setup,
        deck=deck,
        hands=hands,
        handed_in=(None,) * players,
        point_cards=((),) * players,
        terms_served=(0,) * players,
        president=first,
        history=Log(),
    )
    inaugurate(state, first)
    advance(state)
    return freeze(state, State)


def _orders(players: int, rules: Rules, pack: Pack) -> Orders:
    laws = pack.ids("laws")
    if len(laws) <= players * HAND_SIZE:
        raise SetupError(
            f"{players} players need more than {players * HAND_SIZE} laws, to leave a deck after "
            f"the deal, and the pack has {len(laws)}."
        )
    for penalty in rules.penalties:
        if penalty.law not in laws:
            hint = did_you_mean(penalty.law, laws)
            raise SetupError(
                f"The pack has no law {quoted(penalty.law)} to set a penalty for.{hint}"
            )
        if not pack.law(penalty.law).is_table_law:
            raise SetupError(f"{penalty.law!r} is no table law, so nobody can break it.")
    return {"laws": laws, "first": range(players)}
