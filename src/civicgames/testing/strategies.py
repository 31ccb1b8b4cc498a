"""Hypothesis strategies. Every state that they give is reached by legal play.

A game is drawn as a few numbers, however long it is: the opening moves, a seed for the rest, and
where to stop. So it fits Hypothesis's buffer, and each number shrinks on its own: to the fewest
players, an unshuffled deal, the first legal moves and the earliest step that still fails.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from random import Random
from typing import Any, cast

import attrs
from hypothesis import note, reject
from hypothesis import strategies as st

from civicgames.core.chance import pick
from civicgames.core.data.annotations import fields_of
from civicgames.core.deal import Deal
from civicgames.core.errors import SetupError
from civicgames.core.game import A, Game, P, R, S, V, check_is_game
from civicgames.core.setup import check_players
from civicgames.core.text import listing
from civicgames.matches.match import Match
from civicgames.testing.guesses import guesses
from civicgames.testing.players import RANDOM_PLAYERS, first, move_limit, purposeful
from civicgames.testing.source import Reproduction

Players = int | st.SearchStrategy[int] | None

SEEDS = st.integers(0, 2**32 - 1)
_OPENINGS = st.lists(st.integers(0, 63), max_size=30)
_REDRAWS = 30
_TABLES = 10
_GAMES_A_TABLE = 60
_GAMES_BY_THE_RULEBOOK = 5


def playthroughs(
    game: Game[S, A, V, R, P],
    *,
    players: Players = None,
    rules: R | st.SearchStrategy[R] | None = None,
    pack: P | st.SearchStrategy[P] | None = None,
    phase: str | None = None,
    finished: bool | None = None,
) -> st.SearchStrategy[Match[S, A, V]]:
    """Matches stopped early, late or at their end. A failing one is printed as Python.

    Args:
        game: Any `Game`.
        players: A number or a strategy. By default, any number that the rules and pack allow.
        rules: A value or a strategy, such as `rules(game)`. By default, the rulebook's,
            unless the phase seldom comes under those.
        pack: A value or a strategy, such as `packs(game)`. By default, the shipped one.
        phase: Give only matches that stand in this phase.
        finished: Give only matches that are over, or with `False` only those that are not.
    """
    check_is_game(game)
    phases = list(getattr(game, "Phase", ()))
    if phase is not None and phases and phase not in phases:
        raise SetupError(f"The phases of {game.NAME} are {listing(phases)}, not {phase!r}.")

    seen: set[str] = set()
    found = hopeless = False  # Hypothesis repeats a failure often, and one search is enough.

    @st.composite
    def playthrough(draw: st.DrawFn) -> Match[S, A, V]:
        nonlocal found, hopeless
        opening, seed = draw(_OPENINGS), draw(SEEDS)
        for table in range(_TABLES):
            start = draw(starts(game, players=players, rules=rules, pack=pack))
            for attempt in range(0 if hopeless else _GAMES_A_TABLE):
                if attempt:
                    other_rules = rules is None and attempt >= _GAMES_BY_THE_RULEBOOK
                    start = _redealt(
                        start, seed + attempt + table * _GAMES_A_TABLE, players is None, other_rules
                    )
                moves, reached = _play_out(game, start.state, opening, seed + attempt, attempt > 0)
                steps = [
                    step
                    for step, (its_phase, over) in enumerate(reached)
                    if phase in (None, its_phase) and finished in (None, over)
                ]
                if steps:
                    found = True
                    # Hypothesis favours small numbers. So that late steps come up too, take the
                    # larger of two, and let all those past the last step stand for it.
                    places = st.integers(0, len(steps) - 1 + len(steps) // 4)
                    place = max(draw(places), draw(places))
                    match = reduce(Match.play, moves[: steps[min(place, len(steps) - 1)]], start)
                    note(Reproduction(match))
                    return match
                seen.update(str(its_phase) for its_phase, _ in reached)
                opening = []
        if found or isinstance(rules, st.SearchStrategy) or isinstance(pack, st.SearchStrategy):
            reject()
        hopeless = True
        raise SetupError(
            f"None of {_TABLES * _GAMES_A_TABLE} games of {game.NAME} had a state with "
            f"phase={phase!r} and finished={finished}. Their phases were {listing(sorted(seen))}."
        )

    return playthrough()


def states(
    game: Game[S, A, V, R, P],
    *,
    players: Players = None,
    rules: R | st.SearchStrategy[R] | None = None,
    pack: P | st.SearchStrategy[P] | None = None,
    phase: str | None = None,
    finished: bool | None = None,
) -> st.SearchStrategy[S]:
    """The last states of `playthroughs`, with the same arguments."""
    matches = playthroughs(
        game, players=players, rules=rules, pack=pack, phase=phase, finished=finished
    )

    @st.composite
    def state(draw: st.DrawFn) -> S:
        return draw(matches).state

    return state()


def actions(game: Game[S, A, Any, Any, Any], state: S) -> st.SearchStrategy[A]:
    """Any seat's legal actions. A finished game has none."""
    listed = game.legal_actions(state)
    return st.sampled_from(listed) if listed else st.nothing()


def illegal_actions(game: Game[S, A, Any, Any, Any], state: S) -> st.SearchStrategy[A]:
    """Well-typed actions that are not legal: the wrong seat, the wrong card, the wrong moment."""
    listed = set(game.legal_actions(state))

    @st.composite
    def illegal_action(draw: st.DrawFn) -> A:
        rng = Random(draw(SEEDS))
        for _ in range(_REDRAWS):
            for action in guesses(game, state, rng, 5):
                if action not in listed:
                    return cast(A, action)
        return reject()

    return illegal_action()


def deals(
    game: Game[Any, Any, Any, R, P],
    players: int | None = None,
    *,
    rules: R | None = None,
    pack: P | None = None,
) -> st.SearchStrategy[Deal]:
    """Complete deals for one table. They shrink to the unshuffled one.

    Without `players`, the orders of seats are left out, so the deal suits any number.
    """
    counts = _counts(game, rules, pack) if players is None else [players]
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
    random_rules = getattr(game, "random_rules", None)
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
    random_pack = getattr(game, "random_pack", None)

    @st.composite
    def pack(draw: st.DrawFn) -> P:
        seed = draw(SEEDS)
        return cast(P, random_pack(Random(seed))) if seed and random_pack else game.default_pack()

    return pack()


@st.composite
def starts(
    draw: st.DrawFn, game: Game, *, players: Any = None, rules: Any = None, pack: Any = None
) -> Match[Any, Any, Any]:
    """Matches before their first move. What was drawn and does not go together is drawn again."""
    given = (players, rules, pack)
    for _ in range(_REDRAWS):
        count, options, cards = (
            draw(each) if isinstance(each, st.SearchStrategy) else each for each in given
        )
        try:
            if count is None:
                # Always one draw of one range, so that plainer rules do not disturb shrinking.
                counts = _counts(game, options, cards)
                count = counts[draw(st.integers(0, len(game.PLAYERS) - 1)) % len(counts)]
            seed = draw(SEEDS)
            deal = None if seed else Deal.unshuffled()
            return Match.start(game, count, seed=seed, deal=deal, rules=options, pack=cards)
        except SetupError:
            if not any(isinstance(each, st.SearchStrategy) for each in given):
                raise
    return reject()


def _counts(game: Game, rules: Any, pack: Any) -> list[int]:
    """The numbers of players that can use these rules and this pack."""
    counts, errors = [], []
    for count in game.PLAYERS:
        try:
            game.new_game(count, seed=0, rules=rules, pack=pack)
            counts.append(count)
        except SetupError as error:
            errors.append(error)
    if not counts:
        raise errors[0]
    return counts


def _redealt(
    match: Match[Any, Any, Any], seed: int, other_players: bool, other_rules: bool
) -> Match[Any, Any, Any]:
    game, setup, rng = match.game, match.state.setup, Random(seed)
    count, options = setup.players, setup.rules
    if other_players:
        count = pick(_counts(game, options, setup.pack), rng)
    if other_rules and (random_rules := getattr(game, "random_rules", None)):
        options = random_rules(count, setup.pack, rng)
    return Match.start(game, count, seed=seed, rules=options, pack=setup.pack)


def _play_out(
    game: Game, state: Any, opening: Sequence[int], seed: int, searching: bool
) -> tuple[list[Any], list[tuple[Any, bool]]]:
    """The moves of a whole game, and for each of its states the phase and whether it is over."""
    rng = Random(seed)
    # Purposeful games are the shortest, and the likeliest to reach a rare phase.
    player = purposeful if searching else pick(RANDOM_PLAYERS, rng) if seed else first
    moves: list[Any] = []
    reached = []
    for step in range(move_limit(game, state) + 1):
        listed = game.legal_actions(state)
        reached.append((state.phase, not listed))
        if not listed:
            break
        scripted = step < len(opening)
        moves.append(
            listed[opening[step] % len(listed)] if scripted else player(game, state, listed, rng)
        )
        state = game.apply(state, moves[-1])
    return moves, reached
