"""Strategies for what is settled before the first move: players, rules, packs and deals."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, cast

import attrs
from hypothesis import strategies as st

from civicgames.catalog.games import GAMES
from civicgames.core.base.annotations import fields_of
from civicgames.core.base.cache import cached
from civicgames.core.base.chance import pick
from civicgames.core.base.errors import SetupError
from civicgames.core.deal import Deal
from civicgames.core.game import Game, P, R, check_is_game
from civicgames.core.setup import check_players
from civicgames.core.toolkit.kit import Toolkit
from civicgames.testing.playing import Config

SEEDS = st.integers(0, 2**32 - 1)
REDRAWS = 30


def deals(
    game: Game[Any, Any, Any, R, P],
    players: int | None = None,
    *,
    rules: R | None = None,
    pack: P | None = None,
) -> st.SearchStrategy[Deal]:
    """Complete deals for a game. They shrink to the unshuffled one.

    Without `players`, the orders of seats are left out, so the deal suits any number.
    """
    check_is_game(game)
    counts = player_counts(game, rules, pack) if players is None else [players]
    plain, *others = (
        game.new_game(count, deal=Deal.unshuffled(), rules=rules, pack=pack).setup.deal
        for count in counts
    )
    shared = {
        name: st.permutations(order)
        for name, order in plain.items()
        if all(other.get(name) == order for other in others)
    }
    return st.fixed_dictionaries(shared).map(Deal)


def rules(
    game: Game[Any, Any, Any, R, P], players: int | None = None, *, pack: P | None = None
) -> st.SearchStrategy[R]:
    """Rules that `players`, or else some number of players, can use. They shrink to the default.

    They come from the game's `random_rules`; without that, there are only the default rules.
    """
    check_is_game(game)
    counts = game.PLAYERS if players is None else [check_players(players, game.PLAYERS)]
    random_rules = Toolkit.of(game).random_rules
    if random_rules is None:
        return st.just(game.Rules())

    @st.composite
    def some_rules(draw: st.DrawFn) -> R:
        cards = game.default_pack() if pack is None else pack
        rng = Random(draw(SEEDS))
        count = pick(counts, rng)
        chosen = random_rules(count, cards, rng)
        # Each option has a draw of its own, so that it can shrink to its default alone.
        names = [field.name for field in fields_of(type(chosen)) if not draw(st.integers(0, 3))]
        with suppress(SetupError):
            plainer = attrs.evolve(chosen, **{name: getattr(game.Rules(), name) for name in names})
            game.new_game(count, seed=0, rules=plainer, pack=cards)
            chosen = plainer
        return cast(R, chosen)

    return some_rules()


def packs(game: Game[Any, Any, Any, Any, P]) -> st.SearchStrategy[P]:
    """Valid packs, from the game's `random_pack`. They shrink to the shipped one."""
    check_is_game(game)
    random_pack = Toolkit.of(game).random_pack

    @st.composite
    def pack(draw: st.DrawFn) -> P:
        seed = draw(SEEDS)
        return cast(P, random_pack(Random(seed))) if seed and random_pack else game.default_pack()

    return pack()


def draw_config(
    draw: st.DrawFn, game: Game, given: tuple[Any, Any, Any, Any]
) -> Config | SetupError:
    """A configuration from players, rules, pack and deal: each a value, a strategy or `None`.

    What was drawn and does not go together is drawn again. If it never does, the last error is
    returned.
    """
    for _ in range(REDRAWS):
        players, options, pack, deal = (
            draw(each) if isinstance(each, st.SearchStrategy) else each for each in given
        )
        try:
            if players is None:
                # Always one draw of one range, so that plainer rules do not disturb shrinking.
                counts = player_counts(game, options, pack, deal)
                players = counts[draw(st.integers(0, len(game.PLAYERS) - 1)) % len(counts)]
            else:
                game.new_game(players, seed=0, deal=deal, rules=options, pack=pack)
            return Config(game=game, players=players, rules=options, pack=pack, deal=deal)
        except SetupError as error:
            if not any(isinstance(each, st.SearchStrategy) for each in given):
                raise
            misfit = error
    return misfit


def player_counts(game: Game, rules: Any, pack: Any, deal: Deal | None = None) -> Sequence[int]:
    """The numbers of players that can use these rules, this pack and this deal."""
    if not all(isinstance(each, Hashable) for each in (rules, pack, deal)):
        game.new_game(game.PLAYERS[0], deal=deal, rules=rules, pack=pack)  # It says what is wrong.
    return _counts(Config(game=game, players=0, rules=rules, pack=pack, deal=deal))


@cached(size=16)
def _counts(config: Config) -> tuple[int, ...]:
    counts, errors = [], []
    for count in config.game.PLAYERS:
        try:
            attrs.evolve(config, players=count).dealt(config.deal)
            counts.append(count)
        except SetupError as error:
            errors.append(error)
    if not counts:
        raise errors[0]
    return tuple(counts)


def register_types() -> None:
    """Teach `st.from_type` the shipped games' rules and packs, and deals."""
    for game in GAMES.values():
        st.register_type_strategy(game.Rules, rules(game))
        st.register_type_strategy(game.Pack, packs(game))  # type: ignore[attr-defined]
    st.register_type_strategy(Deal, _deals_for_any_game)


def _deals_for_any_game(wanted: type) -> st.SearchStrategy[Deal]:
    """A type names no game, so these give only the tops of orders that every game has."""
    if wanted is not Deal:  # Hypothesis also asks a `Deal` to stand in for any `Mapping`.
        return cast(st.SearchStrategy[Deal], NotImplemented)
    first, *others = (game.new_game(game.PLAYERS[0], seed=0).setup.deal for game in GAMES.values())
    tops = {
        name: st.lists(st.sampled_from(sorted(items)), unique=True)
        for name, order in first.items()
        if (items := set(order).intersection(*(other.get(name, ()) for other in others)))
    }
    orders = st.fixed_dictionaries({}, optional=tops)
    return orders.map(Deal.unshuffled) | orders.map(Deal)
