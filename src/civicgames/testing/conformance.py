"""`check_game`: the whole contract, checked on seeded games."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.base.errors import InvariantError, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.deal import check_seed
from civicgames.core.game import Game, P, R, check_is_game
from civicgames.core.setup import check_players
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import AnyMatch, Match
from civicgames.testing import clauses
from civicgames.testing.clauses import Broken, Leak, expect
from civicgames.testing.players import RANDOM_PLAYERS, Chooser, first, last, move_limit
from civicgames.testing.secrecy import secrecy
from civicgames.testing.source import as_python

Clause = Callable[[AnyMatch, Random], int]

_EVERY_MOVE: dict[str, Clause] = {
    "invariants": clauses.invariants,
    "ends": clauses.ends,
    "listed-is-accepted": clauses.listed_is_accepted,
    "outcome": clauses.outcomes,
}
# These are slower, so they are checked at a few steps of each game: see `_chosen_steps`. A leak
# would also upset the other two clauses on secrets, so `secrecy` goes before them.
_CHOSEN_STEPS: dict[str, Clause] = {
    "unchanged": clauses.unchanged,
    "values": clauses.values,
    "secrecy": secrecy,
    "sealed-choices-commute": clauses.sealed_choices_commute,
    "samples": clauses.samples,
    "words": clauses.words,
}


class ContractError(InvariantError, AssertionError):
    """A game broke the contract. The message ends with Python that reaches the position.

    Attributes:
        clause: The name of the clause that broke.
        match: The game up to the position, or `None` if it could not be set up.
    """

    def __init__(self, clause: str, message: str, match: AnyMatch | None = None) -> None:
        super().__init__(clause, message)
        self.clause = clause
        self.match = match

    def __str__(self) -> str:
        return f'The clause "{self.clause}" is broken: {self.args[1]}'


def check_game(
    game: Game[Any, Any, Any, R, P],
    *,
    players: int | None = None,
    rules: R | None = None,
    pack: P | None = None,
    games: int = 20,
    seed: int = 0,
) -> dict[str, int]:
    """Play seeded games and check the whole contract.

    Whichever of `players`, `rules` and `pack` is not given varies from game to game. These clauses
    are checked in every game, or at every move:

    - `set-up`: A seed repeats, and `state.setup` deals the same game again.
    - `invariants`: `check_invariants` passes, and events are in `Event`.
    - `ends`: Someone can move until there is an outcome. It comes within `max_moves` (or 10,000),
      even if all pick their first or last move.
    - `listed-is-accepted`: `apply` and `why_illegal` accept listed actions, and refuse altered,
      earlier and garbled ones.
    - `outcome`: Each score is the sum of its breakdown.

    These are checked at a game's last step, at two random ones, and at up to ten that cover its
    phases and kinds of move:

    - `unchanged`: No function changes a state.
    - `values`: Values are deeply immutable, hash and pickle, and `apply` is deterministic.
    - `sealed-choices-commute`: Two seats' hidden choices give one state in either order.
    - `samples`: `sample_state` gives a sound state with the same view and outcome.
    - `words`: Events have sentences, and a seat's moves have distinct labels.
    - `secrecy`: The game is replayed with changes to what `secrets` says that a seat cannot know.
      The seat's view, events, `to_act` and legal actions must be the same at every step. At the
      last, so must its recall, refusals, JSON, HTML, text, labels and tensor. For a finished game,
      so must its debrief, and a small review for one viewer.

    Returns:
        How many checks each clause made, so that you can see that none was idle.

    Raises:
        ContractError: Naming the clause that broke.
        SetupError: If the game has no `secrets`, without which no leak could be found.
    """
    check_is_game(game)
    if (as_int(games) or 0) < 1:
        raise SetupError(f"games must be 1 or more, not {quoted(games)}.")
    if Toolkit.of(game).secrets is None:
        raise SetupError(
            f"{game.NAME} has no `secrets`, so check_game cannot look for leaks. Add "
            "secrets(state, actions, seat). If the game hides nothing, return core.Secrets()."
        )
    rng = Random(check_seed(seed))
    counts = Counter(dict.fromkeys(["set-up", *_EVERY_MOVE, *_CHOSEN_STEPS], 0))
    styles = (*RANDOM_PLAYERS, *RANDOM_PLAYERS, first, *RANDOM_PLAYERS, last)
    for number, config in zip(
        range(games), _configs(game, players, rules, pack, rng), strict=False
    ):
        start = _start(game, config, rng)
        counts["set-up"] += 1
        line = _play(start, styles[number % len(styles)], rng, counts)
        for step in _chosen_steps(line, rng):
            _check(_CHOSEN_STEPS, line[step], rng, counts)
    return dict(counts)


def _configs(
    game: Game, players: int | None, rules: Any, pack: Any, rng: Random
) -> Iterator[tuple[int, Any, Any]]:
    """Each number of players in turn; half with other rules, and a third with other cards."""
    counts = list(game.PLAYERS) if players is None else [check_players(players, game.PLAYERS)]
    toolkit = Toolkit.of(game)
    random_rules, random_pack = toolkit.random_rules, toolkit.random_pack
    while True:
        errors = []
        for count in shuffled(counts, rng):
            cards, options = pack, rules
            if pack is None and random_pack and rng.random() < 1 / 3:
                cards = random_pack(rng)
            if rules is None and random_rules and rng.random() < 1 / 2:
                options = random_rules(count, cards or game.default_pack(), rng)
            # What the caller fixed may not suit every configuration. What the game made must.
            for choice in [(count, options, cards), (count, options, pack)]:
                try:
                    if rules is not None or pack is not None:
                        game.new_game(count, seed=0, rules=choice[1], pack=choice[2])
                except SetupError as error:
                    errors.append(error)
                else:
                    yield choice
                    break
        if len(errors) == 2 * len(counts):
            raise errors[-1]


def _start(game: Game, config: tuple[int, Any, Any], rng: Random) -> AnyMatch:
    count, rules, pack = config
    with _clause("set-up", None):
        seed = int(rng.random() * 2**53)
        match = Match.start(game, count, seed=seed, rules=rules, pack=pack)
        state, setup = match.state, match.state.setup
        expect(game.new_game(count, seed=seed, rules=rules, pack=pack) == state, "a seed varies")
        again = game.new_game(count, deal=setup.deal, rules=setup.rules, pack=setup.pack)
        expect(again == state, "`state.setup` does not give the same first state")
        view = game.view(state, None)
        agrees = (view.phase, view.rules, view.pack) == (state.phase, setup.rules, setup.pack)
        expect(agrees, "a view's phase, rules or pack is not the state's")
    return match


def _play(match: AnyMatch, player: Chooser, rng: Random, counts: Counter[str]) -> list[AnyMatch]:
    """Play to the end, with the cheap clauses after every move."""
    game, line, limit = match.game, [match], move_limit(match.game, match.state)
    while True:
        try:
            _check(_EVERY_MOVE, match, rng, counts)
        except ContractError:
            _blame_mutation(match, rng)
            raise
        listed = game.legal_actions(match.state)
        if not listed:
            return line
        with _clause("ends", match):
            expect(match.step < limit, f"the game is not over after {limit} moves")
        with _clause("listed-is-accepted", match):
            match = match.play(player(game, match.state, listed, rng))
        line.append(match)


def _blame_mutation(match: AnyMatch, rng: Random) -> None:
    """Report a mutated state as such, since it usually breaks another clause first."""
    try:
        fresh = Match.from_setup(match.game, match.state.setup)
        for action in match.actions:
            fresh = fresh.play(action)
        clauses.unchanged(fresh, rng)
    except Broken as broken:
        with _clause("unchanged", match):
            raise broken from None
    except Exception:  # The fault that was found stands.
        return


def _chosen_steps(line: list[AnyMatch], rng: Random) -> list[int]:
    """The last step, two others, and one after each kind of move that leads to each phase."""
    groups: dict[object, list[int]] = {}
    kinds = [None, *map(type, line[-1].actions)]
    for match, kind in zip(line, kinds, strict=True):
        groups.setdefault((match.state.phase, kind), []).append(match.step)
    steps = shuffled([pick(group, rng) for group in groups.values()], rng)[:10]
    return sorted({*steps, len(line) - 1, *(pick(range(len(line)), rng) for _ in range(2))})


def _check(group: dict[str, Clause], match: AnyMatch, rng: Random, counts: Counter[str]) -> None:
    for name, clause in group.items():
        with _clause(name, match):
            counts[name] += clause(match, rng)


@contextmanager
def _clause(name: str, match: AnyMatch | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        ours = isinstance(error, Broken)
        message = f"{error}." if ours else f"{type(error).__name__}: {error}"
        if match is not None:
            shown = match if match.step <= 1000 else match.at(1000)
            message += f"\n# To reach step {shown.step} of this game:\n{as_python(shown)}"
        name = "secrecy" if isinstance(error, Leak) else name
        raise ContractError(name, message, match) from (None if ours else error)
