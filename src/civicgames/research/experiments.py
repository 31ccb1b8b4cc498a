"""`simulate`, `tournament`, `league` and `compare`."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, Final, TypeVar

from attrs import evolve

from civicgames.bots import Bot
from civicgames.bots.seating import check_bots
from civicgames.bots.speaking import TALK_ROUNDS, check_rounds
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.deal import Deal, check_seed
from civicgames.core.game import Game, P, R, check_is_game
from civicgames.research.checkpoints import checkpointed
from civicgames.research.designs import (
    Columns,
    Condition,
    Design,
    Job,
    balanced_lineups,
    bot_names,
    with_packs_paired,
)
from civicgames.research.played import Games
from civicgames.research.playing import SimulationError
from civicgames.research.results import ONE_VARIANT, Comparison, Results, comparison_of
from civicgames.research.running import run
from civicgames.storage.files import FilePath

T = TypeVar("T")

_CONCURRENCY: Final = 8


def simulate(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play `count` games, each on a deal of its own.

    An interrupt (Ctrl-C) stops the run and returns the games that were finished.

    Args:
        game: Any `Game`.
        bots: One for each seat, in seat order.
        count: How many games.
        seed: The results depend on this alone, if the bots take their luck from `rng` and those
            that remember have `for_game`.
        rules: The rulebook's by default.
        pack: The shipped one by default.
        deal: What is the same in every game, such as who leads. The seed deals the rest.
        talk_rounds: How many turns each bot with `speak` gets when cards come under debate.
        columns: Given a finished `Match`, more columns for its rows. A list with a value for each
            seat is spread over the seats' rows.
        workers: How many processes play.
        executor: A `concurrent.futures.Executor` or a Dask client, in place of `workers`.
        concurrency: How many games may wait for async bots at once, in each worker.
        checkpoint: A file that keeps games as they finish. The same call goes on from it.
        progress: Whether a run of over two seconds shows a progress bar.

    Raises:
        SimulationError: If a bot raises or moves illegally, or the workers are lost.
        RecordError: If the checkpoint is of another experiment, or cannot be read.
    """
    job = _job([Condition(game, rules, pack, deal)], bots, seed, talk_rounds, columns, concurrency)
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def tournament(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play each of `count` deals once for each bot, moving the bots one seat on each time.

    So every bot holds every seat's cards. The other arguments are those of `simulate`.
    """
    job = _job([Condition(game, rules, pack, deal)], bots, seed, talk_rounds, columns, concurrency)
    job = evolve(job, design=evolve(job.design, rotated=True))
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def league(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    players: int,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play `count` deals among any number of bots, at tables of `players`, for their `ratings()`.

    Each deal is given to a lineup of the bots, who play it once from each seat. All bots get as
    many deals, give or take one, and each pair meets about as often. With fewer bots than seats,
    a bot takes several. The other arguments are those of `simulate`.
    """
    condition, players = Condition(game, rules, pack, deal), _positive("players", players)
    job = _job([condition], bots, seed, talk_rounds, columns, concurrency, players)
    if len(set(job.design.names)) < 2:
        raise SetupError("A league needs at least two bots that differ.")
    lineups = balanced_lineups(len(job.bots), players, _positive("count", count), job.design.seed)
    job = evolve(job, design=evolve(job.design, rotated=True), lineups=lineups)
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def compare(
    game: Game[Any, Any, Any, R, P],
    variant: Game
    | R
    | P
    | Deal
    | Mapping[str, Game | R | P | Deal]
    | Sequence[Game | R | P | Deal],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Comparison:
    """Play each of `count` deals as given, and again with the `variant`.

    A variant is another game, other `Rules`, another pack or another `Deal`, and replaces just
    that. For several, give a dict of them by name, or a list. Each arm plays the games that
    `simulate` would with the same seed, except that a pack with other cards deals those that the
    baseline's has too in the baseline's order. The other arguments are those of `simulate`.
    """
    check_is_game(game)
    baseline = Condition(game, rules, pack, deal)
    variants = _variants(baseline, variant)
    job = _job([baseline, *variants.values()], bots, seed, talk_rounds, columns, concurrency)
    job = evolve(job, design=with_packs_paired(evolve(job.design, arms=("baseline", *variants))))
    return _experiment(job, count, workers, executor, checkpoint, progress, comparison_of)


def _variants(baseline: Condition, given: Any) -> dict[str, Condition]:
    if condition := _changed(baseline, given):
        return {ONE_VARIANT[1]: condition}
    if isinstance(given, list | tuple) and given:
        given = {f"variant {number}": each for number, each in enumerate(given, 1)}
    conditions = {}
    for name, each in given.items() if isinstance(given, Mapping) and given else [("?", given)]:
        if not isinstance(name, str) or name == "baseline":
            raise SetupError(f"{quoted(name)} cannot name a variant: it is taken, or is not text.")
        if (condition := _changed(baseline, each)) is None:
            raise SetupError(
                f"The variant must be a game, a Deal, or rules or a pack of {baseline.game.NAME}, "
                f"not {quoted(each)}."
            )
        conditions[name] = condition
    return conditions


def _changed(condition: Condition, variant: Any) -> Condition | None:
    if isinstance(variant, condition.game.Rules):
        return evolve(condition, rules=variant)
    if isinstance(variant, type(condition.game.default_pack())):
        return evolve(condition, pack=variant)
    if isinstance(variant, Deal):
        return evolve(condition, deal=variant)
    return evolve(condition, game=variant) if hasattr(variant, "new_game") else None


def _job(
    conditions: Sequence[Condition],
    bots: Sequence[Bot],
    seed: int,
    talk_rounds: int,
    columns: Columns | None,
    concurrency: int,
    players: int | None = None,
) -> Job:
    """A job with the bots in the order given. What is wrong fails here, and not in a worker."""
    seated = check_bots(bots)
    design = Design(
        conditions=tuple(conditions),
        players=players or len(seated),
        seed=check_seed(seed),
        names=bot_names(seated),
        talk_rounds=check_rounds(talk_rounds),
    )
    for place, condition in enumerate(conditions):
        check_is_game(game := condition.game)
        if players is None and len(seated) not in game.PLAYERS:
            span = f"{game.PLAYERS[0]} to {game.PLAYERS[-1]}"
            raise SetupError(f"Give one bot a seat: {span} for {game.NAME}, not {len(seated)}.")
        design.start(place)
    if columns is not None and not callable(columns):
        raise SetupError(f"columns must be a function of a Match, not {quoted(columns)}.")
    lineup = tuple(range(len(seated)))
    return Job(design, seated, (lineup,), columns, _positive("concurrency", concurrency))


def _positive(name: str, given: object) -> int:
    number = as_int(given)
    if number is None or number < 1:
        raise SetupError(f"{name} must be a whole number, 1 or more, not {quoted(given)}.")
    return number


def _experiment(
    job: Job,
    count: int,
    workers: int,
    executor: Any,
    checkpoint: FilePath | None,
    progress: bool,
    package: Callable[[Design, Games, bool], T],
) -> T:
    deals, workers = _positive("count", count), _positive("workers", workers)
    if executor is not None and workers != 1:
        raise SetupError("Give workers or an executor, not both.")
    if executor is not None and not hasattr(executor, "submit"):
        raise SetupError(f"Give an Executor or a Dask client, not {quoted(executor)}.")
    total, done = deals * job.design.games_per_deal, Games()
    changed: dict[str, str] = {}
    unrecorded = nullcontext(lambda index, played: None)
    try:
        with (
            unrecorded if checkpoint is None else checkpointed(checkpoint, job, deals, done)
        ) as record:
            run(
                job,
                total,
                done,
                workers=workers,
                executor=executor,
                progress=progress,
                record=record,
                notice=changed.update,
            )
    except KeyboardInterrupt:
        warnings.warn(f"Interrupted: kept {len(done)} of {total} games.", stacklevel=3)
    except SimulationError as error:
        error.results = package(job.design, done, True)
        raise
    for name, attribute in changed.items():
        warnings.warn(
            f"The bot {quoted(name)} changed its {quoted(attribute)} as it played, so the results "
            "may depend on more than the seed. Give it `for_game(seat)`, returning a fresh bot.",
            stacklevel=3,
        )
    return package(job.design, done, len(done) < total)
