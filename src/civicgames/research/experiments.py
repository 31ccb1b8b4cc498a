"""`simulate`, `tournament` and `compare`."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from civicgames.bots import Bot
from civicgames.core.deal import check_seed
from civicgames.core.errors import SetupError
from civicgames.core.game import Game, P, R, check_is_game
from civicgames.core.text import quoted
from civicgames.core.turns import clockwise
from civicgames.core.values import as_int
from civicgames.research.plans import Columns, Job, Plan, Table, bot_names, check_bots
from civicgames.research.playing import Played, SimulationError
from civicgames.research.results import Comparison, Results
from civicgames.research.running import run

T = TypeVar("T")


def simulate(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    workers: int = 1,
    executor: Any = None,
    columns: Columns | None = None,
    progress: bool = True,
) -> Results:
    """Play `count` games, each on a deal of its own.

    An interrupt (Ctrl-C) stops the run and returns the games that were finished.

    Args:
        game: Any `Game`.
        bots: One for each seat, in seat order.
        count: How many games.
        seed: For bots that take their luck from `rng`, the results depend on this alone.
        rules: The rulebook's by default.
        pack: The shipped one by default.
        workers: How many processes play.
        executor: A `concurrent.futures.Executor` or a Dask client, in place of `workers`.
        columns: Given a finished `Match`, more columns for its rows. A list with a value for each
            seat is spread over the seats' rows.
        progress: Whether a run of over two seconds shows a progress bar.

    Raises:
        SimulationError: If a bot raises or moves illegally.
    """
    seated = check_bots(bots)
    plan = Plan((_table(game, rules, pack, len(seated)),), check_seed(seed))
    job = Job(plan, seated, columns)
    return _experiment(job, count, workers, executor, progress, _results)


def tournament(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    workers: int = 1,
    executor: Any = None,
    columns: Columns | None = None,
    progress: bool = True,
) -> Results:
    """Play each of `count` deals once for each bot, moving the bots one seat on each time.

    So every bot holds every seat's cards. The other arguments are those of `simulate`.
    """
    seated = check_bots(bots)
    table, size = _table(game, rules, pack, len(seated)), len(seated)
    tables = tuple(evolve(table, seating=clockwise(-turn % size, size)) for turn in range(size))
    job = Job(Plan(tables, check_seed(seed)), seated, columns)
    return _experiment(job, count, workers, executor, progress, _results)


def compare(
    game: Game[Any, Any, Any, R, P],
    variant: Game | R | P,
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    workers: int = 1,
    executor: Any = None,
    columns: Columns | None = None,
    progress: bool = True,
) -> Comparison:
    """Play each of `count` deals twice: as given, and with the `variant`.

    The variant is another game, other `Rules` or another pack, and replaces just that. Each side
    plays the games that `simulate` would with the same seed, and takes the same arguments.
    """
    seated = check_bots(bots)
    baseline = _table(game, rules, pack, len(seated))
    if isinstance(variant, game.Rules):
        changed = _table(game, variant, pack, len(seated))
    elif isinstance(variant, type(game.default_pack())):
        changed = _table(game, rules, variant, len(seated))
    elif hasattr(variant, "new_game"):
        changed = _table(variant, rules, pack, len(seated))
    else:
        raise SetupError(
            f"The variant must be a game, or rules or a pack of {game.NAME}, not {quoted(variant)}."
        )
    job = Job(Plan((baseline, changed), check_seed(seed)), seated, columns)
    return _experiment(job, count, workers, executor, progress, _comparison)


def _table(game: Any, rules: object, pack: object, players: int) -> Table:
    check_is_game(game)
    if players not in game.PLAYERS:
        fewest, most = game.PLAYERS[0], game.PLAYERS[-1]
        raise SetupError(f"Give one bot a seat: {fewest} to {most} for {game.NAME}, not {players}.")
    game.new_game(players, seed=0, rules=rules, pack=pack)  # Fails here, and not in a worker.
    return Table(game, rules, pack, tuple(range(players)))


def _experiment(
    job: Job,
    deals: int,
    workers: int,
    executor: Any,
    progress: bool,
    package: Callable[[Job, dict[int, Played], bool], T],
) -> T:
    for name, number in (("count", deals), ("workers", workers)):
        if (as_int(number) or 0) < 1:
            raise SetupError(f"{name} must be a whole number, 1 or more, not {quoted(number)}.")
    if executor is not None and workers != 1:
        raise SetupError("Give workers or an executor, not both.")
    if job.columns is not None and not callable(job.columns):
        raise SetupError(f"columns must be a function of a Match, not {quoted(job.columns)}.")
    total = int(deals) * len(job.plan.tables)
    done: dict[int, Played] = {}
    try:
        run(job, total, done, int(workers), executor, progress)
    except KeyboardInterrupt:
        warnings.warn(f"Interrupted: kept {len(done)} of {total} games.", stacklevel=3)
    except SimulationError as error:
        error.results = package(job, done, True)
        raise
    return package(job, done, len(done) < total)


def _results(job: Job, done: dict[int, Played], interrupted: bool) -> Results:
    return Results(job.plan, bot_names(job.bots), done, interrupted)


def _comparison(job: Job, done: dict[int, Played], interrupted: bool) -> Comparison:
    arms = []
    for arm, table in enumerate(job.plan.tables):
        games = {index // 2: played for index, played in done.items() if index % 2 == arm}
        arms.append(Results(Plan((table,), job.plan.seed), bot_names(job.bots), games, interrupted))
    return Comparison(*arms)
